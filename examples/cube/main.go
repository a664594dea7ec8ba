// Cube mixes raw GL with gfx: a cube turns in 10 steps a second, and is drawn
// with an interpolated quaternion. Hold Space to see the steps.
package main

import (
	"context"
	"embed"
	"log"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities"
	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/loop"
	"github.com/evenstep/evenstep/loop/input"
)

//go:embed cube.vert cube.frag
var files embed.FS

func run() error {
	win, err := gfx.Open(gfx.Options{Title: "Cube", Depth: true})
	if err != nil {
		return err
	}
	defer win.Close()
	shader, err := win.NewShader(files, "cube.vert", "cube.frag")
	if err != nil {
		return err
	}
	cameraAt, turnAt := shader.Uniform("camera"), shader.Uniform("turn")
	camera := mgl32.Perspective(mgl32.DegToRad(35), 16.0/9, 1, 20).Mul4(mgl32.Translate3D(0, 0, -7))
	var turn mgl32.Mat4
	var empty uint32
	gl.GenVertexArrays(1, &empty)

	rotation := entities.Track(mgl64.QuatRotate(0.6, mgl64.Vec3{1, 0, 0}), entities.BlendQuat)
	l, err := loop.New(win, loop.Game{
		FixedUpdate: func(s loop.Step) {
			by := mgl64.QuatRotate(1.1*s.Delta.Seconds(), mgl64.Vec3{0.3, 1, 0.2}.Normalize())
			rotation.Set(s, by.Mul(rotation.Get()).Normalize())
		},
		Draw: func(f loop.Frame) {
			shown := rotation.At(f)
			if f.Input.Held(input.KeySpace) {
				shown = rotation.Get()
			}
			for i, v := range shown.Mat4() {
				turn[i] = float32(v)
			}
			win.Raw(func() {
				gl.Enable(gl.DEPTH_TEST)
				shader.Use()
				gl.UniformMatrix4fv(cameraAt, 1, false, &camera[0])
				gl.UniformMatrix4fv(turnAt, 1, false, &turn[0])
				gl.BindVertexArray(empty)
				gl.DrawArrays(gl.TRIANGLES, 0, 36)
			})
			win.Text("10 steps a second. Hold Space to stop interpolating.", mgl64.Vec2{28, 40}, 18, gfx.RGB(0x8793b2))
		},
	}, loop.Options{Rate: 10})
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
