package scene

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities"
	"github.com/evenstep/evenstep/loop"
)

// LaneSize is the size of the room in which each lane's ball hops.
var LaneSize = mgl64.Vec2{900, 92}

const (
	// LaneRadius is that of each lane's ball.
	LaneRadius = 15
	// errorMemory is about how long a lane's errors are averaged over.
	errorMemory = 500 * time.Millisecond
)

// Lanes is one motion, drawn in each interpolation mode and with variable steps.
type Lanes struct {
	Lanes [5]Lane

	speed      float64
	lead       entities.Body
	naive      Naive
	time, step time.Duration // of the fixed-step lanes
	naiveTime  time.Duration
	frames     int
}

// Lane is one way of drawing. The last has no Stage.
type Lane struct {
	Stage
	Position mgl64.Vec2 // in this frame
	Error    float64    // the mean animation error, in seconds
	Stray    float64    // the mean distance from the true path

	shown, advance float64 // seconds of game time, in the last frame
}

func newLanes(s Settings) Scene {
	start, velocity := mgl64.Vec2{LaneRadius, LaneRadius + 2}, mgl64.Vec2{s.Speed, 0}
	l := &Lanes{speed: s.Speed, naive: Naive{start, velocity, LaneRadius, 1}}
	for i, mode := range []entities.Interpolation{entities.Off, entities.Linear, entities.Path, entities.Ahead} {
		world := entities.NewWorld(entities.Options{Gravity: mgl64.Vec2{0, gravity}, Size: LaneSize})
		world.Interpolation = mode
		l.Lanes[i].Stage = Stage{world, world.AddBall(entities.Ball{Position: start, Velocity: velocity, Radius: LaneRadius, Bounce: 1})}
	}
	return l
}

// Step implements Scene.
func (l *Lanes) Step(step loop.Step) {
	for i := range l.Lanes[:4] {
		l.Lanes[i].Step(step)
	}
	l.time, l.step = l.time+step.Delta, step.Delta
}

// Update moves the variable-step lane, and measures them all.
func (l *Lanes) Update(f loop.Frame, mode entities.Interpolation) {
	l.naive.move(f.Delta, LaneSize)
	l.naiveTime += f.Delta
	l.frames++
	weight := min(1, f.Real.Seconds()/errorMemory.Seconds())
	for i := range l.Lanes {
		lane := &l.Lanes[i]
		shown := l.naiveTime.Seconds()
		if lane.Position = l.naive.Position; lane.World != nil {
			shown = l.time.Seconds() - Behind(lane.World.Interpolation, f.Alpha)*l.step.Seconds()
			if lane.Position = lane.Lead(f); lane.World.Interpolation == mode {
				l.lead = lane.Body
			}
		}
		if l.frames > 2 && f.Delta > 0 && lane.shown > 0 {
			// This frame's raw interval is how long the frame before it took to be shown.
			lane.Error += (math.Abs(lane.advance/f.Loop.TimeScale()-f.Real.Seconds()) - lane.Error) * weight
			lane.Stray += (lane.Position.Sub(l.truth(shown)).Len() - lane.Stray) * weight
		}
		lane.shown, lane.advance = shown, shown-lane.shown
	}
}

// truth is where the ball really is at a time.
func (l *Lanes) truth(t float64) mgl64.Vec2 {
	width, drop := LaneSize[0]-2*LaneRadius, LaneSize[1]-2*LaneRadius-2
	sinceTop := math.Remainder(t, 2*math.Sqrt(2*drop/gravity))
	return mgl64.Vec2{LaneRadius + math.Abs(math.Remainder(l.speed*t, 2*width)), LaneRadius + 2 + gravity*sinceTop*sinceTop/2}
}

// Lead is the ball in the lane of the chosen interpolation, in that lane's units.
func (l *Lanes) Lead(f loop.Frame) mgl64.Vec2 { return l.lead.At(f).Position }

// Hash implements Scene. The four worlds are alike.
func (l *Lanes) Hash() uint64 { return l.Lanes[0].Hash() }
