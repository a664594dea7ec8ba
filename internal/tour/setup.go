package tour

import (
	"cmp"
	"time"

	"github.com/evenstep/evenstep/entities"
	"github.com/evenstep/evenstep/internal/play"
	"github.com/evenstep/evenstep/internal/scene"
	"github.com/evenstep/evenstep/loop"
)

// assumedRefresh stands in until the refresh rate has been measured, in Hz.
const assumedRefresh = 60

// setup is every setting that a trial depends on.
type setup struct {
	scene           scene.Settings
	interpolation   entities.Interpolation
	lag             play.Lag
	cap             play.Cap
	freeze          time.Duration // once in the trial
	pacing          loop.Pacing
	rate, timeScale float64
	aiming, paused  bool
}

func currentSetup(p *play.Play, l *loop.Loop) setup {
	return setup{
		scene: p.Settings, interpolation: p.Interpolation, lag: p.Lag, cap: p.Cap,
		pacing: l.Pacing(), rate: l.Rate(), timeScale: l.TimeScale(), aiming: l.Aiming(), paused: l.Paused(),
	}
}

// apply sets all but the scene and the freeze, and so can be repeated in every frame.
func (s setup) apply(p *play.Play, l *loop.Loop) {
	p.Interpolation, p.Lag, p.Cap = s.interpolation, s.lag, s.cap
	if l.Pacing() != s.pacing {
		l.SetPacing(s.pacing)
	}
	l.SetAiming(s.aiming)
	l.SetPaused(s.paused)
	// Both values are constants, or came from the loop.
	_, _ = l.SetRate(s.rate), l.SetTimeScale(s.timeScale)
}

// unloaded reports whether the display alone sets the frame rate.
func (s setup) unloaded() bool {
	return s.pacing == loop.VSync && s.lag == play.Lag{} && s.cap == play.Cap{}
}

// display is what the tour has learned about the desktop. It learns only from unloaded
// frames, as a slow or capped game hides vsync, and under VRR sets the refresh rate itself.
type display struct {
	refresh    float64 // in Hz, or 0
	lacksVSync bool
}

func (d *display) observe(stats loop.Stats) {
	if stats.RefreshMeasured {
		d.refresh = stats.Refresh
	}
	if stats.Settled {
		d.lacksVSync = !stats.VSync
	}
}

func (d *display) refreshRate() float64 { return cmp.Or(d.refresh, assumedRefresh) }
