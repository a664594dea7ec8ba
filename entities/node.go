package entities

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/loop"
)

// Pose is a position and an angle.
type Pose struct {
	Position mgl64.Vec2
	Angle    float64
}

// Anchor is what a [Node] can hang from and a [Camera] can lock to: a [Body] or a *[Node].
type Anchor interface {
	// Pose is the pose in the world after the last step.
	Pose() Pose
	// At is the pose in the world to draw in a frame.
	At(loop.Frame) Pose
}

// Node is a pose that the game moves itself, relative to a parent. It interpolates in
// its parent's space, so the child of a turning parent keeps to its circle.
type Node struct {
	parent Anchor
	local  Tracked[Pose]
}

// NewNode makes a node. A nil parent is the world.
func NewNode(parent Anchor, local Pose) *Node {
	return &Node{parent, Track(local, BlendPose)}
}

// Local returns the current pose relative to the parent.
func (n *Node) Local() Pose { return n.local.Get() }

// Set changes the pose relative to the parent in a step. The angle interpolates the short way.
func (n *Node) Set(s loop.Step, local Pose) { n.local.Set(s, local) }

// Teleport is Set with no motion in between.
func (n *Node) Teleport(local Pose) { n.local.Teleport(local) }

// Pose implements [Anchor].
func (n *Node) Pose() Pose {
	if n.parent == nil {
		return n.local.Get()
	}
	return n.parent.Pose().carry(n.local.Get())
}

// At implements [Anchor].
func (n *Node) At(f loop.Frame) Pose {
	if n.parent == nil {
		return n.local.At(f)
	}
	return n.parent.At(f).carry(n.local.At(f))
}

func (p Pose) carry(child Pose) Pose {
	sin, cos := Sincos(p.Angle)
	at := geom.From(p.Position).Plus(child.Position[0], geom.V(cos, sin)).Plus(child.Position[1], geom.V(-sin, cos))
	return Pose{at.Public(), p.Angle + child.Angle}
}
