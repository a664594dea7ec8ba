package entities

import (
	"iter"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities/internal/geom"
)

// Body is a handle to a ball, box or character. Handles can be compared and used
// as map keys. One whose body was removed never means another: it reads as zero and
// ignores changes, as the zero Body does.
type Body struct {
	world  *World
	serial uint64
	slot   int32
}

// slot is where a handle finds its body, which moves as others are removed.
type slot struct {
	serial uint64 // 0 when free
	index  int32
	isBall bool
}

func (w *World) newBody(index int, isBall bool) Body {
	w.lastSerial++
	at := int32(len(w.slots))
	if last := len(w.free) - 1; last >= 0 {
		at, w.free = w.free[last], w.free[:last]
	} else {
		w.slots = append(w.slots, slot{})
	}
	w.slots[at] = slot{w.lastSerial, int32(index), isBall}
	return w.body(at)
}

// body returns the zero Body for a wall, which has a negative slot.
func (w *World) body(at int32) Body {
	if at < 0 {
		return Body{}
	}
	return Body{w, w.slots[at].serial, at}
}

// Bodies yields every body.
func (w *World) Bodies() iter.Seq[Body] {
	return func(yield func(Body) bool) {
		for at := 0; at < len(w.slots); at++ {
			if w.slots[at].serial != 0 && !yield(w.body(int32(at))) {
				return
			}
		}
	}
}

// Alive reports whether the body is in its world.
func (b Body) Alive() bool {
	return b.world != nil && int(b.slot) < len(b.world.slots) && b.world.slots[b.slot].serial == b.serial
}

// find returns a ball's index, or else -1 and a box, which is nil for a stale handle.
func (b Body) find() (int, *box) {
	if !b.Alive() {
		return -1, nil
	}
	s := b.world.slots[b.slot]
	if s.isBall {
		return int(s.index), nil
	}
	return -1, &b.world.boxes[s.index]
}

// Remove takes the body out of its world.
func (b Body) Remove() {
	if !b.Alive() {
		return
	}
	w, s := b.world, b.world.slots[b.slot]
	var moved int32
	if s.isBall {
		moved = w.balls.remove(int(s.index))
	} else {
		moved = w.boxes[len(w.boxes)-1].slot
		w.boxes = swapRemove(w.boxes, int(s.index))
	}
	w.slots[moved].index = s.index
	w.slots[b.slot] = slot{}
	w.free = append(w.free, b.slot)
}

func swapRemove[T any](list []T, i int) []T {
	list[i] = list[len(list)-1]
	return list[:len(list)-1]
}

// Pose returns the centre and angle after the last step. Draw with [Body.At] instead.
func (b Body) Pose() Pose {
	switch i, box := b.find(); {
	case i >= 0:
		return Pose{b.world.balls.position[i], b.world.balls.turning[i].angle}
	case box != nil:
		return Pose{Position: box.position.Public()}
	}
	return Pose{}
}

// Position returns the centre after the last step.
func (b Body) Position() mgl64.Vec2 { return b.Pose().Position }

// Size returns the body's width and height.
func (b Body) Size() mgl64.Vec2 {
	switch i, box := b.find(); {
	case i >= 0:
		return geom.V(2, 2).Scale(b.world.balls.radius[i]).Public()
	case box != nil:
		return box.half.Scale(2).Public()
	}
	return mgl64.Vec2{}
}

// Velocity is in units a second. A character's leaves out the platform that carries it.
func (b Body) Velocity() mgl64.Vec2 {
	switch i, box := b.find(); {
	case i >= 0:
		return b.world.velocity(&b.world.balls.core[i]).Public()
	case box != nil:
		return box.velocity.Public()
	}
	return mgl64.Vec2{}
}

// SetVelocity sets the velocity for the next step.
func (b Body) SetVelocity(velocity mgl64.Vec2) {
	if !b.Alive() || !b.world.accept("a velocity", -limit, limit, velocity[:]...) {
		return
	}
	if i, box := b.find(); box != nil {
		box.velocity = geom.From(velocity)
	} else {
		core := &b.world.balls.core[i]
		core.velocity, core.flags = geom.From(velocity), core.flags&^(resting|supported)
	}
}

// Teleport moves the body with no motion in between, so that it draws no streak.
// Call it before [World.Step], and the body does not pause either.
func (b Body) Teleport(to mgl64.Vec2) {
	if !b.Alive() || !b.world.accept("a position", -limit, limit, to[:]...) {
		return
	}
	w := b.world
	if i, box := b.find(); box != nil {
		w.placeBox(box, geom.From(to))
	} else {
		w.placeBall(i, geom.From(to))
	}
}

// OnGround reports whether a character stood, or a ball rested, on something in the last step.
func (b Body) OnGround() bool {
	i, box := b.find()
	return i >= 0 && b.world.balls.core[i].flags&resting != 0 || box != nil && box.grounded
}
