package peer

import (
	"time"

	"github.com/evenstep/evenstep/loop"
)

// headless is a simulated display that is held to the real clock.
type headless struct {
	loop.Simulated
	start time.Time
}

// Headless returns a display with no window, of a refresh rate in Hz, for a peer that nobody watches.
func Headless(refresh float64) loop.Display {
	return &headless{loop.Simulated{Refresh: refresh}, time.Now()}
}

func (h *headless) Poll(redraw func()) loop.Status {
	time.Sleep(h.Now() - time.Since(h.start))
	h.Spend(time.Since(h.start) - h.Now()) // The sleep ran over, or the process was held up.
	return h.Simulated.Poll(redraw)
}
