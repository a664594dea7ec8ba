package gfx

import (
	"cmp"
	"image"
	"slices"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/evenstep/evenstep/gfx/internal/connection"
	"github.com/evenstep/evenstep/gfx/internal/menubar"
	"github.com/evenstep/evenstep/gfx/internal/saver"
)

// Fullscreen reports whether the window fills a monitor. Unplugging that monitor ends it.
func (w *Window) Fullscreen() bool {
	return w.usable() && (w.borderless || w.handle.GetMonitor() != nil)
}

// Monitor returns the number of the monitor that holds most of the window, or 0 if
// none does or the platform does not tell, as Wayland does not.
func (w *Window) Monitor() int {
	if !w.usable() {
		return 0
	}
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
	if err := w.check(); err != nil || on == w.Fullscreen() {
		return err
	}
	monitor, err := findMonitor(cmp.Or(w.Monitor(), 1))
	if err == nil {
		w.place(monitor, on)
	}
	return err
}

// SetMonitor moves the window to a monitor. On Wayland it goes fullscreen there.
func (w *Window) SetMonitor(number int) error {
	if err := w.check(); err != nil {
		return err
	}
	monitor, err := findMonitor(number)
	if err == nil {
		w.place(monitor, w.Fullscreen() || wayland)
	}
	return err
}

// create makes the window where its options ask for it.
func (w *Window) create() (err error) {
	placed := w.options.Monitor != 0 || w.options.Fullscreen
	monitor, err := findMonitor(cmp.Or(w.options.Monitor, 1))
	if err != nil && placed {
		return err
	}
	w.windowed = image.Rect(0, 0, w.options.Width, w.options.Height)
	if monitor != nil {
		w.windowed.Max = w.sizeOn(monitor)
	}
	fullscreen := w.options.Fullscreen || placed && wayland
	var taken *glfw.Monitor
	if fullscreen && !w.desktop.borderless(w.options.Refresh != 0 && w.options.Refresh != modeOf(monitor.GetVideoMode()).Refresh) {
		taken = monitor
	}

	w.saver = saver.Read()
	if w.handle, err = createWindow(w.options, taken, w.desktop.minimisesOnFocusLoss()); err != nil {
		return err
	}
	w.renderer.owner = w.handle
	w.saver.Restore()
	if taken == nil && !wayland {
		// GLFW scales the window without regard to the monitor's size.
		if width, _ := w.handle.GetSize(); placed || monitor != nil && width > w.windowed.Dx()+1 {
			w.centreOn(monitor, w.windowed.Size())
		}
		w.handle.Show()
	}
	w.units, w.pixels = image.Pt(w.handle.GetSize()), image.Pt(w.handle.GetFramebufferSize())
	w.resized()
	w.listen()
	if fullscreen && taken == nil {
		w.place(monitor, true)
	}
	return nil
}

// sizeOn is the size that the options ask for, at a monitor's scale.
func (w *Window) sizeOn(monitor *glfw.Monitor) image.Point {
	scale, _ := monitor.GetContentScale()
	_, _, width, height := monitor.GetWorkarea()
	return w.desktop.windowSize(image.Pt(w.options.Width, w.options.Height), float64(scale), image.Pt(width, height))
}

func (w *Window) place(monitor *glfw.Monitor, fullscreen bool) {
	_ = connection.Guard(func() bool { // GLFW complains of all that a desktop does not let a window choose.
		was := w.Fullscreen()
		if !was {
			w.windowed, w.saver = w.frame(), saver.Read()
		}
		to := w.windowed
		w.setBorderless(fullscreen && w.desktop.borderless(false))
		switch mode := modeOf(monitor.GetVideoMode()); {
		case w.borderless:
			w.moveTo(area(monitor))
		case fullscreen:
			if was && !wayland {
				w.centreOn(monitor, to.Size()) // Some window managers will not move a fullscreen window.
			}
			w.handle.SetMonitor(monitor, 0, 0, max(mode.Width, 1), max(mode.Height, 1), cmp.Or(mode.Refresh, glfw.DontCare))
			w.saver.Restore()
		case was && to.Overlaps(area(monitor)) && to.Min != image.Point{}:
			w.moveTo(to)
		default:
			w.centreOn(monitor, to.Size())
		}
		w.SetVSync(w.vsync) // Windows waits differently when windowed and fullscreen.
		w.moved = true
		return true
	})
}

func (w *Window) setBorderless(on bool) {
	if on != w.borderless {
		w.borderless = on
		menubar.SetHidden(on)
		w.handle.SetAttrib(glfw.Decorated, hint(!on))
	}
}

func (w *Window) moveTo(to image.Rectangle) {
	w.handle.SetMonitor(nil, to.Min.X, to.Min.Y, to.Dx(), to.Dy(), glfw.DontCare)
}

func (w *Window) centreOn(monitor *glfw.Monitor, size image.Point) {
	room := area(monitor)
	at := room.Min.Add(room.Size().Sub(size).Div(2))
	w.moveTo(image.Rectangle{Max: size}.Add(image.Pt(max(at.X, room.Min.X), max(at.Y, room.Min.Y))))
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
	w.moved, w.refresh, w.takesMonitor = false, 0, w.handle.GetMonitor() != nil
	for i, m := range all {
		if holder == 0 || holder == i+1 {
			w.refresh = max(w.refresh, float64(modeOf(m.GetVideoMode()).Refresh))
		}
	}
	if w.unplugged && len(all) > 0 {
		w.unplugged = false
		uncovered := w.borderless && !slices.ContainsFunc(all, func(m *glfw.Monitor) bool { return area(m) == w.frame() })
		if uncovered || holder == 0 && !wayland {
			w.setBorderless(false)
			w.centreOn(all[0], w.windowed.Size())
		}
		w.SetVSync(w.vsync)
	}
}
