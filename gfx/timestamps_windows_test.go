package gfx

import (
	"slices"
	"syscall"
	"testing"
	"time"
	"unsafe"

	"github.com/evenstep/evenstep/loop"
	"github.com/evenstep/evenstep/loop/input"
)

func TestTimestampIsThatOfTheMessage(t *testing.T) {
	const keyDown, scancodeD, rightButtonDown = 0x100, 0x20, 0x204
	const grain = 17 * time.Millisecond // of the clock that Windows stamps messages with
	win := open(t, 1)
	postMessage, handle := syscall.NewLazyDLL("user32.dll").NewProc("PostMessageW"), uintptr(unsafe.Pointer(win.handle.GetWin32Window()))
	for b, message := range map[input.Button][3]uintptr{input.KeyD: {keyDown, 'D', scancodeD << 16}, input.MouseRight: {rightButtonDown}} {
		from := win.Now()
		_, _, _ = postMessage.Call(handle, message[0], message[1], message[2])
		to := win.Now()
		time.Sleep(300 * time.Millisecond)
		pollUntil(t, win, "the press", func(status loop.Status) bool {
			i := slices.Index(status.Events, input.Press(b))
			// A stall between the two clocks' readings can only make the time later.
			if i >= 0 && (status.Times[i] < from-2*grain || status.Times[i] > to+150*time.Millisecond) {
				t.Errorf("%s went down from %v to %v, and is stamped %v", input.ButtonName(b), from, to, status.Times[i])
			}
			return i >= 0
		})
	}
}
