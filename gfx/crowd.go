package gfx

import (
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/gfx/internal/opengl"
	"github.com/evenstep/evenstep/shaders"
)

// pointReach is the largest radius, in pixels, that is drawn as a point sprite.
// The viewport is grown by as much, as some drivers drop a point whose centre is outside it.
const pointReach = 31

// pointsPerFlush lets a driver start on the first balls while it sets up the next.
const pointsPerFlush = 1 << 14

// Crowd draws very many circles of one colour in one call, as point sprites or instanced quads,
// and interpolates their positions on the GPU.
type Crowd struct {
	screen        *Canvas // its window's canvas; nil once it is deleted
	array, buffer uint32
	count         int
	largest       float64
}

// crowdBall is the input of shaders/crowd.vert.
type crowdBall struct {
	motion [4]float32
	radius float32
}

type crowdProgram struct {
	name                                                     uint32
	alpha, view, rotation, topDown, projection, quads, color int32
	matrix                                                   mgl32.Mat4
	pointSizes                                               [2]float32
}

// NewCrowd makes an empty crowd.
func (w *Window) NewCrowd() (*Crowd, error) {
	if err := w.check(); err != nil {
		return nil, err
	}
	if p := &w.renderer.crowds; p.name == 0 {
		name, err := link(shaders.Files, "crowd.vert", "crowd.frag")
		if err != nil {
			return nil, err
		}
		at := func(uniform string) int32 { return opengl.Uniform(name, uniform) }
		*p = crowdProgram{
			name: name, alpha: at("alpha"), view: at("view"), rotation: at("turn"), topDown: at("topDown"),
			projection: at("projection"), quads: at("quads"), color: at("color"),
		}
		gl.GetFloatv(gl.POINT_SIZE_RANGE, &p.pointSizes[0])
	}
	c := &Crowd{screen: &w.Canvas}
	c.array, c.buffer = opengl.NewVertexArray()
	var b crowdBall
	opengl.Attribute(0, 4, gl.FLOAT, unsafe.Sizeof(b), unsafe.Offsetof(b.motion))
	opengl.Attribute(1, 1, gl.FLOAT, unsafe.Sizeof(b), unsafe.Offsetof(b.radius))
	return c, nil
}

// Load replaces the balls with as many as the shortest slice holds. It takes what
// entities.World.Balls returns, and is needed only in a frame that ran a step.
func (c *Crowd) Load(previous, current []mgl64.Vec2, radii []float64) {
	if !c.usable() {
		return
	}
	c.count, c.largest = min(len(previous), len(current), len(radii)), 0
	size := c.count * int(unsafe.Sizeof(crowdBall{}))
	if size == 0 {
		return
	}
	gl.BindBuffer(gl.ARRAY_BUFFER, c.buffer)
	gl.BufferData(gl.ARRAY_BUFFER, size, nil, gl.STREAM_DRAW)
	memory := gl.MapBufferRange(gl.ARRAY_BUFFER, 0, size, gl.MAP_WRITE_BIT|gl.MAP_INVALIDATE_BUFFER_BIT)
	if memory == nil {
		c.count = 0
		return
	}
	balls := unsafe.Slice((*crowdBall)(memory), c.count)
	for i := range balls {
		from, to := &previous[i], &current[i]
		balls[i] = crowdBall{[4]float32{float32(from[0]), float32(from[1]), float32(to[0]), float32(to[1])}, float32(radii[i])}
		c.largest = max(c.largest, radii[i])
	}
	gl.UnmapBuffer(gl.ARRAY_BUFFER)
}

// Delete frees the crowd before the window closes. Its methods then do nothing.
func (c *Crowd) Delete() {
	if c.usable() {
		opengl.Delete(gl.DeleteVertexArrays, c.array)
		opengl.Delete(gl.DeleteBuffers, c.buffer)
		*c = Crowd{}
	}
}

func (c *Crowd) usable() bool { return c != nil && c.screen != nil && c.screen.renderer.usable() }

// Draw draws each ball in the window, at previous + (current - previous) x alpha.
// alpha is the interpolation factor, loop.Frame.Alpha, and not an opacity.
func (c *Crowd) Draw(alpha float64, color Color) {
	if c != nil {
		c.DrawOn(c.screen, alpha, color)
	}
}

// DrawOn is Draw for any canvas of the crowd's window.
func (c *Crowd) DrawOn(canvas *Canvas, alpha float64, color Color) {
	if !c.usable() || canvas == nil || canvas.renderer != c.screen.renderer || !canvas.ready() {
		return
	}
	p, view := &canvas.renderer.crowds, canvas.view
	width, height := float32(canvas.state.Size.X), float32(canvas.state.Size.Y)
	reach := float32(c.largest*view.scale) + 0.5
	quads := uint32(0)
	if reach > pointReach || 2*reach > p.pointSizes[1] {
		quads = 1
	}

	gl.UseProgram(p.name)
	p.matrix = mgl32.Ortho2D(-pointReach, width+pointReach, -pointReach, height+pointReach)
	gl.Viewport(-pointReach, -pointReach, int32(width)+2*pointReach, int32(height)+2*pointReach)
	gl.UniformMatrix4fv(p.projection, 1, false, &p.matrix[0])
	top, topDown := float32(view.translation[1])-height, uint32(0)
	if canvas.state.TopDown() {
		top, topDown = float32(view.translation[1]), 1
	}
	gl.Uniform3f(p.view, float32(view.translation[0]), top, float32(view.scale))
	gl.Uniform2f(p.rotation, float32(view.rotation.cos-1), float32(view.rotation.sin))
	gl.Uniform1ui(p.topDown, topDown)
	gl.Uniform1f(p.alpha, float32(alpha))
	gl.Uniform1ui(p.quads, quads)
	color = color.premultiplied()
	gl.Uniform4f(p.color, color.R, color.G, color.B, color.A)

	gl.BindVertexArray(c.array)
	gl.VertexAttribDivisor(0, quads)
	gl.VertexAttribDivisor(1, quads)
	if quads == 1 {
		gl.DrawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, int32(c.count))
	} else {
		for first := 0; first < c.count; first += pointsPerFlush {
			if first > 0 {
				canvas.renderer.driver.FlushMidFrame()
			}
			gl.DrawArrays(gl.POINTS, int32(first), int32(min(c.count-first, pointsPerFlush)))
		}
	}
}
