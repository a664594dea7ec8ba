package gfx

import (
	"cmp"
	"image"
	"slices"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/evenstep/evenstep/gfx/internal/connection"
	"github.com/evenstep/evenstep/gfx/internal/menubar"
	"github.com/evenstep/evenstep/gfx/internal/saver"
)

// visibleEvery is how often to ask whether the window is mapped, which has no
// callback and costs a round trip on X11.
const visibleEvery = 100 * time.Millisecond

// placement is where a window is, how large, and whether it can be seen.
type placement struct {
	handle  *glfw.Window
	desktop desktop
	title   string
	// onResize follows a change of size, and onModeChange one of monitor or of fullscreen.
	onResize, onModeChange func()

	units, pixels image.Point // the window's size in screen coordinates, and its framebuffer's in pixels
	windowed      image.Rectangle
	takesMonitor  bool // it is fullscreen, as locate last found
	borderless    bool // it is fullscreen without having taken the monitor
	saver         saver.Settings

	moved     bool // the monitor may have changed
	unplugged bool
	refresh   float64

	iconified, hidden bool
	checkedAt         time.Duration // when hidden was last read
}

// Fullscreen reports whether the window fills a monitor. Unplugging that monitor ends it.
func (w *Window) Fullscreen() bool { return w.usable() && w.placement.fullscreen() }

// Monitor returns the number of the monitor that holds most of the window, or 0 if
// none does or the platform does not report it, as Wayland does not.
func (w *Window) Monitor() int {
	if !w.usable() {
		return 0
	}
	return w.placement.monitor()
}

// SetFullscreen fills the monitor that holds the window, or the first if that is
// not known, or goes back to a window.
func (w *Window) SetFullscreen(on bool) error {
	if err := w.check(); err != nil || on == w.Fullscreen() {
		return err
	}
	monitor, err := findMonitor(cmp.Or(w.Monitor(), 1))
	if err == nil {
		w.placement.place(monitor, on)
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
		w.placement.place(monitor, w.Fullscreen() || wayland)
	}
	return err
}

func (p *placement) fullscreen() bool { return p.borderless || p.handle.GetMonitor() != nil }

func (p *placement) monitor() int {
	filled := p.handle.GetMonitor()
	best, most := 0, 0
	for i, m := range glfw.GetMonitors() {
		if filled != nil && *m == *filled {
			return i + 1
		}
		if filled == nil && !wayland {
			if shared := area(m).Intersect(p.frame()).Size(); shared.X*shared.Y > most {
				best, most = i+1, shared.X*shared.Y
			}
		}
	}
	return best
}

// create makes the window where its options ask for it.
func (p *placement) create(options Options) (err error) {
	placed := options.Monitor != 0 || options.Fullscreen
	monitor, err := findMonitor(cmp.Or(options.Monitor, 1))
	if err != nil && placed {
		return err
	}
	p.windowed = image.Rect(0, 0, options.Width, options.Height)
	if monitor != nil {
		p.windowed.Max = p.sizeOn(monitor, p.windowed.Max)
	}
	fullscreen := options.Fullscreen || placed && wayland
	var taken *glfw.Monitor
	if fullscreen && !p.desktop.borderless(options.Refresh != 0 && options.Refresh != modeOf(monitor.GetVideoMode()).Refresh) {
		taken = monitor
	}

	p.saver = saver.Read()
	if p.handle, err = createWindow(options, taken, creation{visible: wayland, autoIconify: p.desktop.minimisesOnFocusLoss()}); err != nil {
		return err
	}
	p.saver.Restore()
	if taken == nil && !wayland {
		// GLFW scales the window without regard to the monitor's size.
		width, _ := p.handle.GetSize()
		if placed || monitor != nil && width > p.windowed.Dx()+1 {
			p.centreOn(monitor, p.windowed.Size())
		}
		p.handle.Show()
	}
	p.units, p.pixels = image.Pt(p.handle.GetSize()), image.Pt(p.handle.GetFramebufferSize())
	p.onResize()
	p.listen()
	if fullscreen && taken == nil {
		p.place(monitor, true)
	}
	return nil
}

// sizeOn returns a size at a monitor's scale.
func (p *placement) sizeOn(monitor *glfw.Monitor, size image.Point) image.Point {
	scale, _ := monitor.GetContentScale()
	_, _, width, height := monitor.GetWorkarea()
	return p.desktop.windowSize(size, float64(scale), image.Pt(width, height))
}

