package gfx

import (
	"image"
	"image/color"
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"
)

// Glow draws a light that is brightest at its centre and gone at its radius. It suits the blend mode [Add].
func (c *Canvas) Glow(centre mgl64.Vec2, radius float64, color Color) {
	if c.renderer != nil && radius > 0 {
		c.sprite(c.renderer.glow, &Sprite{Position: centre, Size: mgl64.Vec2{2 * radius, 2 * radius}, Tint: color.Fade(1)})
	}
}

func glowImage() image.Image {
	const radius = 32
	img := image.NewAlpha(image.Rect(-radius, -radius, radius, radius))
	for y := -radius; y < radius; y++ {
		for x := -radius; x < radius; x++ {
			within := max(1-math.Hypot(float64(x)+0.5, float64(y)+0.5)/(radius-0.5), 0)
			img.SetAlpha(x, y, color.Alpha{uint8(255*within*within + 0.5)})
		}
	}
	return img
}

// Particle is a spark or a puff. It is purely visual: no step may read it.
type Particle struct {
	Position, Velocity, Acceleration mgl64.Vec2
	// Drag slows it, to 37% of its speed in 1 / Drag seconds.
	Drag float64
	// Life is its lifetime, over which it fades out.
	Life   time.Duration
	Radius float64
	Color  Color

	age time.Duration
}

// Particles holds particles until they fade out. Each one's place follows from its age, so it takes
// the same path at any frame rate. The zero value is empty and ready.
type Particles struct{ live []Particle }

// Add starts a particle.
func (p *Particles) Add(particle Particle) { p.live = append(p.live, particle) }

// Advance ages the particles. Call it in Update with the frame's Delta.
func (p *Particles) Advance(delta time.Duration) {
	for i := range p.live {
		p.live[i].age += delta
	}
	p.live = slices.DeleteFunc(p.live, func(particle Particle) bool { return particle.age >= particle.Life })
}

// All yields each particle as it now is: moved, slowed and faded. Range over it to draw them your own way.
func (p *Particles) All(yield func(Particle) bool) {
	for _, particle := range p.live {
		if particle.age < particle.Life && !yield(particle.now()) {
			return
		}
	}
}

// Particles draws each particle as a [Canvas.Glow].
func (c *Canvas) Particles(p *Particles) {
	if p == nil {
		return
	}
	for particle := range p.All {
		c.Glow(particle.Position, particle.Radius, particle.Color)
	}
}

// now solves velocity' = Acceleration - Drag x velocity.
func (p Particle) now() Particle {
	t := p.age.Seconds()
	fromVelocity, fromAcceleration := t, t*t/2 // the distance moved for each unit of initial velocity, and of acceleration
	if p.Drag > 0 {
		fromVelocity = -math.Expm1(-p.Drag*t) / p.Drag
		fromAcceleration = (t - fromVelocity) / p.Drag
	}
	p.Position = p.Position.Add(p.Velocity.Mul(fromVelocity)).Add(p.Acceleration.Mul(fromAcceleration))
	p.Velocity = p.Velocity.Mul(1 - max(p.Drag, 0)*fromVelocity).Add(p.Acceleration.Mul(fromVelocity))
	p.Color = p.Color.Fade(1 - t/p.Life.Seconds())
	p.Life, p.age = p.Life-p.age, 0
	return p
}
