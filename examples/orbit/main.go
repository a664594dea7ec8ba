// Orbit has physics of its own, at only 8 steps a second, and a moon that is the
// child of a planet. The wheel zooms, and Space locks the camera to the planet.
package main

import (
	"context"
	"log"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities"
	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/loop"
	"github.com/evenstep/evenstep/loop/input"
)

const (
	pull        = 9e6 // the sun's mass times the gravitational constant
	moonPath    = 64
	zoomNotches = 5 // a notch of the wheel zooms by a fifth
)

type system struct {
	velocity     mgl64.Vec2
	planet, moon *entities.Node
	glow         entities.Tracked[gfx.Color]
	camera       *entities.Camera
	locked       bool
}

// step keeps to entities' arithmetic, which is the same on every CPU. Drawing may use any.
func (o *system) step(s loop.Step) {
	dt, pose := s.Delta.Seconds(), o.planet.Local()
	distance := entities.Length(pose.Position)
	o.velocity = entities.AddScaled(o.velocity, pose.Position, -pull*dt/(distance*distance*distance))
	// Turning the planet swings its moon round. Interpolated in the planet's local space, the moon keeps to its ring.
	o.planet.Set(s, entities.Pose{Position: entities.AddScaled(pose.Position, o.velocity, dt), Angle: pose.Angle + float64(4*dt)})
	o.glow.Set(s, entities.BlendColor(gfx.RGB(0xff7a85), gfx.RGB(0x6ea8ff), mgl64.Clamp((distance-190)/120, 0, 1)))

	notches := s.Input.Axis(input.Wheel)
	zoom := o.camera.Zoom() * (zoomNotches + max(notches, 0)) / (zoomNotches - min(notches, 0))
	o.camera.SetZoom(s, mgl64.Clamp(zoom, 0.3, 5))
	o.locked = o.locked != s.Input.Pressed(input.KeySpace)
	if o.locked {
		o.camera.Lock(o.planet)
	} else {
		o.camera.Follow(s, mgl64.Vec2{}, 400*time.Millisecond)
	}
}

func (o *system) draw(win *gfx.Window, f loop.Frame) {
	win.SetCamera(o.camera.At(f))
	for i := range 160 {
		sin, cos := math.Sincos(2.4 * float64(i))
		win.Circle(mgl64.Vec2{cos, sin}.Mul(60*math.Sqrt(float64(i+3))), 1+float64(i%3)/2, gfx.White.Fade(0.3))
	}
	for halo := 3.0; halo >= 0; halo-- {
		win.Circle(mgl64.Vec2{}, 52+10*halo, gfx.RGB(0xffc45c).Fade(math.Pow(0.22, halo)+0.02))
	}
	planet := o.planet.At(f).Position
	win.Ring(planet, moonPath+1, 2, gfx.White.Fade(0.15))
	win.Circle(planet, 22, o.glow.At(f))
	win.Circle(o.moon.At(f).Position, 8, gfx.White)
	win.ResetCamera()
	win.Text("8 steps a second. The wheel zooms; Space locks the camera to the planet.", mgl64.Vec2{28, 40}, 18, gfx.RGB(0x8793b2))
}

func run() error {
	win, err := gfx.Open(gfx.Options{Title: "Orbit"})
	if err != nil {
		return err
	}
	defer win.Close()

	o := &system{
		velocity: mgl64.Vec2{0, 150},
		planet:   entities.NewNode(nil, entities.Pose{Position: mgl64.Vec2{310, 0}}),
		glow:     entities.Track(gfx.RGB(0x6ea8ff), entities.BlendColor),
		camera:   entities.NewCamera(win.Size()),
	}
	o.moon = entities.NewNode(o.planet, entities.Pose{Position: mgl64.Vec2{moonPath, 0}})
	o.camera.Teleport(mgl64.Vec2{})

	l, err := loop.New(win, loop.Game{FixedUpdate: o.step, Draw: func(f loop.Frame) { o.draw(win, f) }}, loop.Options{Rate: 8})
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
