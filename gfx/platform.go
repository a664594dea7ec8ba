package gfx

import (
	"cmp"
	"errors"
	"fmt"
	"log"
	"runtime"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// ErrNoDisplay is returned, wrapped, when there is no desktop to connect to.
var ErrNoDisplay = errors.New("no display")

// windowOpen mirrors GLFW's own global state.
var windowOpen bool

// The main goroutine must keep the main thread, and only during init is it sure to have it.
func init() { runtime.LockOSThread() }

// guard turns all of GLFW's ways to fail into an error: it returns some, logs
// some, and panics on the rest.
func guard(call func() error) (err error) {
	var logged strings.Builder
	out := log.Writer()
	log.SetOutput(&logged)
	defer func() {
		log.SetOutput(out)
		switch cause := recover().(type) {
		case nil:
		case *glfw.Error:
			err = cause
		default:
			panic(cause)
		}
		if _, reason, found := strings.Cut(logged.String(), "PlatformError: "); found && err != nil {
			reason, _, _ = strings.Cut(reason, "\n")
			err = errors.New(reason)
		}
	}()
	return call()
}

func connect() error {
	runtime.LockOSThread()
	err := guard(func() error {
		err := glfw.Init()
		if err == nil {
			glfw.DefaultWindowHints() // A failed Init shows only in the next call.
		}
		return err
	})
	if err != nil {
		runtime.UnlockOSThread()
		return fmt.Errorf("%w to open a window on (%w)", ErrNoDisplay, err)
	}
	return nil
}

func disconnect() {
	glfw.Terminate()
	runtime.UnlockOSThread()
}

func createWindow(options Options, monitor *glfw.Monitor) (*glfw.Window, error) {
	width, height := options.Width, options.Height
	hints := map[glfw.Hint]int{
		glfw.ContextVersionMajor: 4, glfw.ContextVersionMinor: 1,
		glfw.OpenGLProfile: glfw.OpenGLCoreProfile, glfw.OpenGLForwardCompatible: glfw.True,
		glfw.AlphaBits: 0, glfw.DepthBits: 0, glfw.StencilBits: 0,
		glfw.ScaleToMonitor: glfw.True, glfw.AutoIconify: glfw.False,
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
	err := guard(func() (err error) {
		for hint, value := range hints {
			glfw.WindowHint(hint, value)
		}
		if handle, err = glfw.CreateWindow(width, height, options.Title, monitor, nil); err != nil {
			return err
		}
		if handle == nil {
			return errors.New("the platform gave no reason")
		}
		handle.MakeContextCurrent()
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("cannot open a window with OpenGL 4.1, which the graphics driver must support (%w)", err)
	}
	return handle, nil
}
