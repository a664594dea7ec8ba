package gfx

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/gfx/internal/presentation"
	"github.com/evenstep/evenstep/gfx/internal/sleep"
	"github.com/evenstep/evenstep/loop"
	"github.com/evenstep/evenstep/loop/input"
)

// MaxWindowSide is the largest width or height of a window.
const MaxWindowSide = 16384

const (
	// visibleEvery is how often to ask whether the window is mapped, which has no
	// callback and costs a round trip on X11.
	visibleEvery = 100 * time.Millisecond
	// stuckAfter is how long a poll must last to be taken for a live resize.
	stuckAfter = 10 * time.Millisecond
	// exactWait is the longest wait that leaves events for later. GLFW's own wait can end
	// 15.6 ms late on Windows, so a longer one leaves half of this for the next call.
	exactWait = 50 * time.Millisecond
)

// Options configures a window. The zero value is a 1280x720 window.
type Options struct {
	Title string
	// Size is the canvas, in the units that drawing uses. The default is 1280x720.
	Size mgl64.Vec2
	// Width and Height are the window's, before HiDPI scaling. The default is Size.
	Width, Height int
	// Background is what each frame is cleared to. The default is a dark blue.
	Background Color

	// Monitor is a [Monitor.Number]; 0 leaves the choice to the desktop. Wayland
	// places only fullscreen windows, so there it implies Fullscreen.
	Monitor    int
	Fullscreen bool
	// Refresh is the rate in Hz to switch a fullscreen window's monitor to, until it closes.
	Refresh int

	// Depth adds a depth buffer, for raw GL.
	Depth bool
	// TimeGPU turns on [Window.GPUTime].
	TimeGPU bool
}

// Window is a window and the canvas in it.
type Window struct {
	handle  *glfw.Window
	options Options
	epoch   uint64 // the timer's value at opening
	vsync   bool

	units, pixels     image.Point // the size as the desktop counts it, and of the framebuffer
	windowed          image.Rectangle
	moved             bool // the monitor may have changed
	unplugged         bool
	refresh           float64
	iconified, hidden bool
	lookedAt          time.Duration // when hidden was last read

	events, delivered []input.Event
	pads              [input.Pads]pad
	redraw            func() // set during Poll
	polledAt          time.Duration

	feedback feedback
	canvas
}

// Open opens a window.
func Open(options Options) (*Window, error) {
	if windowOpen {
		return nil, errors.New("a window is already open")
	}
	options.Size = cmp.Or(options.Size, mgl64.Vec2{1280, 720})
	options.Background = cmp.Or(options.Background, RGB(0x10141f))
	if size := options.Size; !(size[0] > 0 && size[1] > 0) || math.IsInf(size.Len(), 0) {
		return nil, fmt.Errorf("the canvas is %vx%v; both sides must be positive", size[0], size[1])
	}
	options.Width = cmp.Or(options.Width, int(math.Ceil(options.Size[0])))
	options.Height = cmp.Or(options.Height, int(math.Ceil(options.Size[1])))
	if min(options.Width, options.Height) < 1 || max(options.Width, options.Height) > MaxWindowSide {
		return nil, fmt.Errorf("the window is %dx%d; each side must be from 1 to %d", options.Width, options.Height, MaxWindowSide)
	}
	if err := connect(); err != nil {
		return nil, err
	}
	w := &Window{options: options, epoch: glfw.GetTimerValue(), moved: true}
	if err := w.open(); err != nil {
		disconnect()
		return nil, err
	}
	windowOpen = true
	return w, nil
}

func (w *Window) open() (err error) {
	var monitor, filled *glfw.Monitor
	if w.options.Monitor != 0 || w.options.Fullscreen {
		if monitor, err = findMonitor(cmp.Or(w.options.Monitor, 1)); err != nil {
			return err
		}
		if w.options.Fullscreen || wayland {
			filled = monitor
		}
	}
	if w.handle, err = createWindow(w.options, filled); err != nil {
		return err
	}
	if err := gl.InitWithProcAddrFunc(glfw.GetProcAddress); err != nil {
		return fmt.Errorf("the graphics driver lacks part of OpenGL 4.1: %w", err)
	}
	w.windowed = image.Rect(0, 0, w.options.Width, w.options.Height)
	w.units, w.pixels = image.Pt(w.handle.GetSize()), image.Pt(w.handle.GetFramebufferSize())
	w.listen()
	if monitor != nil && filled == nil {
		w.centreOn(monitor, w.units)
	}
	w.SetVSync(true)
	w.feedback.stamps.init()
	w.feedback.shows = presentation.Open(w.handle)
	return w.initCanvas()
}

