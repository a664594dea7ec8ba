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
	// laneFrames is how many frames are remembered until their presentation feedback arrives.
	laneFrames = 256
)

// Lanes is one motion, drawn in each interpolation mode and with a variable timestep.
type Lanes struct {
	Lanes [5]Lane

	speed        float64
	lead         entities.Body
	variable     VariableStepBall
	time, step   time.Duration // of the fixed-step lanes
	variableTime time.Duration
	frames       int

	drawn       [laneFrames]drawn // by frame number
	presented   drawn             // the latest frame that was shown
	presentedAt time.Duration
}

// drawn is the game time, in seconds, that each lane drew in a frame.
type drawn struct {
	frame int64
	times [5]float64
	scale float64 // of time; 0 if the frame's error means nothing
}

// Lane is one way of drawing. The last has no Stage.
type Lane struct {
	Stage
	Position      mgl64.Vec2 // in this frame
	Error         float64    // the mean animation error, in seconds
	PositionError float64    // the mean distance from the true position, allowing for a constant delay
}

func newLanes(s Settings) Scene {
	start, velocity := mgl64.Vec2{LaneRadius, LaneRadius + 2}, mgl64.Vec2{s.Speed, 0}
	l := &Lanes{speed: s.Speed, variable: VariableStepBall{start, velocity, LaneRadius, 1}}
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

// Update moves the variable-step lane, and notes what each draws.
func (l *Lanes) Update(f loop.Frame, mode entities.Interpolation) {
	l.variable.move(f.Delta, LaneSize)
	l.variableTime += f.Delta
	l.frames++
	weight := min(1, f.Real.Seconds()/errorMemory.Seconds())
	record := &l.drawn[f.Number%laneFrames]
	*record = drawn{frame: f.Number}
	if l.frames > 2 && f.Delta > 0 && l.time > l.step {
		record.scale = f.Loop.TimeScale()
	}
	for i := range l.Lanes {
		lane := &l.Lanes[i]
		drawnTime := l.variableTime.Seconds()
		dueTime := drawnTime
		lane.Position = l.variable.Position
		if lane.World != nil {
			laneMode := lane.World.Interpolation
			drawnTime = l.time.Seconds() - Behind(laneMode, f.Alpha)*l.step.Seconds()
			dueTime = drawnTime
			if laneMode == entities.Off {
				// The other modes are late by a constant time, which the eye cannot see. This one's delay
				// changes in every frame, so it is compared with where the ball is now.
				dueTime += f.Alpha * l.step.Seconds()
			}
			lane.Position = lane.Lead(f)
			if laneMode == mode {
				l.lead = lane.Body
			}
		}
		if record.scale > 0 {
			lane.PositionError += (lane.Position.Sub(l.truePosition(dueTime)).Len() - lane.PositionError) * weight
		}
		record.times[i] = drawnTime
	}
}

// Shown measures each lane's animation error, against the time between two frames on the screen.
func (l *Lanes) Shown(s loop.Shown) {
	record := l.drawn[s.Frame%laneFrames]
	if s.Discarded || record.frame != s.Frame {
		return
	}
	if interval := (s.At - l.presentedAt).Seconds(); record.scale > 0 && l.presented.scale > 0 {
		weight := min(1, interval/errorMemory.Seconds())
		for i := range l.Lanes {
			moved := (record.times[i] - l.presented.times[i]) / record.scale
			l.Lanes[i].Error += (math.Abs(moved-interval) - l.Lanes[i].Error) * weight
		}
	}
	l.presented, l.presentedAt = record, s.At
}

// truePosition is where the ball really is at a time.
func (l *Lanes) truePosition(t float64) mgl64.Vec2 {
	width, drop := LaneSize[0]-2*LaneRadius, LaneSize[1]-2*LaneRadius-2
	sinceTop := math.Remainder(t, 2*math.Sqrt(2*drop/gravity))
	return mgl64.Vec2{LaneRadius + math.Abs(math.Remainder(l.speed*t, 2*width)), LaneRadius + 2 + gravity*sinceTop*sinceTop/2}
}

// Lead is the ball in the lane of the chosen interpolation, in that lane's units.
func (l *Lanes) Lead(f loop.Frame) mgl64.Vec2 { return l.lead.At(f).Position }

// Hash implements Scene. The four worlds are alike.
func (l *Lanes) Hash() uint64 { return l.Lanes[0].Hash() }
