package gfx

import (
	"syscall"
	"testing"
	"time"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"
)

func TestFramesGoOnWhileTheWindowIsBeingMoved(t *testing.T) {
	const sysCommand, move, keyDown, escape = 0x112, 0xf010, 0x100, 0x1b
	win := open(t, 1)
	postMessage, handle := syscall.NewLazyDLL("user32.dll").NewProc("PostMessageW"), uintptr(unsafe.Pointer(win.handle.GetWin32Window()))
	post := func(message, argument uintptr) { _, _, _ = postMessage.Call(handle, message, argument, 0) }
	win.Poll(nil)

	// This is Move in the window's menu, which runs the same loop as a drag of its title bar.
	post(sysCommand, move)
	const right = 0x27
	post(keyDown, right)
	defer time.AfterFunc(20*time.Second, func() { post(keyDown, escape) }).Stop()
	frames := 0
	win.Poll(func() {
		win.Circle(vec{50, 50}, 20, White)
		win.Swap()
		frames++
		if frames == 20 {
			post(keyDown, escape)
		}
	})
	if frames < 20 {
		t.Errorf("%d frames were drawn inside the poll", frames)
	}
}

func TestFullscreenGetsOutOfTheWayOfAltTab(t *testing.T) {
	if open(t, 1).handle.GetAttrib(glfw.AutoIconify) != glfw.True {
		t.Error("it would stay on top")
	}
}
