package loop

import (
	"errors"
	"fmt"
	"time"

	"github.com/evenstep/evenstep/loop/internal/pace"
)

// maxTimeScale keeps the longest catch-up, sped up, far inside a time.Duration.
const maxTimeScale = 1000

// Stop ends the run after this frame.
func (l *Loop) Stop() { l.stopped = true }

// Paused reports whether game time stands still.
func (l *Loop) Paused() bool { return l.paused }

// SetPaused stops or resumes game time. Update and Draw go on.
func (l *Loop) SetPaused(paused bool) { l.paused = paused }

// StepOnce pauses the game and runs one step in the next frame.
func (l *Loop) StepOnce() { l.paused, l.singleSteps = true, l.singleSteps+1 }

// Rate returns the number of steps a second.
func (l *Loop) Rate() float64 { return l.accumulator.rate.hz() }

// SetRate changes the number of steps a second from the next frame on.
// A recording has one rate, so it fails while one is made or played.
func (l *Loop) SetRate(hz float64) error {
	if l.options.Record != nil || l.options.Replay != nil {
		return errors.New("the rate cannot change during a recording or a replay")
	}
	if err := checkRate(hz); err != nil {
		return err
	}
	l.options.Rate = hz
	return nil
}

// TimeScale returns how many seconds of game time pass in a real one.
func (l *Loop) TimeScale() float64 { return l.timeScale }

// SetTimeScale slows the game down or speeds it up, from 0 to 1000 times.
// Steps keep their length, so the outcome is the same.
func (l *Loop) SetTimeScale(scale float64) error {
	if scale >= 0 && scale <= maxTimeScale {
		l.timeScale = scale
		return nil
	}
	return fmt.Errorf("the time scale is %v; it must be from 0 to %d", scale, maxTimeScale)
}

// Pacing returns what starts each frame.
func (l *Loop) Pacing() Pacing { return l.options.Pacing }

// SetPacing changes what starts each frame.
func (l *Loop) SetPacing(p Pacing) {
	l.options.Pacing, l.vsync = p, pace.Watch{Settled: p != VSync}
	l.display.SetVSync(p == VSync)
}

// Stats returns what the loop has measured so far.
func (l *Loop) Stats() Stats {
	stats := Stats{
		VSync:     l.vsync.Holds,
		SelfPaced: l.vsync.SelfPaced(),
		Settled:   l.vsync.Settled,
		StepTime:  l.stepTime,
		Dropped:   l.dropped,
	}
	if period := l.clock.Period(); period > 0 {
		stats.Refresh = float64(time.Second) / float64(period)
	}
	return stats
}
