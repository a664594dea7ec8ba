package app

import (
	"errors"

	"github.com/evenstep/evenstep/internal/tour"
	"github.com/evenstep/evenstep/loop"
	"github.com/evenstep/evenstep/loop/input"
)

// TourRefusal says why a run cannot have the tour, given its options and the file that it records to.
func TourRefusal(options loop.Options, record string) error {
	switch {
	case record != "" || options.Replay != nil:
		return errors.New("the tour changes the scene, which a recording or a replay cannot do")
	case options.RawClock:
		return errors.New("the tour needs aiming, which --smoothing=false turns off")
	}
	return nil
}

func (a *app) startTour(f loop.Frame) error {
	if err := TourRefusal(a.Loop, a.Record); err != nil {
		return err
	}
	a.tour, a.help, a.offerTour = tour.Start(a.play, f), false, false
	return nil
}

func (a *app) readTourKeys(f loop.Frame) {
	pressed, lesson := f.Input.Pressed, a.tour.Index()
	next := pressedEnter(f.Input) || pressed(input.KeyRight)
	switch {
	case pressed(input.KeyEscape), next && lesson == len(tour.Lessons)-1:
		a.tour.End(f)
		a.tour, a.help = nil, false
		a.overlay.Say(f, "The tour is over, and your settings are back. Press ? for the scenes and the keys, or Enter for the tour again.")
	case next:
		a.tour.Go(f, lesson+1)
		a.help = false
	case pressed(input.KeyBackspace), pressed(input.KeyLeft):
		a.tour.Go(f, max(lesson-1, 0))
		a.help = false
	}
}

// drawTour draws with the lesson's own view settings, and leaves the user's as they were.
func (a *app) drawTour(f loop.Frame) {
	ghosts, clearing := a.view.Ghosts, a.view.Clearing
	a.view.Ghosts, a.view.Clearing = a.tour.Lesson().Ghosts, true
	a.view.Draw(a.play.Scene, f)
	a.view.Ghosts, a.view.Clearing = ghosts, clearing
	a.overlay.DrawTour(f, a.tour)
}
