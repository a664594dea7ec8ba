package timestamp

// #include "listener.h"
import "C"

import (
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// listener is the source on X11 and Wayland.
type listener struct {
	backlog backlog
	notes   []C.struct_note
}

// Open returns the source of the window that is open.
func Open() Source {
	C.listener_open(display())
	return &listener{notes: make([]C.struct_note, C.MAX_NOTES)}
}

func (l *listener) Age(e Event) (time.Duration, bool) {
	l.read()
	milliseconds, ok := l.backlog.take(e)
	return age(milliseconds, time.Duration(glfw.GetTimerValue())), ok // GLFW's timer is the monotonic clock, in nanoseconds.
}

func (l *listener) Polled() {
	l.read()
	l.backlog.endPoll()
}

func (l *listener) Close() { C.listener_close() }

func (l *listener) read() {
	for _, note := range l.notes[:C.listener_read(&l.notes[0])] {
		event := Event{Mouse: bool(note.mouse), Code: int(note.code), Down: bool(note.down)}
		l.backlog.records = append(l.backlog.records, record{event, uint32(note.milliseconds)})
	}
}
