package gfx

import (
	"math"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/evenstep/evenstep/loop/input"
)

// deadZone is how far a worn stick may rest from its centre.
const deadZone = 0.15

// pad is a gamepad's state as it was last reported.
type pad struct {
	buttons [15]glfw.Action
	axes    [6]float64
}

// listenForInput relies on package input numbering keys and buttons as GLFW does.
// GLFW itself releases what is held when focus is lost.
func (w *Window) listenForInput() {
	w.handle.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, _ glfw.ModifierKey) {
		if key != glfw.KeyUnknown && action != glfw.Repeat {
			w.emit(input.Event{Button: input.Button(key), Down: action == glfw.Press})
		}
	})
	w.handle.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
		w.emit(input.Event{Button: input.MouseLeft + input.Button(button), Down: action == glfw.Press})
	})
	w.handle.SetScrollCallback(func(_ *glfw.Window, _, y float64) { w.emit(input.Move(input.Wheel, y)) })
	w.handle.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) { w.emitCursor(x, y) })
	w.handle.SetCursorEnterCallback(func(_ *glfw.Window, entered bool) {
		if entered {
			w.emitCursor(w.handle.GetCursorPos())
		}
	})
}

func (w *Window) emit(e input.Event) { w.events = append(w.events, e) }

func (w *Window) emitCursor(x, y float64) {
	if fit := w.fit(); fit.scale > 0 && w.units.X > 0 && w.units.Y > 0 {
		w.emit(input.Move(input.CursorX, (x*float64(w.pixels.X)/float64(w.units.X)-fit.x)/fit.scale))
		w.emit(input.Move(input.CursorY, (y*float64(w.pixels.Y)/float64(w.units.Y)-fit.y)/fit.scale))
	}
}

// pollPads numbers gamepads in the order that they are found, skipping other joysticks.
func (w *Window) pollPads() {
	n := 0
	for stick := glfw.Joystick1; stick <= glfw.JoystickLast && n < input.Pads; stick++ {
		if stick.IsGamepad() {
			w.updatePad(n, stick.GetGamepadState())
			n++
		}
	}
	for ; n < input.Pads; n++ {
		w.updatePad(n, nil)
	}
}

// updatePad emits what has changed. A pad that is gone has a nil state, and lets go of everything.
func (w *Window) updatePad(n int, state *glfw.GamepadState) {
	var now pad
	if state != nil {
		now.buttons = state.Buttons
		for i, raw := range state.Axes {
			value := float64(raw)
			if i >= int(glfw.AxisLeftTrigger) {
				now.axes[i] = (value + 1) / 2
			} else if tilt := math.Abs(value) - deadZone; tilt > 0 {
				now.axes[i] = math.Copysign(tilt/(1-deadZone), value)
			}
		}
	}
	for i, action := range now.buttons {
		if action != w.pads[n].buttons[i] {
			w.emit(input.Event{Button: (input.PadA + input.Button(i)).OnPad(n), Down: action == glfw.Press})
		}
	}
	for i, value := range now.axes {
		if value != w.pads[n].axes[i] {
			w.emit(input.Move((input.PadLeftX + input.Axis(i)).OnPad(n), value))
		}
	}
	w.pads[n] = now
}
