// Package game is the simulation of versus: air hockey in which each striker can also shoot at the puck.
// It is deterministic, and knows neither the network nor the screen.
package game

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities"
	"github.com/evenstep/evenstep/examples/versus/rollback"
	"github.com/evenstep/evenstep/loop"
)

type vec = mgl64.Vec2

// The buttons of a player's input.
const (
	Left rollback.Input = 1 << iota
	Right
	Up
	Down
	Fire
)

// Lengths are in canvas units, and speeds in those a second.
const (
	strikerRadius, puckRadius, shotRadius = 30, 19, 6
	strikerSpeed, puckSpeed, shotSpeed    = 430, 1000, 950

	strikerGrip = 9.0  // the share of the way to its wanted velocity that a striker makes up in a second
	puckDrag    = 0.35 // the share of its speed that the puck loses in a second
	turnSpeed   = 9.0  // of a striker's gun, in radians a second
	shotMass    = 0.6 * puckRadius * puckRadius
	reloadTicks = 40
	serveTicks  = 75 // from a goal until the puck is back

	// WinningScore ends a round, and the next starts from 0.
	WinningScore = 5
)

// Player is what the game keeps of a seat, besides its body.
type Player struct {
	Aim    entities.Tracked[float64] // the gun's angle
	Reload int                       // ticks until it can fire
	Shots  int                       // fired so far
	Score  int
}

// Match is the state outside the world. It holds only values, so a copy is a snapshot.
type Match struct {
	Tick    int64 // from the start of the match, unlike the loop's, which can differ between peers
	Players [2]Player
	Goals   int // of both seats, in all rounds
	Scorer  int // the seat that scored last
	ServeIn int // ticks until the puck is back, or 0 in play
}

// State is a saved game.
type State struct {
	Match
	world entities.Snapshot
}

// Game is a match on a rink.
type Game struct {
	Match
	World *entities.World
	// These handles outlast any rollback, as their bodies are older than the first snapshot. A shot's does not.
	Puck     entities.Body
	Strikers [2]entities.Body
	// OnEvent, if set, is called with each event whenever its tick is simulated, which can be several times.
	OnEvent func(Event)
}

// New sets up a match.
func New() *Game {
	g := &Game{World: entities.NewWorld(entities.Options{})}
	g.World.OnBegin = g.hit
	buildRink(g.World)
	g.Puck = g.World.AddBall(entities.Ball{Radius: puckRadius, Bounce: 0.95, Layer: puckLayer, Tag: int(PuckTag)})
	for seat := range g.Strikers {
		g.Strikers[seat] = g.World.AddBall(entities.Ball{
			Position: vec{Side(seat) * HalfLength * 0.6, Side(seat) * strikerRadius}, Radius: strikerRadius, Bounce: 0.8,
			Layer: strikerLayer << seat, Tag: int(StrikerTag(seat)),
		})
		g.Players[seat].Aim = entities.Track(math.Pi*float64(seat), entities.BlendAngle)
	}
	return g
}

// Rollback returns the functions that a session calls.
func (g *Game) Rollback() rollback.Game[State] {
	return rollback.Game[State]{Step: g.step, Save: g.save, Restore: g.restore, Checksum: (*State).checksum}
}

func (g *Game) save(to *State) {
	to.Match = g.Match
	g.World.Save(&to.world)
}

func (g *Game) restore(from *State) {
	g.Match = from.Match
	g.World.Restore(&from.world)
}

func (s *State) checksum() uint64 {
	sum := entities.Hash(s.world.Checksum(), float64(s.Tick), float64(s.Goals), float64(s.Scorer), float64(s.ServeIn))
	for _, p := range s.Players {
		sum = entities.Hash(sum, p.Aim.Get(), float64(p.Reload), float64(p.Shots), float64(p.Score))
	}
	return sum
}

func (g *Game) step(s loop.Step, inputs [2]rollback.Input) {
	g.Tick++
	for seat, in := range inputs {
		g.steer(s, seat, in)
		g.aim(s, seat)
		g.shoot(seat, in)
	}
	g.slowPuck(s)
	g.referee()
	g.World.Step(s.Delta)
}

