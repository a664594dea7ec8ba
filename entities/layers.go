package entities

import (
	"cmp"

	"github.com/evenstep/evenstep/entities/internal/solid"
)

// Layers is a set of up to 32 collision layers, a bit each. A body is on those of its Layer, and meets
// those of its Mask. Two bodies collide, or sense each other, only if each meets the other.
//
//	const (
//		Level entities.Layers = 1 << iota // the same as DefaultLayer
//		Player
//		Shots
//	)
//
// Wherever one is given, a Layer of 0 is DefaultLayer and a mask of 0 is AllLayers.
// To meet nothing, give a mask of a layer that nothing is on.
type Layers uint32

// The layers that a body has unless it is given others.
const (
	DefaultLayer Layers = 1
	AllLayers    Layers = 1<<32 - 1
)

func filterOf(layer, mask Layers) solid.Filter {
	return solid.Filter{Layer: uint32(cmp.Or(layer, DefaultLayer)), Mask: uint32(cmp.Or(mask, AllLayers))}
}

// Layers returns the layers that the body is on, and those that it meets.
func (b Body) Layers() (layer, mask Layers) {
	if !b.Alive() {
		return 0, 0
	}
	filter := b.slot().Filter
	return Layers(filter.Layer), Layers(filter.Mask)
}

// SetLayers changes them, as to drop through a platform.
func (b Body) SetLayers(layer, mask Layers) {
	if filter := filterOf(layer, mask); b.Alive() && b.slot().Filter != filter {
		b.world.store.SetFilter(b.ref.Slot, filter)
	}
}
