package entities

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/solid"
)

// Size returns the body's width and height. A capsule's are its whole length and its thickness.
func (b Body) Size() mgl64.Vec2 {
	switch i, s := b.find(); {
	case i >= 0:
		return geom.V(2, 2).Scale(b.balls().Radius[i]).Public()
	case s != nil:
		return s.Shape.Half.Grown(s.Shape.Radius).Scale(2).Add(geom.Vec{X: s.Arm.To.Sub(s.Arm.From).Length()}).Public()
	}
	return mgl64.Vec2{}
}

// SetSize changes what [Body.Size] returns, as for crouching. The body keeps its handle, mass, velocity and
// contacts. A character keeps its feet where they are, a ball stays against the solid that it rests on,
// and a box or capsule keeps its middle. A ball's width and height must be equal.
//
// It reports whether the body now has that size. A character or a ball that has no room to grow, as
// under a low ceiling, stays as it was. Nothing stops a box or capsule: it pushes out what it grows into.
func (b Body) SetSize(size mgl64.Vec2) bool {
	if !b.Alive() || size == b.Size() {
		return b.Alive()
	}
	w, half := b.world, geom.From(size).Scale(0.5)
	i, s := b.find()
	switch {
	case s == nil:
		return w.accept("a ball's width", 2*geom.MinSize, limit, size[0]) && w.accept("a ball's height", size[0], size[0], size[1]) &&
			w.store.ResizeBall(i, half.X)
	case s.Kind == solid.Capsule:
		return w.resizeCapsule(s, size[0], size[1])
	case !w.accept("a size", geom.MinSize, limit, size[:]...):
		return false
	case s.Kind == solid.Character:
		return w.resizeCharacter(s, half)
	}
	w.store.Reshape(s, geom.Shape{Half: half}, s.Position)
	return true
}

func (w *World) resizeCapsule(s *solid.Solid, length, thickness float64) bool {
	if !w.accept("a capsule's length", 2*geom.MinSize, limit, length) || !w.accept("a capsule's thickness", 0, length, thickness) {
		return false
	}
	middle, axis := geom.Lerp(s.Arm.From, s.Arm.To, 0.5), cmp.Or(s.Arm.To.Sub(s.Arm.From).Unit(), geom.Vec{X: 1})
	arm := axis.Scale((length - thickness) / 2)
	shape := geom.Shape{From: middle.Sub(arm), To: middle.Add(arm), Radius: thickness / 2}
	if !w.accept("a capsule's end", -limit, limit, shape.From.X, shape.From.Y, shape.To.X, shape.To.Y) {
		return false
	}
	w.store.Reshape(s, shape, s.Position)
	return true
}

func (w *World) resizeCharacter(s *solid.Solid, half geom.Vec) bool {
	solids := &w.store.Solids
	to := w.stages.characters.Resized(solids, s, half)
	grows := half.X > s.Shape.Half.X || half.Y > s.Shape.Half.Y
	if grows && !solids.Fits(&solid.Mover{Half: half, Filter: s.Filter}, to, solids.Delta) {
		return false
	}
	w.store.Reshape(s, geom.Shape{Half: half}, to)
	return true
}