func (g *Game) steer(s loop.Step, seat int, in rollback.Input) {
	held := func(button rollback.Input) float64 { return float64(min(in&button, 1)) }
	direction := entities.Normalize(vec{held(Right) - held(Left), held(Down) - held(Up)})
	striker := g.Strikers[seat]
	striker.SetVelocity(entities.BlendVec2(striker.Velocity(), entities.Scale(direction, strikerSpeed), strikerGrip*s.Delta.Seconds()))
}

// aim turns a striker's gun towards the puck.
func (g *Game) aim(s loop.Step, seat int) {
	aim, toPuck := &g.Players[seat].Aim, g.Puck.Position().Sub(g.Strikers[seat].Position())
	turn := math.Remainder(entities.Atan2(toPuck[1], toPuck[0])-aim.Get(), 2*math.Pi)
	most := float64(turnSpeed * s.Delta.Seconds())
	aim.Set(s, math.Remainder(aim.Get()+mgl64.Clamp(turn, -most, most), 2*math.Pi))
}

func (g *Game) shoot(seat int, in rollback.Input) {
	p := &g.Players[seat]
	p.Reload = max(p.Reload-1, 0)
	if p.Reload > 0 || in&Fire == 0 {
		return
	}
	direction, tag := entities.Rotate(vec{1, 0}, p.Aim.Get()), shotTag(seat, p.Shots)
	muzzle := entities.AddScaled(g.Strikers[seat].Position(), direction, strikerRadius-shotRadius)
	g.World.AddBall(entities.Ball{
		Position: muzzle, Velocity: entities.Scale(direction, shotSpeed), Radius: shotRadius, Mass: shotMass, Bounce: 1, Bullet: true,
		Layer: shotLayer, Mask: wallLayer | puckLayer | strikerLayer<<(1-seat), Tag: int(tag),
	})
	p.Reload = reloadTicks
	p.Shots++
	g.emit(Event{Tags: [2]Tag{StrikerTag(seat), tag}, Kind: Fired, Position: muzzle})
}

// Loaded returns how far a player's gun has reloaded, from 0 to 1.
func (p *Player) Loaded() float64 { return 1 - float64(p.Reload)/reloadTicks }

func (g *Game) slowPuck(s loop.Step) {
	velocity := g.Puck.Velocity()
	kept := 1 - float64(puckDrag*s.Delta.Seconds())
	if g.ServeIn > 0 {
		kept = 0 // It lies in the goal.
	}
	g.Puck.SetVelocity(entities.Scale(entities.Normalize(velocity), min(entities.Length(velocity)*kept, puckSpeed)))
}

// referee counts a goal, and serves the puck again after it.
func (g *Game) referee() {
	switch x := g.Puck.Position()[0]; {
	case g.ServeIn > 1:
		g.ServeIn--
	case g.ServeIn == 1:
		g.serve()
	case x > HalfLength+puckRadius:
		g.score(0)
	case x < -HalfLength-puckRadius:
		g.score(1)
	}
}

func (g *Game) score(seat int) {
	g.Players[seat].Score++
	g.Goals++
	g.Scorer, g.ServeIn = seat, serveTicks
}

// serve puts the puck in the half of the seat that conceded.
func (g *Game) serve() {
	g.ServeIn = 0
	g.Puck.Teleport(vec{Side(1-g.Scorer) * HalfLength / 4, 0})
	if g.Players[g.Scorer].Score == WinningScore {
		g.Players[0].Score, g.Players[1].Score = 0, 0
	}
}

func (g *Game) hit(c entities.Contact) {
	a, b := TagOf(c.A), TagOf(c.B)
	if !c.A.Alive() || !c.B.Alive() {
		return // A shot met two things in one step, and the first has used it up.
	}
	g.emit(Event{Tags: [2]Tag{min(a, b), max(a, b)}, Kind: Hit, Position: c.Point, Speed: c.Speed})
	for _, body := range [...]entities.Body{c.A, c.B} {
		if TagOf(body).IsShot() {
			body.Remove()
		}
	}
}

func (g *Game) emit(e Event) {
	e.Tick = g.Tick
	if g.OnEvent != nil {
		g.OnEvent(e)
	}
}
