package entities

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/solid"
)

const defaultSlope = math.Pi / 4

// Character describes a kinematic character controller to add: an axis-aligned box that falls, slides
// along what it hits and rides platforms. Steer it with [Body.SetVelocity]. Balls
// bounce off it without moving it, and characters pass through each other.
type Character struct {
	Position, Size mgl64.Vec2 // Position is the centre
	Velocity       mgl64.Vec2

	// MaxSlope is the steepest ground that it walks on, in radians, up to 1.5. It slides
	// down anything steeper. The default is π/4.
	MaxSlope float64
	// StepHeight is the highest step that it walks up or down without a jump or a fall. It is
	// also the ground snap. The face of a step may be slanted or round.
	StepHeight float64
	// KeepLiftSpeed makes it keep a platform's speed when it jumps or walks off, until it lands.
	KeepLiftSpeed bool
	// Mass is for [Body.ApplyImpulse] alone. The default is the width times the height.
	Mass float64

	// Layer and Mask are the collision filter. A Mask of 0 means all layers, and not none.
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
