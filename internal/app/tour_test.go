//go:build !darwin

package app

import (
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/evenstep/evenstep/internal/scene"
	"github.com/evenstep/evenstep/internal/tour"
	"github.com/evenstep/evenstep/internal/virtual"
	"github.com/evenstep/evenstep/loop"
	"github.com/evenstep/evenstep/loop/input"
)

// lessonsSeen returns the lesson before each key and after the last, from 1. Outside the tour it is 0.
func lessonsSeen(t *testing.T, config Config, keys ...input.Button) (string, *app) {
	t.Helper()
	var lessons []int
	a := playKeys(t, scene.Kinds[0], config, 10*len(keys)+5, keys, func(a *app, f loop.Frame) {
		if due := float64(len(lessons))/6 + 0.08; f.Now.Seconds() < due || len(lessons) > len(keys) {
			return
		}
		if a.tour == nil {
			lessons = append(lessons, 0)
		} else {
			lessons = append(lessons, a.tour.Index()+1)
		}
	})
	return fmt.Sprint(lessons), a
}

func TestEnterGoesThroughTheTourAndBackToTheScene(t *testing.T) {
	virtual.Xvfb(t)
	keys := append([]input.Button{input.Key3, input.KeyG}, slices.Repeat([]input.Button{input.KeyEnter}, 7)...)
	got, a := lessonsSeen(t, Config{HUD: true}, keys...)
	if got != "[0 0 0 1 2 3 4 5 6 0]" || a.play.Settings.Kind.Name != "lanes" || a.meter.to.Loop.Rate() != lanesRate || !a.view.Ghosts {
		t.Errorf("the lessons were %s, and then it played %s", got, a.play.Settings.Kind.Name)
	}
}

func TestTourWaitsGoesBackAndIgnoresOtherKeys(t *testing.T) {
	virtual.Xvfb(t)
	got, a := lessonsSeen(t, Config{Tour: true}, input.KeyBackspace, input.KeyRight, input.Key6, input.KeyG, input.KeyLeft, input.KeyEscape, input.KeyW)
	if got != "[1 1 2 2 2 1 0 0]" || a.play.Settings.Kind.Name != "bounce" || a.view.Ghosts {
		t.Errorf("the lessons were %s, and then it played %s", got, a.play.Settings.Kind.Name)
	}
}

func TestTourIsNeitherOfferedNorStartedDuringARecording(t *testing.T) {
	virtual.Xvfb(t)
	got, a := lessonsSeen(t, Config{HUD: true, Record: filepath.Join(t.TempDir(), "rec")}, input.KeyEnter)
	if said := a.overlay.Message(a.meter.to); got != "[0 0]" || a.offerTour || !strings.Contains(said, "recording") {
		t.Errorf("the lessons were %s, and the app says %q", got, said)
	}
	if _, a = lessonsSeen(t, Config{HUD: true}, input.KeyT); !a.offerTour {
		t.Error("it is not offered on the first screen")
	}
}

func TestTourAllocatesNothingWithinATrial(t *testing.T) {
	virtual.Xvfb(t)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // An idle P would start threads, which allocate.
	for lesson := range tour.Lessons {
		var before, after runtime.MemStats
		playKeys(t, scene.Kinds[0], Config{Tour: true}, 140, nil, func(a *app, f loop.Frame) {
			switch f.Number {
			case 1:
				a.tour.Go(f, lesson)
			case 100:
				runtime.ReadMemStats(&before)
			case 140:
				runtime.ReadMemStats(&after)
			}
		})
		if n := after.Mallocs - before.Mallocs; n > 8 {
			t.Errorf("lesson %d: %d allocations in 40 frames", lesson+1, n)
		}
	}
}
