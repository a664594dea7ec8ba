package peer

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities"
	"github.com/evenstep/evenstep/examples/versus/game"
	"github.com/evenstep/evenstep/loop"
)

const (
	// correctionHalfLife is how long it takes for half of a correction to be shown.
	correctionHalfLife = 50 * time.Millisecond
	// snapDistance is the longest correction that is smoothed. A longer one is a serve, and is shown as a cut.
	snapDistance = 300
	// negligibleOffset is far under a pixel.
	negligibleOffset = 0.01
)

// smoother hides the jump that a rollback gives a body. The body is drawn with an offset,
// which at first cancels the jump and then decays. No step reads it.
type smoother struct {
	before, offsets map[game.Tag]mgl64.Vec2
}

func newSmoother() smoother {
	return smoother{before: map[game.Tag]mgl64.Vec2{}, offsets: map[game.Tag]mgl64.Vec2{}}
}

// remember notes where the last frame had each ball, before a rollback.
func (s *smoother) remember(w *entities.World, last loop.Frame) {
	clear(s.before)
	for body := range w.Bodies() {
		if body.Kind() == entities.KindBall {
			s.before[game.TagOf(body)] = body.At(last).Position
		}
	}
}

// absorb adds to each offset how far the rollback has moved its ball, at that same instant.
func (s *smoother) absorb(w *entities.World, last loop.Frame) {
	for body := range w.Bodies() {
		tag := game.TagOf(body)
		before, existed := s.before[tag]
		if !existed {
			continue
		}
		s.offsets[tag] = s.offsets[tag].Add(before.Sub(body.At(last).Position))
		if s.offsets[tag].Len() > snapDistance {
			delete(s.offsets, tag)
		}
	}
}

func (s *smoother) decay(elapsed time.Duration) {
	kept := math.Exp2(-float64(elapsed) / float64(correctionHalfLife))
	for tag, offset := range s.offsets {
		s.offsets[tag] = offset.Mul(kept)
		if s.offsets[tag].Len() < negligibleOffset {
			delete(s.offsets, tag)
		}
	}
}

// At returns where to draw a body in a frame, with its corrections smoothed.
func (p *Peer) At(body entities.Body, f loop.Frame) mgl64.Vec2 {
	return body.At(f).Position.Add(p.smoother.offsets[game.TagOf(body)])
}
