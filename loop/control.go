package loop

import (
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/evenstep/evenstep/loop/input"
	"github.com/evenstep/evenstep/loop/internal/pace"
)

// maxTimeScale keeps the longest catch-up, sped up, far inside a time.Duration.
const maxTimeScale = 1000

// Stop ends the run after the current frame.
func (l *Loop) Stop() { l.stopped = true }

// Epoch returns the zero of [Frame.Now], for placing a time from elsewhere, such as a sound's, on that
// clock. It is the zero Time until the loop runs. A [Simulated] display's clock soon leaves the real one behind.
func (l *Loop) Epoch() time.Time { return l.epoch }

// Paused reports whether game time stands still.
func (l *Loop) Paused() bool { return l.paused }

// SetPaused stops or resumes game time. Update and Draw go on.
func (l *Loop) SetPaused(paused bool) { l.paused = paused }

// StepOnce pauses the game and runs one step in the next frame, or once [Game.Ready] allows.
func (l *Loop) StepOnce() { l.paused, l.singleSteps = true, l.singleSteps+1 }

// Rate returns the tick rate, in fixed steps a second, as it was last set. It is not the frame rate.
func (l *Loop) Rate() float64 { return rateOf(l.options.Rate).hz() }

// SetRate changes the tick rate, in fixed steps a second, from the next frame on.
// A recording has one rate, so it fails while one is made or played.
func (l *Loop) SetRate(hz float64) error {
	if l.recordingOrReplaying() {
		return errors.New("the rate cannot change during a recording or a replay")
	}
	if err := checkRate(hz); err != nil {
		return err
	}
	l.options.Rate = hz
	return nil
}

func (l *Loop) recordingOrReplaying() bool {
	return l.options.Record != nil || l.options.Replay != nil || l.replayLog.recorder != nil
}

// StartRecording records from the next step on, as [Options.Record] does from the first. Call it when a
// menu starts a game, with settings that let a replay start the same game. A replay then
// counts its ticks as this run did, and starts with the buttons that were held.
func (l *Loop) StartRecording(out io.Writer, settings map[string]string) error {
	switch {
	case out == nil:
		return errors.New("there is nothing to write the recording to")
	case l.recordingOrReplaying():
		return errors.New("a recording cannot start during another, or during a replay")
	}
	start := input.StartAfter(l.accumulator.ticks, l.stepInput.state)
	return l.replayLog.record(out, input.Header{Rate: l.options.Rate, Settings: settings, Start: start})
}

// StopRecording ends the recording, if there is one, as the end of the run would. It does not close the writer.
func (l *Loop) StopRecording() error {
	l.options.Record = nil
	return l.replayLog.stopRecording()
}

// TimeScale returns how many seconds of game time pass in a real one.
func (l *Loop) TimeScale() float64 { return l.timeScale }

// SetTimeScale slows the game down or speeds it up, from 0 to 1000 times.
// The timestep stays the same, and steps run more or less often, so the outcome is the same.
func (l *Loop) SetTimeScale(scale float64) error {
	if scale >= 0 && scale <= maxTimeScale {
		l.timeScale = scale
		return nil
	}
	return fmt.Errorf("the time scale is %v; it must be from 0 to %d", scale, maxTimeScale)
}

// Pacing returns the frame pacing mode.
func (l *Loop) Pacing() Pacing { return l.options.Pacing }

// SetPacing changes the frame pacing mode. It ignores a value that is no [Pacing].
func (l *Loop) SetPacing(p Pacing) {
	if p.check() == nil {
		l.options.Pacing = p
		l.timing.setPacing(&l.options)
	}
}

// Aiming reports whether aiming is allowed: drawing each frame for its predicted presentation time, and holding
// it if it is early. It is only the reverse of [Options.NoAim], and does not say that the display makes aiming possible.
func (l *Loop) Aiming() bool { return !l.options.NoAim }

// SetAiming turns aiming on or off from the next frame on.
func (l *Loop) SetAiming(on bool) { l.options.NoAim = !on }

// MaxFPS returns the frame-rate cap, or 0 if there is none.
func (l *Loop) MaxFPS() float64 { return l.options.MaxFPS }

// SetMaxFPS changes the frame-rate cap from the next frame on. See [Options.MaxFPS].
func (l *Loop) SetMaxFPS(fps float64) error {
	if err := checkMaxFPS(fps); err != nil {
		return err
	}
	l.options.MaxFPS = fps
	return nil
}

// Stats returns what the loop has measured so far.
func (l *Loop) Stats() Stats {
	status := l.timing.pacer.Status()
	stats := Stats{
		VSync: status.VSync == pace.VSyncWorks, SelfPaced: status.VSync == pace.VSyncFailed, Settled: status.VSync != pace.VSyncUntested,
		StepTime: l.stepTime, Dropped: l.dropped,
		RefreshMeasured: status.PeriodMeasured, ShowTimes: showTimesOf(status.Measured),
		Missed: status.Missed, Latency: status.Latency,
	}
	if status.Period > 0 {
		stats.Refresh = float64(time.Second) / float64(status.Period)
	}
	return stats
}
