package solver

import (
	"testing"

	"github.com/evenstep/evenstep/entities/internal/geom"
)

// In a pile, such a bounce would feed itself and never stop.
func TestNothingBouncesFromAWarmStart(t *testing.T) {
	var s Solver
	for x := range 3 {
		s.Bodies = append(s.Bodies, Body{Position: geom.V(2*float64(x), 0), InverseMass: 1, Radius: 1})
		s.Wheels = append(s.Wheels, Wheel{Restitution: 1})
	}
	s.Join(1, 2, 0, 0)
	s.Join(0, 1, 100, 0)
	if s.Substep(1.0 / substepRate); s.Contacts[0].Speed != 0 || s.Bodies[2].Velocity.X > 50 {
		t.Errorf("a hit at %v sent the last ball off at %v", s.Contacts[0].Speed, s.Bodies[2].Velocity.X)
	}
}
