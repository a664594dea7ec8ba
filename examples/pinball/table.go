package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities"
	"github.com/evenstep/evenstep/loop"
	"github.com/evenstep/evenstep/loop/input"
)

type vec = mgl64.Vec2

// What a body is to the game. Each body has one as its tag.
const (
	rail = iota
	flipper
	bumper
	slingshot
	target
	ball
)

var points = [...]int{bumper: 100, slingshot: 10, target: 500, ball: 0}

// The table is symmetrical about x = 0.
const (
	halfWidth, domeCentre, drain = 230, 250, 760
	ballRadius                   = 11
	// A flipper swings this far each side of level, in radians, at this many radians a second.
	flipperSwing, flipperSpin = 0.5, 16
	domePieces                = 32
)

var sides = [...]float64{-1, 1}

type table struct {
	world    *entities.World
	ball     entities.Body
	flippers [len(sides)]entities.Body
	lastHit  map[entities.Body]int64 // the tick, so that what was hit can glow
	tick     int64

	score, best, balls int
	played             bool // until a key is pressed, the table plays itself
}

func newTable() *table {
	t := &table{world: entities.NewWorld(entities.Options{Gravity: vec{0, 1100}}), lastHit: map[entities.Body]int64{}}
	t.world.Interpolation = entities.Path // The ball is drawn through each bounce, not across it.
	t.world.OnBegin = t.hit

	dome := func(piece int) vec {
		return entities.Rotate(vec{-halfWidth, 0}, math.Pi*float64(piece)/domePieces).Add(vec{0, domeCentre})
	}
	for piece := range domePieces {
		t.add(entities.Capsule{From: dome(piece), To: dome(piece + 1), Radius: 4})
	}
	t.add(entities.Capsule{Position: vec{0, 290}, Radius: 30, Kick: 380, Tag: bumper})
	for i, side := range sides {
		at := func(x, y float64) vec { return vec{side * x, y} }
		t.add(entities.Capsule{From: at(halfWidth, domeCentre), To: at(halfWidth, 545), Radius: 4})
		t.add(entities.Capsule{From: at(halfWidth, 545), To: at(108, 622), Radius: 4})
		t.add(entities.Capsule{From: at(178, 450), To: at(128, 545), Radius: 7, Kick: 260, Tag: slingshot})
		t.add(entities.Capsule{Position: at(85, 180), Radius: 30, Kick: 380, Tag: bumper})
		t.add(entities.Capsule{Position: at(175, 330), Radius: 14, Sensor: true, Tag: target})
		t.flippers[i] = t.add(entities.Capsule{Position: at(105, 630), To: at(-88, 0), Radius: 9, Angle: -side * flipperSwing, Tag: flipper})
	}
	t.ball = t.world.AddBall(entities.Ball{Radius: ballRadius, Bounce: 0.45, Friction: 0.05, Tag: ball})
	t.serve()
	return t
}

func (t *table) add(c entities.Capsule) entities.Body { return t.world.AddCapsule(c) }

// serve shoots the ball up the right side and round the dome, a little harder each time.
func (t *table) serve() {
	t.balls++
	t.best, t.score = max(t.best, t.score), 0
	t.ball.Teleport(vec{halfWidth - 4 - ballRadius, 420})
	t.ball.SetVelocity(vec{0, float64(-900 - 23*(t.balls%7))})
}

func (t *table) hit(c entities.Contact) {
	t.score += points[c.B.Tag()]
	t.lastHit[c.B] = t.tick
}

func (t *table) step(s loop.Step) {
	t.tick = s.Tick
	raised := [...]bool{s.Input.Held(input.KeyLeft) || s.Input.Held(input.KeyA), s.Input.Held(input.KeyRight) || s.Input.Held(input.KeyD)}
	t.played = t.played || raised[0] || raised[1]
	for i, side := range sides {
		if !t.played {
			raised[i] = t.ballIsOver(t.flippers[i])
		}
		goal := -side * flipperSwing
		if raised[i] {
			goal = -goal
		}
		// A flipper is a kinematic body: its angular velocity, not a new angle, strikes the ball. The last step turns it just enough to arrive.
		spin := (goal - t.flippers[i].Pose().Angle) / s.Delta.Seconds()
		t.flippers[i].SetSpin(mgl64.Clamp(spin, -flipperSpin, flipperSpin))
	}
	if t.ball.Position()[1] > drain {
		t.serve()
	}
	t.world.Step(s.Delta)
}

// ballIsOver casts a ray down from the ball, to see whether it is about to meet a flipper's outer part.
func (t *table) ballIsOver(f entities.Body) bool {
	const reach, sweetSpot = 45, 70
	from := t.ball.Position()
	under, found := t.world.CastRay(from, from.Add(vec{0, reach}), entities.AllLayers)
	return found && under.Body == f && math.Abs(from[0]) < sweetSpot
}
