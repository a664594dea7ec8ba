package savefile

import (
	"fmt"
	"math"
	"slices"

	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/solid"
)

const (
	// farthest bounds what steps can take past the limits of input, such as a ball that falls for good.
	farthest = 1e18
	// hardest bounds a force: the largest mass at such an acceleration.
	hardest = 1e40
	// lastSerial leaves room to count on.
	lastSerial = 1 << 48
	walls      = 4
)

// checker keeps the first fault.
type checker struct {
	file *File
	used []bool // by slot
	err  error
}

func (c *checker) failf(format string, args ...any) {
	if c.err == nil {
		c.err = fmt.Errorf(format, args...)
	}
}

func (c *checker) within(what string, low, high float64, values ...float64) {
	for _, v := range values {
		if math.IsNaN(v) || v < low || v > high {
			c.failf("%s is %v; it must be from %v to %v", what, v, low, high)
		}
	}
}

func (c *checker) vectors(what string, limit float64, vectors ...geom.Vec) {
	for _, v := range vectors {
		c.within(what, -limit, limit, v.X, v.Y)
	}
}

// claim notes that a slot is a body's, or else free.
func (c *checker) claim(slot int32, body bool) {
	if slot < 0 || int(slot) >= len(c.used) || c.used[slot] || (c.file.Slots[slot].Serial != 0) != body {
		c.failf("slot %d is missing or used twice", slot)
		return
	}
	c.used[slot] = true
}

// check refuses anything that no world could have come to, so that no file makes a step panic or hang.
func (f *File) check() error {
	c := checker{file: f, used: make([]bool, len(f.Slots))}
	c.vectors("gravity", geom.Limit, f.World.Gravity)
	if f.World.Size != (geom.Vec{}) {
		c.within("the world's size", geom.MinSize, geom.Limit, f.World.Size.X, f.World.Size.Y)
	}
	c.within("the step", 0, math.MaxInt64/1e9, f.World.Delta)
	c.within("the count of bodies", 0, lastSerial, float64(f.World.LastSerial))
	for i := range f.Slots {
		c.within("a body's number", 0, float64(f.World.LastSerial), float64(f.Slots[i].Serial))
	}
	for _, slot := range f.Free {
		c.claim(slot, false)
	}
	for i := range f.Balls {
		c.ball(&f.Balls[i])
	}
	for i := range f.Solids {
		c.solid(&f.Solids[i])
	}
	if slot := slices.Index(c.used, false); slot >= 0 {
		c.failf("slot %d is neither used nor free", slot)
	}
	for _, contact := range slices.Concat(f.Contacts, f.DormantContacts) {
		c.pair(&contact.Pair)
		c.vectors("a contact's point, normal or speed", farthest, contact.Point, contact.Normal, geom.Vec{X: contact.Speed})
	}
	for _, impulse := range slices.Concat(f.Impulses, f.DormantImpulses) {
		c.pair(&impulse.Pair)
		c.within("a contact's force", 0, hardest, impulse.Force, math.Abs(impulse.Friction))
	}
	for _, slot := range f.Arrivals {
		if slot < 0 || int(slot) >= len(f.Slots) || f.Slots[slot].Serial == 0 {
			c.failf("the new body in slot %d is missing", slot)
		}
	}
	return c.err
}

func (c *checker) ball(b *Ball) {
	c.claim(b.Slot, true)
	c.vectors("a ball's position or velocity", farthest, b.Previous, b.Position, b.Velocity)
	c.within("a ball's radius", geom.MinSize, geom.Limit, b.Radius)
	c.within("a ball's bounce", 0, 1, b.Bounce)
	c.within("a ball's mass", geom.MinMass, geom.MaxMass, b.Mass)
	c.within("a ball's friction", 0, geom.Limit, b.Friction)
	c.within("a ball's angle or spin", -farthest, farthest, b.Angle, b.Turned, b.Spin)
}

func (c *checker) solid(s *Solid) {
	c.claim(s.Slot, true)
	c.vectors("a body's position or velocity", farthest, s.Previous, s.Position, s.Velocity, s.Travel, geom.Vec{X: s.Drift})
	c.vectors("a capsule's end", geom.Limit, s.From, s.To)
	c.within("a capsule's radius or kick", 0, geom.Limit, s.Radius, s.Kick)
	c.within("a capsule's angle", -geom.Limit, geom.Limit, s.Angle)
	c.within("a capsule's spin", -solid.MaxSpin, solid.MaxSpin, s.Spin, s.Turn)
	c.within("a character's step height", 0, geom.Limit, s.StepHeight)
	c.within("a body's kind", float64(solid.Box), float64(solid.Character), float64(s.Kind))
	if solid.Kind(s.Kind) == solid.Capsule {
		c.vectors("a capsule's size", 0, s.Half)
	} else {
		c.within("a body's half size", geom.MinSize/2, geom.Limit, s.Half.X, s.Half.Y)
		c.vectors("a box's ends, radius or spin", 0, s.From, s.To, geom.V(s.Radius, s.Angle), geom.V(s.Spin, s.Turn))
	}
	if solid.Kind(s.Kind) == solid.Character {
		c.within("a character's mass", geom.MinMass, geom.MaxMass, s.Mass)
		c.within("the cosine of a character's slope", geom.Direction(solid.SteepestSlope).X, 1, s.SlopeCosine)
	} else {
		c.within("a box's or capsule's mass", 0, 0, s.Mass)
	}
}

func (c *checker) pair(t *Pair) {
	c.within("a contact's body", 0, float64(len(c.used)-1), float64(t.SlotA))
	c.within("a contact's body", -walls, float64(len(c.used)-1), float64(t.SlotB))
	if c.within("a body's number", 1, float64(c.file.World.LastSerial), float64(t.SerialA)); t.SlotB >= 0 {
		c.within("a body's number", 1, float64(c.file.World.LastSerial), float64(t.SerialB))
	}
}
