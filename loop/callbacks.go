package loop

import "time"

// CallbackID names a requested frame callback. It is never 0.
type CallbackID uint64

// RequestFrame runs fn once, before the next Draw, as a browser's
// requestAnimationFrame does. Callbacks run in the order requested, and all get
// the same [Frame.Now]. One requested from a callback waits for the next frame,
// and none runs while the window is hidden.
func (l *Loop) RequestFrame(fn func(now time.Duration)) CallbackID {
	c := &l.callbacks
	c.lastID++
	c.waiting = append(c.waiting, callback{c.lastID, fn})
	return c.lastID
}

// CancelFrame cancels a callback that has not run yet, as cancelAnimationFrame does. It does not cancel a frame.
func (l *Loop) CancelFrame(id CallbackID) {
	for i := range l.callbacks.waiting {
		if c := &l.callbacks.waiting[i]; c.id == id {
			c.fn = nil
		}
	}
}

type callback struct {
	id CallbackID
	fn func(time.Duration)
}

type callbacks struct {
	waiting []callback
	lastID  CallbackID
}

func (c *callbacks) run(now time.Duration) {
	due := len(c.waiting)
	for i := range due {
		if fn := c.waiting[i].fn; fn != nil {
			fn(now)
		}
	}
	left := copy(c.waiting, c.waiting[due:])
	clear(c.waiting[left:])
	c.waiting = c.waiting[:left]
}
