package character

import (
	"github.com/evenstep/evenstep/entities/internal/solid"
	"github.com/evenstep/evenstep/entities/internal/stage"
)

// Stage is the character controller's scratch memory.
type Stage struct {
	controller Controller
	still      []int32
}

// Run moves the characters that are awake, after the kinematic bodies that push and carry them.
// It returns the indexes of those that it left exactly as they were.
func (s *Stage) Run(c stage.Context) (still []int32) {
	s.still = s.still[:0]
	for _, i := range c.Solids.Active() {
		body := c.Solids.At(i)
		if body.Kind != solid.Character || body.Walker.Asleep {
			continue
		}
		moved, velocity, walker := body.Moves(), body.Velocity, body.Walker
		s.controller.Step(&c.Solids, c.Gravity, body)
		c.Paths.Set(body.Slot, s.controller.Path)
		c.LogTouches(body.Slot, s.controller.Touches)
		if moved || body.Moves() {
			c.Solids.Changed(i)
			c.WakeBallsIn(body.Bounds())
		} else if velocity == body.Velocity && walker == body.Walker {
			s.still = append(s.still, i)
		}
	}
	return s.still
}
