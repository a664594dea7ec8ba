package entities

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities/internal/geom"
)

const (
	// sunk is the overlap, in units, past which a shape is inside another, not against it.
	sunk = 1e-4
	// wallDepth is half the thickness of a world's walls. Collision is continuous, so any would do.
	wallDepth = 1024
)

// Box describes an axis-aligned wall or platform to add. Nothing pushes it: it
// moves at its velocity, through walls and other boxes.
type Box struct {
	Position, Size mgl64.Vec2 // Position is the centre
	Velocity       mgl64.Vec2
	// OneWay makes it stop only what comes from above.
	OneWay bool
	// Sensor makes it stop nothing, and report a contact with each ball or character that it overlaps.
	Sensor bool
}

// box is a Box, a Character or one of the world's walls.
type box struct {
	previous, position, half geom.Vec
	velocity                 geom.Vec
	travel                   geom.Vec // the mean velocity in the last step
	slot                     int32

	oneWay, sensor, character, grounded bool
}

// AddBox adds a wall, platform or sensor.
func (w *World) AddBox(b Box) Body {
	return w.addBox(b.Position, b.Size, b.Velocity, box{oneWay: b.OneWay, sensor: b.Sensor})
}

func (w *World) addBox(position, size, velocity mgl64.Vec2, b box) Body {
	if !w.acceptMotion(position, velocity) || !w.accept("a size", minSize, limit, size[:]...) {
		return Body{}
	}
	body := w.newBody(len(w.boxes), false)
	b.half, b.velocity, b.slot = geom.From(size).Scale(0.5), geom.From(velocity), body.slot
	w.placeBox(&b, geom.From(position))
	w.boxes = append(w.boxes, b)
	return body
}

func (w *World) placeBox(b *box, at geom.Vec) {
	if b.character {
		at = w.confine(at, b.half)
	}
	b.previous, b.position, b.travel, b.grounded = at, at, geom.Vec{}, false
}

func (w *World) enclose(size geom.Vec) {
	middle := size.Scale(0.5)
	upright, level := geom.V(wallDepth, middle.Y+wallDepth), geom.V(middle.X+wallDepth, wallDepth)
	for i, wall := range [][2]geom.Vec{
		{geom.V(-wallDepth, middle.Y), upright}, {geom.V(size.X+wallDepth, middle.Y), upright},
		{geom.V(middle.X, -wallDepth), level}, {geom.V(middle.X, size.Y+wallDepth), level},
	} {
		w.boxes = append(w.boxes, box{previous: wall[0], position: wall[0], half: wall[1], slot: int32(-1 - i)})
	}
	w.size, w.walls = size, len(w.boxes)
}

// confine returns the nearest place inside the walls for a shape of a half size.
func (w *World) confine(at, half geom.Vec) geom.Vec {
	if w.walls == 0 {
		return at
	}
	return geom.V(geom.Clamp(at.X, half.X, w.size.X-half.X), geom.Clamp(at.Y, half.Y, w.size.Y-half.Y))
}

// moveBoxes moves platforms, then the characters that they push and carry.
func (w *World) moveBoxes() {
	boxes := w.boxes[w.walls:]
	for i := range boxes {
		b := &boxes[i]
		if b.previous = b.position; !b.character {
			b.position, b.travel = b.position.Plus(w.dt, b.velocity), b.velocity
		}
	}
	for i := range boxes {
		if boxes[i].character {
			w.walk(&boxes[i])
		}
	}
	for i := range boxes {
		if boxes[i].character && w.OnContact != nil {
			w.reportOverlaps(&boxes[i])
		}
	}
}

// at returns the centre at a time within the last step.
func (b *box) at(t float64) geom.Vec { return b.previous.Plus(t, b.travel) }

// near reports whether the box, in the last step, came within reach of a point.
func (b *box) near(point, reach geom.Vec) bool {
	return point.Sub(b.previous).Within(b.half.Add(reach).Add(b.position.Sub(b.previous).Abs()).Grown(sunk))
}

func nearAny(boxes []box, point, reach geom.Vec) bool {
	for i := range boxes {
		if boxes[i].near(point, reach) {
			return true
		}
	}
	return false
}

// stops reports whether the side of the box that faces along normal is solid.
func (b *box) stops(normal geom.Vec) bool { return !b.sensor && (!b.oneWay || normal.Y < -0.7) }
