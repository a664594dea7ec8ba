// Crates draws another engine's physics smoothly. Box2D has the stacked boxes and joints that
// package entities leaves out; it steps only 30 times a second, and Tracked interpolates each pose.
// Hold Space to see the steps as they are.
package main

import (
	"context"
	"log"

	"github.com/ByteArena/box2d"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities"
	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/loop"
	"github.com/evenstep/evenstep/loop/input"
)

// Box2D works in metres. The camera turns them into pixels.
const (
	pixelsPerMetre = 50
	stepRate       = 30
	roundSteps     = 8 * stepRate
	rows           = 7
	ballRadius     = 0.9

	velocityIterations, positionIterations = 8, 3
)

var (
	hook  = mgl64.Vec2{-1.5, -10}
	steel = gfx.RGB(0x8793b2)
	woods = [...]gfx.Color{gfx.RGB(0xffc45c), gfx.RGB(0xf2a65a), gfx.RGB(0xe58a5c)}
)

// piece is a Box2D body, and its last two poses.
type piece struct {
	body *box2d.B2Body
	pose entities.Tracked[entities.Pose]
}

func poseOf(body *box2d.B2Body) entities.Pose {
	at := body.GetPosition()
	return entities.Pose{Position: mgl64.Vec2{at.X, at.Y}, Angle: body.GetAngle()}
}

type yard struct {
	world  box2d.B2World
	pieces []piece // the wrecking ball, and then the crates
}

func (y *yard) addBody(kind uint8, at mgl64.Vec2, shape box2d.B2ShapeInterface, density float64) *box2d.B2Body {
	def := box2d.MakeB2BodyDef()
	def.Type, def.Position = kind, box2d.MakeB2Vec2(at[0], at[1])
	body := y.world.CreateBody(&def)
	body.CreateFixture(shape, density).SetFriction(0.6)
	return body
}

func (y *yard) addPiece(at mgl64.Vec2, shape box2d.B2ShapeInterface, density float64) *box2d.B2Body {
	body := y.addBody(box2d.B2BodyType.B2_dynamicBody, at, shape, density)
	y.pieces = append(y.pieces, piece{body, entities.Track(poseOf(body), entities.BlendPose)})
	return body
}

// build sets up a pyramid of crates, and a wrecking ball on a joint.
func (y *yard) build() {
	y.world, y.pieces = box2d.MakeB2World(box2d.MakeB2Vec2(0, 10)), nil
	slab, crate, disc := box2d.MakeB2PolygonShape(), box2d.MakeB2PolygonShape(), box2d.MakeB2CircleShape()
	slab.SetAsBox(40, 1)
	crate.SetAsBox(0.5, 0.5)
	disc.SetRadius(ballRadius)

	ground := y.addBody(box2d.B2BodyType.B2_staticBody, mgl64.Vec2{0, 1}, &slab, 0)
	hinge := box2d.MakeB2RevoluteJointDef()
	hinge.Initialize(ground, y.addPiece(hook.Add(mgl64.Vec2{-8, -1}), &disc, 12), box2d.MakeB2Vec2(hook[0], hook[1]))
	y.world.CreateJoint(&hinge)
	for row := range rows {
		for column := range rows - row {
			y.addPiece(mgl64.Vec2{1.1 * (float64(column) + float64(row)/2), -0.51 - 1.02*float64(row)}, &crate, 1)
		}
	}
}

func (y *yard) step(s loop.Step) {
	if s.Tick%roundSteps == 0 {
		y.build()
	}
	y.world.Step(s.Delta.Seconds(), velocityIterations, positionIterations)
	for i := range y.pieces {
		y.pieces[i].pose.Set(s, poseOf(y.pieces[i].body))
	}
}

func (y *yard) draw(win *gfx.Window, f loop.Frame) {
	if f.Input.Held(input.KeySpace) {
		f.Alpha = 1
	}
	win.SetCamera(mgl64.Vec2{1, -5.6}, pixelsPerMetre)
	win.Rect(mgl64.Vec2{0, 1}, mgl64.Vec2{80, 2}, 0, gfx.RGB(0x1f2947))
	for i := 1; i < len(y.pieces); i++ {
		pose, wood := y.pieces[i].pose.At(f), woods[i%len(woods)]
		win.RoundRect(pose.Position, mgl64.Vec2{1, 1}, pose.Angle, 0.08, wood)
		win.Rect(pose.Position, mgl64.Vec2{0.74, 0.74}, pose.Angle, gfx.RGB(0x5c3317).Fade(0.35))
		win.Rect(pose.Position, mgl64.Vec2{1.1, 0.13}, pose.Angle+mgl64.DegToRad(45), wood)
	}
	ball := y.pieces[0].pose.At(f).Position
	win.Line(hook, ball, 0.08, steel)
	win.Circle(hook, 0.2, steel)
	win.Circle(ball, ballRadius, gfx.RGB(0x6ea8ff))
	win.ResetCamera()
	win.Text("Box2D at 30 steps a second, interpolated. Hold Space to see the steps.", mgl64.Vec2{28, 40}, 18, steel)
}

func run() error {
	win, err := gfx.Open(gfx.Options{Title: "Crates"})
	if err != nil {
		return err
	}
	defer win.Close()
	var y yard
	y.build()
	l, err := loop.New(win, loop.Game{FixedUpdate: y.step, Draw: func(f loop.Frame) { y.draw(win, f) }}, loop.Options{Rate: stepRate})
	if err != nil {
		return err
	}
	return l.Run(context.Background())
}

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}
