package view

import (
	"github.com/evenstep/evenstep/entities"
	"github.com/evenstep/evenstep/internal/palette"
	"github.com/evenstep/evenstep/internal/scene"
	"github.com/evenstep/evenstep/loop"
)

func (v *View) swarm(s *scene.Swarm, f loop.Frame) {
	previous, current, radii := s.World.Balls()
	mode := s.World.Interpolation
	switch {
	case mode == entities.Path || mode == entities.Ahead:
		// These need more than two positions, so they are interpolated here. All balls have one radius.
		v.interpolated = v.interpolated[:0]
		for ball := range s.World.Bodies() {
			v.interpolated = append(v.interpolated, ball.At(f).Position)
		}
		v.crowd.Load(v.interpolated, v.interpolated, radii)
		v.loaded = -1
	case v.loaded != f.Tick:
		v.crowd.Load(previous, current, radii)
		v.loaded = f.Tick
	}
	v.crowd.Draw(s.World.Alpha(f), palette.Teal.Fade(0.6))
	v.win.Circle(s.Lead(f), radii[0], palette.Amber)
	v.win.Ring(s.Lead(f), radii[0]+9, 2.5, palette.Amber)
	v.ghosts(s.Body)
}
