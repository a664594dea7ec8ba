package stage_test

import (
	"math"
	"testing"

	"github.com/evenstep/evenstep/entities/internal/bullet"
	"github.com/evenstep/evenstep/entities/internal/character"
	"github.com/evenstep/evenstep/entities/internal/elastic"
	"github.com/evenstep/evenstep/entities/internal/events"
	"github.com/evenstep/evenstep/entities/internal/flight"
	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/probe"
	"github.com/evenstep/evenstep/entities/internal/sleep"
	"github.com/evenstep/evenstep/entities/internal/solid"
	"github.com/evenstep/evenstep/entities/internal/solver"
	"github.com/evenstep/evenstep/entities/internal/stage"
	"github.com/evenstep/evenstep/entities/internal/store"
)

// Each test here runs one stage alone, with no world.

const timestep = 0.01

type bench struct {
	store.Store
	tracker events.Tracker
}

func (b *bench) ball(at, velocity geom.Vec, detail store.BallDetail) {
	b.AddBall(at, 1, store.BallCore{Velocity: velocity, Mass: 1}, detail, 0, solid.DefaultFilter)
}

// floor adds a box whose top is at y = 0.
func (b *bench) floor() {
	b.AddSolid(geom.V(0, 1), solid.Solid{Shape: geom.Shape{Half: geom.V(100, 1)}, Filter: solid.DefaultFilter}, 0)
}

func (b *bench) begin(gravity float64) stage.Context {
	b.Gravity = geom.V(0, gravity)
	b.Begin(timestep)
	b.tracker.Begin(true)
	return stage.Context{Store: &b.Store, Timestep: timestep, Gravity: b.Gravity, Contacts: &b.tracker.Log}
}

func (b *bench) contacts() []events.Event {
	b.tracker.Gather()
	return b.tracker.Began(nil)
}

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if math.Abs(got-want) > 1e-3*math.Abs(want)+1e-9 {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestFlightBouncesAtTheTimeOfImpact(t *testing.T) {
	var b bench
	b.floor()
	b.ball(geom.V(0, -2), geom.V(0, 400), store.BallDetail{Restitution: 0.5})
	new(flight.Stage).Run(b.begin(0))
	near(t, "the height", b.Balls.Position[0][1], -1-200*0.0075)
	near(t, "the time of impact", b.contacts()[0].Value.Time, 0.0025)
}

func TestSolverCachesTheWeightOfAStack(t *testing.T) {
	var b bench
	var s solver.Stage
	b.floor()
	b.ball(geom.V(0, -1), geom.Vec{}, store.BallDetail{})
	b.ball(geom.V(0, -3), geom.Vec{}, store.BallDetail{})
	for range 10 {
		s.Run(b.begin(50))
		s.Finish()
	}
	near(t, "the force between the balls", b.Impulses.Current.Find(b.BallRef(0), b.BallRef(1)).Force, 50)
	near(t, "the force on the floor", b.Impulses.Current.Find(b.BallRef(0), b.Ref(0)).Force, 100)
}

// moveStraight stands in for flight.
func (b *bench) moveStraight() {
	for i := range b.Balls.Core {
		b.Balls.Position[i] = geom.From(b.Balls.Previous[i]).Plus(timestep, b.Balls.Core[i].Velocity).Public()
	}
}

func TestBulletHandsItsSpeedToABallThatItWouldPassThrough(t *testing.T) {
	var b bench
	b.ball(geom.Vec{}, geom.V(2000, 0), store.BallDetail{Restitution: 1, Bullet: true})
	b.ball(geom.V(10, 0), geom.Vec{}, store.BallDetail{Restitution: 1})
	c := b.begin(0)
	b.moveStraight()
	new(bullet.Stage).Run(c)
	near(t, "the bullet's place", b.Balls.Position[0][0], 8)
	near(t, "the target's place", b.Balls.Position[1][0], 22)
}

func TestElasticPairSwapsVelocitiesAndSeparates(t *testing.T) {
	var b bench
	b.ball(geom.Vec{}, geom.V(100, 0), store.BallDetail{Restitution: 1})
	b.ball(geom.V(2.5, 0), geom.Vec{}, store.BallDetail{Restitution: 1})
	c := b.begin(0)
	b.moveStraight()
	new(elastic.Stage).Run(c)
	near(t, "the second ball's speed", b.Balls.Core[1].Velocity.X, 100)
	near(t, "their distance", b.Balls.Position[1][0]-b.Balls.Position[0][0], 2)
	near(t, "the time of impact", b.contacts()[0].Value.Time, 0.005)
}

func TestCharacterLandsAndSlidesOn(t *testing.T) {
	var b bench
	b.floor()
	b.AddSolid(geom.V(0, -2), solid.Solid{
		Kind: solid.Character, Shape: geom.Shape{Half: geom.V(1, 1)}, Velocity: geom.V(300, 300), Filter: solid.DefaultFilter, Walker: solid.Walker{SlopeCosine: 0.7},
	}, 0)
	new(character.Stage).Run(b.begin(10))
	if c := b.Solids.At(1); c.Position.Sub(geom.V(3, -1)).Length() > 1e-9 || !c.Walker.Grounded || c.Velocity != geom.V(300, 0) {
		t.Errorf("it is at %v, moving %v; on the ground: %v", c.Position, c.Velocity, c.Walker.Grounded)
	}
}

func TestIslandSleepsOnlyAsAWhole(t *testing.T) {
	var b bench
	var s sleep.Stage
	for _, speed := range []float64{0, 0, 0, 5} {
		b.ball(geom.Vec{}, geom.V(speed, 0), store.BallDetail{})
	}
	islands := []stage.IslandMember{{Ball: 0}, {Ball: 1}, {Ball: 2, Island: 2}, {Ball: 3, Island: 2}}
	for steps := 1; steps <= 25; steps++ { // a quarter of a second
		if slept := s.Run(b.begin(10), sleep.Candidates{Islands: islands}).Balls; len(slept) != 2*(steps/25) {
			t.Fatalf("in step %d, the balls %v fell asleep", steps, slept)
		}
	}
}

func TestProbeFindsWhatOnlyTouches(t *testing.T) {
	var b bench
	b.floor()
	for _, x := range []float64{0, 2, 4.01} {
		b.ball(geom.V(x, -1), geom.Vec{}, store.BallDetail{})
	}
	new(probe.Stage).Run(b.begin(0), stage.Sleepers{})
	if got := b.contacts(); len(got) != 4 {
		t.Errorf("want three contacts with the floor and one of two balls; got %+v", got)
	}
}
