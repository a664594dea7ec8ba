// Package scene holds the simulation of the app's scenes. It needs no display: the
// window, trace, bench and the tests all run these.
package scene

import (
	"fmt"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities"
	"github.com/evenstep/evenstep/loop"
)

// Size is that of every scene, in world units.
var Size = mgl64.Vec2{1280, 720}

const (
	gravity = 900 // units a second squared
	// MaxSpeed is the largest --speed: at one step a second, a ball stays within its limit of collisions a step.
	MaxSpeed = 1_000_000
)

// Scene is one demonstration.
type Scene interface {
	// Step advances the simulation by one fixed timestep.
	Step(loop.Step)
	// Update runs once a frame. It changes nothing that Step or Hash reads.
	Update(loop.Frame, entities.Interpolation)
	// Lead returns where the scene's main body is drawn, which is the position in the frame log.
	Lead(loop.Frame) mgl64.Vec2
	Hash() uint64
}

// Kind is an entry in the list of scenes.
type Kind struct {
	Name, Summary   string
	Caption         string // what to try; it must hold on a 60 Hz monitor at 60 steps a second
	Speed, MaxSpeed float64
	make            func(Settings) Scene
}

// Kinds lists the scenes. The first is the default.
var Kinds = []Kind{
	{
		"bounce", "Fixed steps, interpolated",
		"Physics runs in fixed steps, and frames interpolate. Press T for fewer steps, then I to turn interpolation off.",
		700, MaxSpeed, newBounce,
	},
	{
		"sweep", "A steady ball, to show judder",
		"Follow the ball with your eyes: it should stay one ball. To see judder, press T for fewer steps, then I.",
		600, MaxSpeed, newSweep,
	},
	{
		"lanes", "One motion, drawn five ways",
		"One motion, drawn five ways. They differ most at 10 steps a second. T gives fewer steps, and Shift-T more.",
		420, MaxSpeed, newLanes,
	},
	{
		"throw", "A freeze in mid-flight",
		"Press F in mid-flight. The ball lands where it would have; the variable-step one, moved once a frame, does not.",
		935, MaxSpeed, newThrow,
	},
	{
		"player", "Moving by time, or by frames",
		"WASD or the arrows move both squares. Press K for fewer frames: the one that moves a fixed amount each frame slows down.",
		42, MaxSpeed, newPlayer,
	},
	{
		"swarm", "Thousands of colliding balls",
		"Thousands of colliding balls, uploaded once a step and interpolated on the GPU.",
		200, maxSwarmSpeed, newSwarm,
	},
	{
		"flash", "Latency, from key to screen",
		"The lamp answers as soon as the loop can. Press P until the pacing is low-latency, and compare.",
		0, MaxSpeed, newFlash,
	},
	{
		"skip", "A test for skipped frames",
		"A test pattern: does the monitor show every frame that it is sent? H gives it the whole window.",
		0, MaxSpeed, newSkip,
	},
	{
		"tear", "A test for tearing",
		"A test pattern: is a frame ever changed in mid-scan? H gives it the whole window.",
		960, maxPatternSpeed, newTear,
	},
	{
		"pursuit", "A test for a panel's blur",
		"A test pattern: how much does the panel itself blur and trail? H gives it the whole window.",
		960, maxPatternSpeed, newPursuit,
	},
}

// Digit returns the key of the scene at an index of Kinds. The tenth is on 0.
func Digit(index int) int { return (index + 1) % 10 }

// Find returns the scene of a name.
func Find(name string) (Kind, error) {
	for _, kind := range Kinds {
		if kind.Name == name {
			return kind, nil
		}
	}
	return Kind{}, fmt.Errorf("there is no scene %q", name)
}

// Behind returns how many steps behind the current state an interpolation mode draws.
func Behind(mode entities.Interpolation, alpha float64) float64 {
	switch mode {
	case entities.Off:
		return 0
	case entities.Ahead:
		return -alpha
	default:
		return 1 - alpha
	}
}

// Stage is the part that most scenes share: a world and its main body.
type Stage struct {
	World *entities.World
	Body  entities.Body
}

// Step implements Scene.
func (s *Stage) Step(step loop.Step) { s.World.Step(step.Delta) }

// Update implements Scene.
func (s *Stage) Update(_ loop.Frame, mode entities.Interpolation) { s.World.Interpolation = mode }

// Lead implements Scene.
func (s *Stage) Lead(f loop.Frame) mgl64.Vec2 { return s.Body.At(f).Position }

// Hash implements Scene.
func (s *Stage) Hash() uint64 { return s.World.Hash() }

// spread returns a random number between -reach and reach. The conversions prevent a fused
// multiply-add, so the result is the same on every CPU.
func spread(random *rand.PCG, reach float64) float64 {
	return float64(float64(int64(random.Uint64())>>11) / (1 << 52) * reach)
}