func (p *placement) place(monitor *glfw.Monitor, fullscreen bool) {
	_ = connection.Guard(func() bool { // GLFW complains of all that a desktop does not let a window choose.
		was := p.fullscreen()
		if !was {
			p.windowed, p.saver = p.frame(), saver.Read()
		}
		to := p.windowed
		p.setBorderless(fullscreen && p.desktop.borderless(false))
		switch mode := modeOf(monitor.GetVideoMode()); {
		case p.borderless:
			p.moveTo(area(monitor))
		case fullscreen:
			if was && !wayland {
				p.centreOn(monitor, to.Size()) // Some window managers will not move a fullscreen window.
			}
			p.handle.SetMonitor(monitor, 0, 0, max(mode.Width, 1), max(mode.Height, 1), cmp.Or(mode.Refresh, glfw.DontCare))
			p.saver.Restore()
		case was && to.Overlaps(area(monitor)) && to.Min != image.Point{}:
			p.moveTo(to)
		default:
			p.centreOn(monitor, to.Size())
		}
		p.onModeChange()
		p.moved = true
		return true
	})
}

// resize takes a size before HiDPI scaling.
func (p *placement) resize(size image.Point) {
	if monitor, err := findMonitor(cmp.Or(p.monitor(), 1)); err == nil {
		size = p.sizeOn(monitor, size)
	}
	p.windowed.Max = p.windowed.Min.Add(size)
	if p.fullscreen() || p.handle.GetAttrib(glfw.Maximized) == glfw.True {
		return
	}
	p.handle.SetSize(size.X, size.Y)
	if wayland { // GLFW calls back only with the framebuffer's size.
		p.units = size
		p.onResize()
	}
}

func (p *placement) setBorderless(on bool) {
	if on != p.borderless {
		p.borderless = on
		menubar.SetHidden(on)
		p.handle.SetAttrib(glfw.Decorated, hint(!on))
		p.handle.SetTitle(p.title) // macOS drops it with the border.
	}
}

func (p *placement) moveTo(to image.Rectangle) {
	p.handle.SetMonitor(nil, to.Min.X, to.Min.Y, to.Dx(), to.Dy(), glfw.DontCare)
}

func (p *placement) centreOn(monitor *glfw.Monitor, size image.Point) {
	room := area(monitor)
	at := room.Min.Add(room.Size().Sub(size).Div(2))
	p.moveTo(image.Rectangle{Max: size}.Add(image.Pt(max(at.X, room.Min.X), max(at.Y, room.Min.Y))))
}

func (p *placement) frame() image.Rectangle {
	frame := image.Rectangle{Max: p.units}
	if wayland {
		return frame
	}
	return frame.Add(image.Pt(p.handle.GetPos()))
}

// locate reads the reported refresh rate: that of the window's monitor or, if that
// is not known, of the fastest. It also moves a window back on screen if its monitor was unplugged.
func (p *placement) locate() {
	all, holder := glfw.GetMonitors(), p.monitor()
	p.moved, p.refresh, p.takesMonitor = false, 0, p.handle.GetMonitor() != nil
	for i, m := range all {
		if holder == 0 || holder == i+1 {
			p.refresh = max(p.refresh, float64(modeOf(m.GetVideoMode()).Refresh))
		}
	}
	if p.unplugged && len(all) > 0 {
		p.unplugged = false
		uncovered := p.borderless && !slices.ContainsFunc(all, func(m *glfw.Monitor) bool { return area(m) == p.frame() })
		if uncovered || holder == 0 && !wayland {
			p.setBorderless(false)
			p.centreOn(all[0], p.windowed.Size())
		}
		p.onModeChange()
	}
}

// period returns the reported refresh period, or 0.
func (p *placement) period() time.Duration {
	if p.refresh <= 0 {
		return 0
	}
	return time.Duration(float64(time.Second) / p.refresh)
}

// listen caches in callbacks what would allocate to ask for.
func (p *placement) listen() {
	p.handle.SetSizeCallback(func(_ *glfw.Window, x, y int) {
		p.units, p.moved = image.Pt(x, y), true
		p.onResize()
	})
	p.handle.SetFramebufferSizeCallback(func(_ *glfw.Window, x, y int) {
		p.pixels = image.Pt(x, y)
		p.onResize()
	})
	p.handle.SetPosCallback(func(*glfw.Window, int, int) { p.moved = true })
	p.handle.SetIconifyCallback(func(_ *glfw.Window, iconified bool) {
		p.iconified = iconified
		if p.takesMonitor {
			p.saver.Restore() // Coming back, GLFW has taken the monitor again.
		}
	})
	glfw.SetMonitorCallback(func(_ *glfw.Monitor, event glfw.PeripheralEvent) {
		p.moved, p.unplugged = true, p.unplugged || event == glfw.Disconnected
	})
}

// poll queries the state for which GLFW has no callback.
func (p *placement) poll(now time.Duration) {
	if p.moved {
		p.locate()
	}
	if p.hidden || now-p.checkedAt > visibleEvery {
		p.hidden, p.checkedAt = p.handle.GetAttrib(glfw.Visible) == glfw.False, now
		if p.takesMonitor && !p.invisible() {
			saver.ResetIdleTimer()
		}
	}
}

func (p *placement) invisible() bool {
	return p.hidden || p.iconified || p.pixels.X == 0 || p.pixels.Y == 0
}

// close undoes what would outlast the window.
func (p *placement) close() {
	p.setBorderless(false)
	glfw.SetMonitorCallback(nil)
}
