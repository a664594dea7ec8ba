// Package polygon cuts an outline into triangles and a soft rim.
package polygon

import "github.com/go-gl/mathgl/mgl64"

const (
	// maxMitre is the furthest, in pixels, that the rim of a sharp corner reaches.
	maxMitre = 2
	// samePoint is the distance, in pixels, under which two corners are one.
	samePoint = 1e-6
)

// Polygon is an outline in pixels. Its memory is reused from one outline to the next.
type Polygon struct {
	// Inner and Outer are the corners, moved half a pixel in and out.
	Inner, Outer []mgl64.Vec2
	// Triangles are indices of corners.
	Triangles [][3]int

	corners        []mgl64.Vec2
	previous, next []int // the corners that are not yet cut off
	turn           float64
}

// Start begins a new outline.
func (p *Polygon) Start() { p.corners = p.corners[:0] }

// Add adds a corner.
func (p *Polygon) Add(corner mgl64.Vec2) {
	if n := len(p.corners); n == 0 || corner.Sub(p.corners[n-1]).Len() > samePoint {
		p.corners = append(p.corners, corner)
	}
}

// Finish fills in the exported fields. They are empty if the outline has no area.
func (p *Polygon) Finish() {
	p.Inner, p.Outer, p.Triangles = p.Inner[:0], p.Outer[:0], p.Triangles[:0]
	if n := len(p.corners); n > 1 && p.corners[0].Sub(p.corners[n-1]).Len() <= samePoint {
		p.corners = p.corners[:n-1]
	}
	area := 0.0
	for i := 2; i < len(p.corners); i++ {
		area += cross(p.corners[0], p.corners[i-1], p.corners[i])
	}
	switch {
	case area > 0:
		p.turn = 1
	case area < 0:
		p.turn = -1
	default:
		return
	}
	p.offset()
	p.clipEars()
}

func cross(a, b, c mgl64.Vec2) float64 { return (b[0]-a[0])*(c[1]-a[1]) - (b[1]-a[1])*(c[0]-a[0]) }

func (p *Polygon) offset() {
	n := len(p.corners)
	normal := func(from int) mgl64.Vec2 {
		along := p.corners[(from+1)%n].Sub(p.corners[from]).Normalize()
		return mgl64.Vec2{along[1], -along[0]}.Mul(p.turn)
	}
	before := normal(n - 1)
	for i, corner := range p.corners {
		after := normal(i)
		// The mitre is half a pixel from both edges.
		mean := before.Add(after).Mul(0.5)
		length := max(mean.Len(), samePoint)
		mitre := mean.Mul(min(0.5/length, maxMitre) / length)
		p.Inner, p.Outer = append(p.Inner, corner.Sub(mitre)), append(p.Outer, corner.Add(mitre))
		before = after
	}
}

// clipEars cuts off one corner after another. An outline that crosses itself runs out of ears, and then any corner goes.
func (p *Polygon) clipEars() {
	n := len(p.corners)
	p.previous, p.next = p.previous[:0], p.next[:0]
	for i := range n {
		p.previous, p.next = append(p.previous, (i+n-1)%n), append(p.next, (i+1)%n)
	}
	for at, tried := 0, 0; n > 2; {
		before, after := p.previous[at], p.next[at]
		if tried < n && !p.isEar(before, at, after) {
			at, tried = after, tried+1
			continue
		}
		p.Triangles = append(p.Triangles, [3]int{before, at, after})
		p.next[before], p.previous[after] = after, before
		if tried < n {
			tried = 0
		}
		at, n = p.next[after], n-1
	}
}

func (p *Polygon) isEar(before, at, after int) bool {
	a, b, c := p.corners[before], p.corners[at], p.corners[after]
	if p.turn*cross(a, b, c) <= 0 {
		return false
	}
	for i := p.next[after]; i != before; i = p.next[i] {
		other := p.corners[i]
		if p.turn*cross(c, a, other) >= 0 && p.turn*cross(a, b, other) >= 0 && p.turn*cross(b, c, other) >= 0 && other != a && other != b && other != c {
			return false
		}
	}
	return true
}
