package gfx

import (
	"cmp"
	"image"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// Fullscreen reports whether the window fills a monitor. Unplugging that monitor ends it.
func (w *Window) Fullscreen() bool { return w.handle.GetMonitor() != nil }

// Monitor returns the number of the monitor that holds most of the window, or 0 if
// none does or the platform does not tell, as Wayland does not.
func (w *Window) Monitor() int {
	filled := w.handle.GetMonitor()
	best, most := 0, 0
	for i, m := range glfw.GetMonitors() {
		if filled != nil && *m == *filled {
			return i + 1
		}
		if filled == nil && !wayland {
			if shared := area(m).Intersect(w.frame()).Size(); shared.X*shared.Y > most {
				best, most = i+1, shared.X*shared.Y
			}
		}
	}
	return best
}

// SetFullscreen fills the monitor that holds the window, or the first if that is
// not known, or goes back to a window.
func (w *Window) SetFullscreen(on bool) error {
	if on == w.Fullscreen() {
		return nil
	}
	monitor, err := findMonitor(cmp.Or(w.Monitor(), 1))
	if err != nil {
		return err
	}
	return w.place(monitor, on)
}

// SetMonitor moves the window to a monitor. On Wayland it goes fullscreen there.
func (w *Window) SetMonitor(number int) error {
	monitor, err := findMonitor(number)
	if err != nil {
		return err
	}
	return w.place(monitor, w.Fullscreen() || wayland)
}

func (w *Window) place(monitor *glfw.Monitor, fullscreen bool) error {
	return guard(func() error {
		if !w.Fullscreen() {
			w.windowed = w.frame()
		}
		to := w.windowed
		switch mode := modeOf(monitor.GetVideoMode()); {
		case fullscreen:
			if w.Fullscreen() && !wayland {
				w.centreOn(monitor, to.Size()) // Some window managers will not move a fullscreen window.
			}
			w.handle.SetMonitor(monitor, 0, 0, max(mode.Width, 1), max(mode.Height, 1), cmp.Or(mode.Refresh, glfw.DontCare))
		case w.Fullscreen() && to.Overlaps(area(monitor)) && to.Min != image.Point{}:
			w.handle.SetMonitor(nil, to.Min.X, to.Min.Y, to.Dx(), to.Dy(), glfw.DontCare)
		default:
			w.centreOn(monitor, to.Size())
		}
		w.SetVSync(w.vsync) // Windows waits differently when windowed and fullscreen.
		w.moved = true
		return nil
	})
}

func (w *Window) centreOn(monitor *glfw.Monitor, size image.Point) {
	room := area(monitor)
	at := room.Min.Add(room.Size().Sub(size).Div(2))
	w.handle.SetMonitor(nil, max(at.X, room.Min.X), max(at.Y, room.Min.Y), size.X, size.Y, glfw.DontCare)
}

func (w *Window) frame() image.Rectangle {
	frame := image.Rectangle{Max: w.units}
	if wayland {
		return frame
	}
	return frame.Add(image.Pt(w.handle.GetPos()))
}

// locate reads the reported refresh rate: that of the window's monitor or, if that
// is not known, of the fastest. It also fetches back a window that unplugging has stranded.
func (w *Window) locate() {
	all, holder := glfw.GetMonitors(), w.Monitor()
	w.moved, w.refresh = false, 0
	for i, m := range all {
		if holder == 0 || holder == i+1 {
			w.refresh = max(w.refresh, float64(modeOf(m.GetVideoMode()).Refresh))
		}
	}
	if w.unplugged && len(all) > 0 {
		if w.unplugged = false; holder == 0 && !wayland {
			w.centreOn(all[0], w.windowed.Size())
		}
		w.SetVSync(w.vsync)
	}
}
