package scene

import (
	"io"
	"log"
	"testing"
	"time"

	"github.com/evenstep/evenstep/entities"
	"github.com/evenstep/evenstep/loop"
)

func show(t *testing.T, s Scene, display *loop.Simulated, options loop.Options, each func(loop.Frame)) {
	t.Helper()
	game := loop.Game{Update: func(f loop.Frame) {
		s.Update(f, entities.Linear)
		each(f)
	}}
	if skip, ok := s.(*Skip); ok {
		game.Shown = skip.Shown
	}
	options.Duration, options.Log = 8*time.Second, log.New(io.Discard, "", 0)
	l, err := loop.New(display, game, options)
	if err != nil || l.Run(t.Context()) != nil {
		t.Fatal(err)
	}
}

func TestPursuitMovesOneWholeStrideInEveryFrame(t *testing.T) {
	for hz, stride := range map[float64]int64{59.94: 24, 143.86: 10, 240: 6} {
		p, last := &Pursuit{Pattern: Pattern{PixelsPerUnit: 1.5}, speed: 960}, int64(0)
		show(t, p, &loop.Simulated{Refresh: hz}, loop.Options{}, func(f loop.Frame) {
			if f.Now > time.Second && p.Offset-last != stride {
				t.Fatalf("at %v Hz, frame %d moved %d pixels", hz, f.Number, p.Offset-last)
			}
			last = p.Offset
		})
	}
}

func TestNoPatternPassesASpotThreeTimesASecond(t *testing.T) {
	for _, options := range []loop.Options{{}, {Pacing: loop.Uncapped}, {MaxFPS: 48}} {
		for _, pixels := range []float64{0.1, 1, 3} {
			tear := &Tear{Pattern: Pattern{PixelsPerUnit: pixels}, speed: maxPatternSpeed}
			pursuit := &Pursuit{Pattern: Pattern{PixelsPerUnit: pixels}, speed: maxPatternSpeed}
			for _, s := range []Scene{tear, pursuit} {
				show(t, s, &loop.Simulated{Refresh: 360}, options, func(f loop.Frame) { _ = f.Loop.SetTimeScale(8) })
			}
			for _, offset := range []int64{tear.Offset(), pursuit.Offset} {
				if passes := float64(offset) / pixels / Size[0] * Repeats / 8; passes > 3 || passes < 1 {
					t.Errorf("%+v at %v pixels a unit: %.2f passes a second", options, pixels, passes)
				}
			}
		}
	}
}

func TestSkipIsInvalidForAWhileByAMissOfOurOwn(t *testing.T) {
	for _, display := range []*loop.Simulated{{}, {ShowTimes: true}} {
		for _, options := range []loop.Options{{}, {MaxFPS: 30}} {
			s := &Skip{}
			show(t, s, display, options, func(f loop.Frame) {
				seconds := f.Now.Seconds()
				if seconds >= 4 && (f.Now-f.Real).Seconds() < 4 {
					display.Spend(80 * time.Millisecond)
				}
				if seconds > 3 && seconds < 4 && s.Invalid || seconds > 4.3 && seconds < 6 && !s.Invalid || seconds > 7 && s.Invalid || s.Frames < f.Number-1 {
					t.Fatalf("cap %v, presentation feedback %v: at %v it is invalid: %v; %+v", options.MaxFPS, display.ShowTimes, f.Now, s.Invalid, f.Loop.Stats())
				}
			})
		}
	}
	s := &Skip{}
	if show(t, s, &loop.Simulated{}, loop.Options{Pacing: loop.Timer}, func(loop.Frame) {}); !s.Invalid {
		t.Error("it is valid without vsync")
	}
}
