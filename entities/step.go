package entities

import (
	"time"

	"github.com/evenstep/evenstep/entities/internal/bullet"
	"github.com/evenstep/evenstep/entities/internal/character"
	"github.com/evenstep/evenstep/entities/internal/elastic"
	"github.com/evenstep/evenstep/entities/internal/flight"
	"github.com/evenstep/evenstep/entities/internal/probe"
	"github.com/evenstep/evenstep/entities/internal/sleep"
	"github.com/evenstep/evenstep/entities/internal/solver"
	"github.com/evenstep/evenstep/entities/internal/stage"
)

// stages is each stage's scratch memory. None of it changes a result.
type stages struct {
	characters character.Stage
	solver     solver.Stage
	flight     flight.Stage
	bullets    bullet.Stage
	elastic    elastic.Stage
	probe      probe.Stage
	sleep      sleep.Stage
}

// Step advances the world by one timestep. A delta that is not positive does nothing.
func (w *World) Step(delta time.Duration) {
	if delta <= 0 {
		return
	}
	s, c := &w.stages, stage.Context{Store: &w.store, Timestep: delta.Seconds(), Gravity: w.store.Gravity, Contacts: &w.events.Log}
	w.drawing.steps++
	w.store.Begin(c.Timestep)
	w.events.Begin(w.listening())

	var resting sleep.Candidates
	resting.Characters = s.characters.Run(c)
	resting.Islands = s.solver.Run(c)
	resting.Balls = s.flight.Run(c)
	s.bullets.Run(c)
	s.elastic.Run(c)
	s.solver.Finish()

	w.events.Wake(&w.store)
	slept := s.sleep.Run(c, resting)
	s.probe.Run(c, slept)
	w.gatherReports()
	if len(slept.Balls)+len(slept.Characters) > 0 {
		w.events.Sleep(&w.store)
	}
	w.deliverReports()
}
