package gfx

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"runtime"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/gfx/internal/connection"
)

// MaxWindowSide is the largest width or height of a window.
const MaxWindowSide = 16384

// Options configures a window. The zero value is a 1280x720 window.
type Options struct {
	Title string
	// Size is the canvas's size, the logical resolution, in the units that drawing uses. The default is 1280x720.
	Size mgl64.Vec2
	// Width and Height are the window's size, before HiDPI scaling, which stops short of
	// outgrowing the monitor. The default is Size.
	Width, Height int
	// Background is what each frame is cleared to. The default is a dark blue.
	Background Color

	// Monitor is a [Monitor.Number]; 0 leaves the choice to the desktop. Wayland
	// places only fullscreen windows, so there it implies Fullscreen.
	Monitor    int
	Fullscreen bool
	// Refresh is the refresh rate in Hz to switch a fullscreen window's monitor to, until it closes.
	Refresh int

	// Depth adds a depth buffer, for raw GL.
	Depth bool
	// TimeGPU turns on [Window.GPUTime].
	TimeGPU bool

	// Icon, if set, is given to [Window.SetIcon].
	Icon image.Image
	// AppID, such as "org.example.Game", is Wayland's app id and X11's WM_CLASS. By it a Linux
	// desktop groups windows, and finds the .desktop file that has the game's name and icon.
	AppID string
	// WholePixels is integer scaling: it scales the canvas by a whole number, with wider bars around it, so that each
	// unit of pixel art is equally large. A window that is smaller than the canvas still shrinks it.
	WholePixels bool
}

// Window is a window and the canvas in it. Once it is closed, and on any goroutine but the one
// that opened it, its methods do nothing, or return an error that says why.
type Window struct {
	Canvas

	handle *glfw.Window
	epoch  uint64 // the timer's value at opening

	closedAt time.Duration
	closedOn time.Time

	placement  placement
	input      windowInput
	presenter  presenter
	pump       eventPump
	focusState focusState
}

// Open opens a window.
func Open(options Options) (*Window, error) { return openOn(desktop(runtime.GOOS), options) }

func openOn(system desktop, options Options) (*Window, error) {
	if windowOpen {
		return nil, errors.New("a window is already open")
	}
	options.Size = cmp.Or(options.Size, mgl64.Vec2{1280, 720})
	options.Background = cmp.Or(options.Background, RGB(0x10141f))
	size := options.Size
	if !(size[0] > 0 && size[1] > 0) || math.IsInf(size.Len(), 0) {
		return nil, fmt.Errorf("the canvas is %vx%v; both sides must be positive", size[0], size[1])
	}
	options.Width = cmp.Or(options.Width, int(math.Ceil(options.Size[0])))
	options.Height = cmp.Or(options.Height, int(math.Ceil(options.Size[1])))
	if err := cmp.Or(checkWindowSize(options.Width, options.Height), checkAppID(options.AppID)); err != nil {
		return nil, err
	}
	options.Title = titleOf(options.Title)
	runtime.LockOSThread()
	if err := connect(); err != nil {
		runtime.UnlockOSThread()
		return nil, err
	}
	w := &Window{epoch: glfw.GetTimerValue()}
	w.Canvas = Canvas{size: options.Size, wholePixels: options.WholePixels, renderer: &renderer{background: options.Background, now: w.Now}}
	w.renderer.canvases = []*Canvas{&w.Canvas}
	if err := w.open(system, options); err != nil {
		w.destroy()
		return nil, err
	}
	windowOpen = true
	return w, nil
}

func (w *Window) open(system desktop, options Options) error {
	w.placement = placement{desktop: system, title: options.Title, moved: true, onResize: w.resized, onModeChange: w.presenter.renewVSync}
	if err := w.placement.create(options); err != nil {
		return err
	}
	w.handle = w.placement.handle
	w.renderer.owner = w.handle
	w.pump.onBlocked = w.redrawIfStuck
	w.handle.SetRefreshCallback(func(*glfw.Window) { w.redrawIfStuck() })
	w.input = windowInput{handle: w.handle, toCanvas: w.desktopToCanvas, now: w.Now}
	w.input.listen()
	w.focusState.listen(w.handle)
	w.input.gamepads.init(w.renderer.logOnce)
	if err := gl.InitWithProcAddrFunc(glfw.GetProcAddress); err != nil {
		return fmt.Errorf("the graphics driver lacks part of OpenGL 4.1: %w", err)
	}
	_, version := w.Driver()
	w.presenter.init(w.handle, version)
	if err := w.renderer.init(options.TimeGPU); err != nil || options.Icon == nil {
		return err
	}
	return w.SetIcon(options.Icon)
}

func (w *Window) resized() {
	w.fitCanvas()
	w.presenter.resized()
}

func (w *Window) fitCanvas() {
	w.fitTo(w.placement.pixels)
	w.input.canvasMoved()
}

// desktopToCanvas converts a position in the window from screen coordinates. It fails while the window has no size.
func (w *Window) desktopToCanvas(at mgl64.Vec2) (mgl64.Vec2, bool) {
	units, pixels := w.placement.units, w.placement.pixels
	if !(w.fit.scale > 0 && units.X > 0 && units.Y > 0) {
		return mgl64.Vec2{}, false
	}
	return w.fit.invert(mgl64.Vec2{at[0] * float64(pixels.X) / float64(units.X), at[1] * float64(pixels.Y) / float64(units.Y)}), true
}

// Close closes the window, frees all that was made for it, and restores the video mode.
// From another goroutine, or inside a live resize, it can only end the loop that is running.
func (w *Window) Close() {
	if w.usable() && !w.pump.polling {
		w.renderer.finishGPU()
		w.destroy()
	} else if !w.closed() {
		w.handle.SetShouldClose(true)
		glfw.PostEmptyEvent()
	}
}

func (w *Window) destroy() {
	if w.handle != nil {
		w.closedAt, w.closedOn = w.Now(), time.Now()
		w.placement.close()
		w.presenter.close()
		w.handle.Destroy()
		w.input.close()
		w.handle, w.renderer.owner, windowOpen = nil, nil, false
		connection.Flush()
	}
	runtime.UnlockOSThread()
}

// Driver returns the names that OpenGL gives its GPU and its own version.
func (w *Window) Driver() (renderer, version string) {
	if !w.usable() {
		return "", ""
	}
	return gl.GoStr(gl.GetString(gl.RENDERER)), gl.GoStr(gl.GetString(gl.VERSION))
}
