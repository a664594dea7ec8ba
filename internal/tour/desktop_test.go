package tour

import (
	"io"
	"log"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/evenstep/evenstep/internal/play"
	"github.com/evenstep/evenstep/internal/scene"
	"github.com/evenstep/evenstep/loop"
)

// desktop is a simulated display that notes when it really presents each frame,
// whether or not it lets the loop know. The tests judge by those times.
type desktop struct {
	loop.Simulated
	silent       bool          // it gives no presentation feedback
	ignoresVSync bool          // as Xvfb does
	cost         time.Duration // of drawing a frame

	presentedAt map[int64]time.Duration // by frame number
}

func (d *desktop) SetVSync(on bool) { d.Simulated.SetVSync(on && !d.ignoresVSync) }

func (d *desktop) Feedback() []loop.Feedback {
	feedback := d.Simulated.Feedback()
	for i, f := range feedback {
		if f.Kind == loop.FeedbackShown {
			d.presentedAt[int64(f.ID)] = f.At
		}
		if d.silent && f.Kind != loop.FeedbackRendered {
			feedback[i] = loop.Feedback{ID: f.ID, Kind: loop.FeedbackUnknown}
		}
	}
	return feedback
}

// picture is what one frame drew.
type picture struct {
	number, tick int64
	steps        int
	x, rival     float64
	at           time.Duration
}

// seen is what a viewer saw of a trial, after its settling time.
type seen struct {
	pictures []picture
	scene    scene.Scene
}

func (s seen) perSecond(of func(picture) float64) float64 {
	first, last := s.pictures[0], s.pictures[len(s.pictures)-1]
	return (of(last) - of(first)) / (last.at - first.at).Seconds()
}

func (s seen) fps() float64 { return s.perSecond(func(p picture) float64 { return float64(p.number) }) }

func (s seen) stepRate() float64 {
	return s.perSecond(func(p picture) float64 { return float64(p.tick) })
}

// judder returns the mean animation error of sweep's ball in ms, from where and when it appeared.
func (s seen) judder() (ms float64) {
	for i, p := range s.pictures[1:] {
		before := s.pictures[i]
		moved := math.Mod(p.x-before.x+scene.Size[0], scene.Size[0])
		ms += 1000 * math.Abs(moved/600-(p.at-before.at).Seconds())
	}
	return ms / float64(len(s.pictures)-1)
}

// repeats returns how many refreshes a second had no new frame.
func (s seen) repeats(hz float64) (count float64) {
	for i, p := range s.pictures[1:] {
		count += math.Round((p.at-s.pictures[i].at).Seconds()*hz) - 1
	}
	return count / (s.pictures[len(s.pictures)-1].at - s.pictures[0].at).Seconds()
}

// watch stays on each earlier lesson for a while, and then sees both trials of one lesson.
func watch(t *testing.T, d desktop, lesson int, stay time.Duration) (trials [2]seen, tour *Tour) {
	t.Helper()
	d.ShowTimes, d.presentedAt = true, map[int64]time.Duration{}
	p := &play.Play{Stall: d.Spend}
	p.Load(scene.Defaults(scene.Kinds[0]))
	var arrived time.Duration
	game := p.Game(play.Hooks{
		Before: func(f loop.Frame) {
			if tour == nil {
				tour = Start(p, f)
			}
			if tour.Index() < lesson && f.Now-arrived >= stay {
				tour.Go(f, tour.Index()+1)
				arrived = f.Now
			}
			tour.Prepare(f)
		},
		After: func(f loop.Frame) {
			tour.Measure(f)
			trial, _ := tour.Trial(f)
			switch {
			case tour.Index() < lesson:
			case trial == 0 && trials[1].scene != nil:
				f.Loop.Stop()
			case f.Now-tour.started >= SettleTime:
				drawn := picture{number: f.Number, tick: f.Tick, steps: f.Steps, x: p.Scene.Lead(f)[0]}
				if race, ok := p.Scene.(*scene.Race); ok {
					drawn.rival = race.Rival
				}
				trials[trial] = seen{append(trials[trial].pictures, drawn), p.Scene}
			}
		},
		Shown: func(s loop.Shown) { tour.Shown(s) },
	})
	game.Draw = func(loop.Frame) { d.Render(0); d.Spend(d.cost) }
	l, err := loop.New(&d, game, loop.Options{Duration: 2 * time.Minute, Log: log.New(io.Discard, "", 0)})
	if err != nil || l.Run(t.Context()) != nil {
		t.Fatal(err)
	}
	for i := range trials {
		pictures := trials[i].pictures
		for j := range pictures {
			pictures[j].at = d.presentedAt[pictures[j].number]
		}
		trials[i].pictures = slices.DeleteFunc(pictures, func(p picture) bool { return p.at == 0 })
	}
	return trials, tour
}
