package gfx

import "image"

// desktop is what differs between systems, as plain decisions that any system can test.
// It is a value of runtime.GOOS.
type desktop string

// roomShare is the most of a monitor's work area that scaling takes a window to, which leaves room for its frame.
const roomShare = 0.9

// borderless reports whether fullscreen is a window without a border that covers the monitor.
// macOS lists no HiDPI modes, so asking a Retina screen for the mode that it has switches it to another.
func (d desktop) borderless(switchesMode bool) bool { return d == "darwin" && !switchesMode }

// minimisesOnFocusLoss reports whether a window that has taken over a monitor must get out of the way
// for Alt-Tab. Windows and macOS keep it above all others; elsewhere the window manager decides.
func (d desktop) minimisesOnFocusLoss() bool { return d == "windows" || d == "darwin" }

// windowSize returns the size, in screen coordinates, of a window that is asked for before HiDPI
// scaling. Scaling stops where the window would outgrow the work area, and never shrinks it.
func (d desktop) windowSize(asked image.Point, scale float64, workArea image.Point) image.Point {
	if d == "darwin" || wayland {
		return asked // These count in points, not pixels.
	}
	fits := roomShare * min(float64(workArea.X)/float64(asked.X), float64(workArea.Y)/float64(asked.Y))
	scale = min(scale, max(fits, 1))
	return image.Pt(max(int(float64(asked.X)*scale), 1), max(int(float64(asked.Y)*scale), 1))
}
