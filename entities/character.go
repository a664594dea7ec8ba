package entities

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/solid"
	"github.com/evenstep/evenstep/entities/internal/walk"
)

const defaultSlope = math.Pi / 4

// Character describes a character to add: an axis-aligned box that falls, slides
// along what it hits and rides platforms. Steer it with [Body.SetVelocity]. Balls
// bounce off it without moving it, and characters pass through each other.
type Character struct {
	Position, Size mgl64.Vec2 // Position is the centre
	Velocity       mgl64.Vec2

	// MaxSlope is the steepest ground that it walks on, in radians, up to 1.5. It slides
	// down anything steeper. The default is π/4.
	MaxSlope float64
	// StepHeight is the highest step that it walks up or down without a jump or a fall.
	StepHeight float64
	// KeepLiftSpeed makes it keep a platform's speed when it jumps or walks off, until it lands.
	KeepLiftSpeed bool
	// Mass is for [Body.ApplyImpulse] alone. The default is the width times the height.
	Mass float64

	Layer, Mask Layers
	Tag         int // see [Body.Tag]
}

// AddCharacter adds a character.
func (w *World) AddCharacter(c Character) Body {
	mass := cmp.Or(c.Mass, geom.Mul(c.Size[0], c.Size[1]))
	if !w.acceptMotion(c.Position, c.Velocity) ||
		!w.accept("a size", geom.MinSize, limit, c.Size[:]...) ||
		!w.accept("Character.MaxSlope", 0, solid.SteepestSlope, c.MaxSlope) ||
		!w.accept("Character.StepHeight", 0, limit, c.StepHeight) ||
		!w.accept("Character.Mass", geom.MinMass, geom.MaxMass, mass) {
		return Body{}
	}
	return w.addSolid(c.Position, c.Tag, solid.Solid{
		Kind: solid.Character, Shape: geom.Shape{Half: geom.From(c.Size).Scale(0.5)}, Velocity: geom.From(c.Velocity),
		Filter: filterOf(c.Layer, c.Mask),
		Walker: solid.Walker{
			Mass: mass, StepHeight: c.StepHeight, KeepsLiftSpeed: c.KeepLiftSpeed,
			SlopeCosine: geom.Direction(cmp.Or(c.MaxSlope, defaultSlope)).X,
		},
	})
}

type walking struct {
	walk.Walk
	near []int32
}

// walkCharacters moves the characters that are awake, after the platforms that push and carry them.
func (w *World) walkCharacters() {
	w.rouse(&w.reports.last)
	for _, i := range w.solids.Active {
		if c := &w.solids.All[i]; c.Kind == solid.Character && !c.Walker.Asleep {
			w.walkCharacter(i)
		}
	}
	if !w.listening() {
		return
	}
	for _, i := range w.solids.Active {
		if c := &w.solids.All[i]; c.Kind == solid.Character {
			w.noteOverlaps(c)
		}
	}
}

func (w *World) walkCharacter(i int32) {
	c := &w.solids.All[i]
	moved, velocity, walker := c.Moves(), c.Velocity, c.Walker
	w.walking.Step(&w.solids, w.gravity, c)
	w.paths.set(c.Slot, w.walking.Path)
	w.noteTouches(c.Slot, w.walking.Touches)
	if moved || c.Moves() {
		w.solids.Changed(i)
		w.disturbBalls(c.Bounds())
	} else if velocity == c.Velocity && walker == c.Walker {
		w.sleep.stillCharacters = append(w.sleep.stillCharacters, i)
	}
}

// noteOverlaps notes the sensors and characters that a character is in or went through.
func (w *World) noteOverlaps(c *solid.Solid) {
	mover, path := c.Mover(), [...]geom.Leg{{Position: c.Previous, Velocity: c.Travel}}
	w.walking.near = w.solids.Near(w.walking.near, c.Bounds())
	for _, i := range w.walking.near {
		s := &w.solids.All[i]
		if (s.Sensor || s.Kind == solid.Character && s.Slot > c.Slot) && w.solids.Senses(s, &mover, path[:], c.Position) {
			w.noteOverlap(c.Slot, s.Slot, c.Position)
		}
	}
}
