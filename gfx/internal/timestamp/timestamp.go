// Package timestamp recovers the desktop's timestamps of keys and mouse buttons, which GLFW drops.
//
// A Source is asked from inside GLFW's callback, and only ever answers with a time. So a timestamp
// that is missing or wrong cannot lose, repeat or reorder an event.
package timestamp

import "time"

// Source tells when a window's events happened.
type Source interface {
	// Age returns how long ago the event that GLFW is reporting happened, if the desktop said.
	Age(Event) (time.Duration, bool)
	// Polled must follow each poll of GLFW's events.
	Polled()
	// Close must follow the last of the window's callbacks.
	Close()
}

// Event is a press or a release, as GLFW's callbacks number it.
type Event struct {
	Mouse bool
	Code  int // a key's scancode, or a mouse button
	Down  bool
}

// age converts a desktop's timestamp: whole milliseconds of the monotonic clock, which wrap every 49.7 days.
func age(milliseconds uint32, monotonic time.Duration) time.Duration {
	const meanTruncation = time.Millisecond / 2
	whole := int32(uint32(monotonic.Milliseconds()) - milliseconds)
	return time.Duration(whole)*time.Millisecond + monotonic%time.Millisecond - meanTruncation
}