// Close closes the window, frees all that was made for it, and restores the video mode.
func (w *Window) Close() {
	if w.handle != nil {
		w.feedback.shows.Close()
		w.handle.Destroy()
		w.handle, windowOpen = nil, false
		disconnect()
	}
}

// Driver returns the names that OpenGL gives its GPU and its own version.
func (w *Window) Driver() (renderer, version string) {
	return gl.GoStr(gl.GetString(gl.RENDERER)), gl.GoStr(gl.GetString(gl.VERSION))
}

// Now implements loop.Display with the platform's fine clock.
func (w *Window) Now() time.Duration {
	ticks, perSecond := glfw.GetTimerValue()-w.epoch, glfw.GetTimerFrequency()
	return time.Duration(ticks/perSecond)*time.Second + time.Duration(ticks%perSecond*1e9/perSecond)
}

// Wait implements loop.Display. An event ends a long wait; a short one is slept exactly.
func (w *Window) Wait(d time.Duration) {
	if d > exactWait {
		glfw.WaitEventsTimeout((d - exactWait/2).Seconds())
	} else if d > 0 {
		sleep.For(d)
	}
}

// SetVSync implements loop.Display.
func (w *Window) SetVSync(on bool) {
	if w.vsync = on; on {
		glfw.SwapInterval(1)
	} else {
		glfw.SwapInterval(0)
	}
}

// Swap implements loop.Display.
func (w *Window) Swap() {
	w.finishFrame()
	w.handle.SwapBuffers()
}

// Poll implements loop.Display.
func (w *Window) Poll(redraw func()) loop.Status {
	w.redraw, w.polledAt = redraw, w.Now()
	glfw.PollEvents()
	w.redraw = nil
	w.pollPads()
	if w.moved {
		w.locate()
	}
	if w.hidden || w.polledAt-w.lookedAt > visibleEvery {
		w.hidden, w.lookedAt = w.handle.GetAttrib(glfw.Visible) == glfw.False, w.polledAt
	}
	w.events, w.delivered = w.delivered[:0], w.events
	return loop.Status{Events: w.delivered, Refresh: w.refresh, Hidden: w.unseen(), Closed: w.handle.ShouldClose()}
}

func (w *Window) unseen() bool { return w.hidden || w.iconified || w.pixels.X == 0 || w.pixels.Y == 0 }

// listen caches in callbacks what would allocate to ask for.
func (w *Window) listen() {
	w.handle.SetSizeCallback(func(_ *glfw.Window, x, y int) { w.units, w.moved = image.Pt(x, y), true })
	w.handle.SetFramebufferSizeCallback(func(_ *glfw.Window, x, y int) { w.pixels = image.Pt(x, y) })
	w.handle.SetPosCallback(func(*glfw.Window, int, int) { w.moved = true })
	w.handle.SetIconifyCallback(func(_ *glfw.Window, iconified bool) { w.iconified = iconified })
	w.handle.SetRefreshCallback(func(*glfw.Window) { w.redrawIfStuck() })
	glfw.SetMonitorCallback(func(_ *glfw.Monitor, event glfw.PeripheralEvent) {
		w.moved, w.unplugged = true, w.unplugged || event == glfw.Disconnected
	})
	w.listenForInput()
}

// redrawIfStuck draws from inside a poll that Windows or macOS holds during a resize.
func (w *Window) redrawIfStuck() {
	if redraw := w.redraw; redraw != nil && !w.unseen() && w.Now()-w.polledAt > stuckAfter {
		w.redraw = nil
		redraw()
		w.redraw = redraw
	}
}
