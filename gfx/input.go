package gfx

import (
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/gfx/internal/timestamp"
	"github.com/evenstep/evenstep/loop/input"
)

// windowInput is a window's keyboard, mouse and gamepads.
type windowInput struct {
	handle *glfw.Window
	// toCanvas converts a position from screen coordinates. It fails while the window has no size.
	toCanvas func(at mgl64.Vec2) (mgl64.Vec2, bool)
	now      func() time.Duration

	eventBuffer
	timestamps timestamp.Source
	cursor     cursor
	hadFocus   bool // as far as KeyName has seen
	gamepads   gamepads
}

// poll returns the events since the last call, and their times. GLFW's events must have been handled just before.
func (in *windowInput) poll() ([]input.Event, []time.Duration) {
	in.timestamps.Polled()
	in.events = in.gamepads.pads.Poll(in.events)
	return in.deliver(in.now())
}

func (in *windowInput) close() { in.timestamps.Close() }
