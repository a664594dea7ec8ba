package gfx

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/evenstep/evenstep/gfx/internal/appid"
	"github.com/evenstep/evenstep/gfx/internal/connection"
)

// ErrNoDisplay is returned, wrapped, when there is no desktop to connect to.
var ErrNoDisplay = errors.New("no display")

// windowOpen mirrors GLFW's own global state.
var windowOpen bool

// The main goroutine must keep the main thread, and only during init is it sure to have it.
func init() { runtime.LockOSThread() }

// OnDisconnect sets a function that saves what must not be lost when the X server goes away. The
// process ends when it returns, as Xlib cannot go on, and it must not use this package. On
// other platforms it is never called: there the window closes.
func OnDisconnect(save func()) { connection.OnLoss(save) }

func connect() error {
	if err := connection.Open(); err != nil {
		return fmt.Errorf("%w to open a window on (%w)", ErrNoDisplay, err)
	}
	return nil
}

func hint(on bool) int {
	if on {
		return glfw.True
	}
	return glfw.False
}

// creation is how a window is made, beyond what a game can choose.
type creation struct{ visible, autoIconify bool }

// createWindow makes a window, which fills a monitor if it is given one.
func createWindow(options Options, monitor *glfw.Monitor, how creation) (*glfw.Window, error) {
	width, height := options.Width, options.Height
	hints := map[glfw.Hint]int{
		glfw.ContextVersionMajor: 4, glfw.ContextVersionMinor: 1,
		glfw.OpenGLProfile: glfw.OpenGLCoreProfile, glfw.OpenGLForwardCompatible: glfw.True,
		glfw.AlphaBits: 0, glfw.DepthBits: 0, glfw.StencilBits: 0,
		glfw.ScaleToMonitor: glfw.True, glfw.AutoIconify: hint(how.autoIconify), glfw.Visible: hint(how.visible),
	}
	if options.Depth {
		hints[glfw.DepthBits] = 24
	}
	if monitor != nil {
		mode := modeOf(monitor.GetVideoMode())
		width, height = max(mode.Width, 1), max(mode.Height, 1)
		hints[glfw.RefreshRate] = cmp.Or(options.Refresh, mode.Refresh, glfw.DontCare)
	}
	var handle *glfw.Window
	err := connection.Guard(func() bool {
		glfw.DefaultWindowHints()
		for hint, value := range hints {
			glfw.WindowHint(hint, value)
		}
		appid.Hint(options.AppID)
		handle, _ = glfw.CreateWindow(width, height, options.Title, monitor, nil)
		if handle != nil {
			handle.MakeContextCurrent()
		}
		return handle != nil
	})
	if err != nil {
		return nil, fmt.Errorf("cannot open a window with OpenGL 4.1, which the graphics driver must support (%w)", err)
	}
	return handle, nil
}
