// Package gamepad turns the joysticks that are plugged in into the input events of numbered players.
package gamepad

import (
	"math"
	"runtime"
	"slices"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/evenstep/evenstep/loop/input"
)

// deadZone is how far a worn stick may rest from its centre.
const deadZone = 0.15

// Driver is the platform's joysticks.
type Driver interface {
	Present(glfw.Joystick) bool
	// State is nil for a joystick that has no mapping.
	State(glfw.Joystick) *glfw.GamepadState
	Describe(glfw.Joystick) (guid, name string)
	Map(lines string)
}

// Pads follows the joysticks. Each that has a mapping takes the lowest free number, and keeps it until it is unplugged.
type Pads struct {
	Driver Driver
	// Unmapped is called when a joystick is plugged in that nothing has a mapping for.
	Unmapped func(guid, name string)

	mappings []Mapping
	examined [glfw.JoystickLast + 1]bool
	slots    [input.Pads]slot
}

// slot is a player's pad, as it was last reported.
type slot struct {
	taken   bool
	stick   glfw.Joystick
	buttons [15]glfw.Action
	axes    [6]float64
	moved   [6]bool
}

// Add adds mappings. A later one for the same pad wins.
func (p *Pads) Add(mappings []Mapping) {
	var lines strings.Builder
	for _, m := range mappings {
		lines.WriteString(m.guid + m.rest + "\n")
	}
	p.Driver.Map(lines.String())
	p.mappings = append(p.mappings, mappings...)
	clear(p.examined[:])
}

// Poll appends an event for all that has changed.
func (p *Pads) Poll(events []input.Event) []input.Event {
	for n := range p.slots {
		if s := &p.slots[n]; s.taken {
			events = s.update(n, p.Driver.State(s.stick), events)
		}
	}
	for stick := glfw.Joystick1; stick <= glfw.JoystickLast; stick++ {
		if !p.Driver.Present(stick) {
			p.examined[stick] = false
		} else if !slices.ContainsFunc(p.slots[:], func(s slot) bool { return s.taken && s.stick == stick }) {
			events = p.admit(stick, events)
		}
	}
	return events
}

// admit gives a joystick a slot, if it has a mapping and there is one.
func (p *Pads) admit(stick glfw.Joystick, events []input.Event) []input.Event {
	if !p.examined[stick] {
		p.examined[stick] = true
		p.findMapping(stick)
	}
	if n := slices.IndexFunc(p.slots[:], func(s slot) bool { return !s.taken }); n >= 0 {
		p.slots[n].stick = stick
		return p.slots[n].update(n, p.Driver.State(stick), events)
	}
	return events
}

// findMapping lends a joystick that has no mapping that of another version of itself.
func (p *Pads) findMapping(stick glfw.Joystick) {
	if p.Driver.State(stick) != nil {
		return
	}
	guid, name := p.Driver.Describe(stick)
	if m, ok := borrow(p.mappings, guid, runtime.GOOS); ok {
		p.Driver.Map(guid + m.rest)
	}
	if p.Driver.State(stick) == nil {
		p.Unmapped(guid, name)
	}
}

// update appends what has changed. A pad that is gone has a nil state: it lets go of everything, and of its slot.
func (s *slot) update(n int, state *glfw.GamepadState, events []input.Event) []input.Event {
	var now slot
	if state != nil {
		now = slot{taken: true, stick: s.stick, buttons: state.Buttons}
		for i, raw := range state.Axes {
			now.moved[i] = s.moved[i] || raw != 0
			now.axes[i] = axisValue(glfw.GamepadAxis(i), float64(raw), now.moved[i])
		}
	}
	for i, action := range now.buttons {
		if action != s.buttons[i] {
			events = append(events, input.Event{Button: (input.PadA + input.Button(i)).OnPad(n), Down: action == glfw.Press})
		}
	}
	for i, value := range now.axes {
		if value != s.axes[i] {
			events = append(events, input.Move((input.PadLeftX+input.Axis(i)).OnPad(n), value))
		}
	}
	*s = now
	return events
}

// axisValue turns GLFW's value into a game's. A trigger rests at -1, but one that the
// mapping lacks reads 0 for ever, so 0 is half way only once it has been something else.
func axisValue(axis glfw.GamepadAxis, raw float64, moved bool) float64 {
	tilt := math.Abs(raw) - deadZone
	switch {
	case axis >= glfw.AxisLeftTrigger && moved:
		return (raw + 1) / 2
	case tilt > 0:
		return math.Copysign(tilt/(1-deadZone), raw)
	default:
		return 0
	}
}
