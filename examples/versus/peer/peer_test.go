package peer

import (
	"errors"
	"maps"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities"
	"github.com/evenstep/evenstep/examples/versus/game"
	"github.com/evenstep/evenstep/examples/versus/link"
	"github.com/evenstep/evenstep/examples/versus/rollback"
	"github.com/evenstep/evenstep/loop"
)

const ticksAMinute = 3600

func TestPeersReachTheChecksumsOfLocalPlay(t *testing.T) {
	for seed := range uint64(5) {
		players := playMatch(t, poorNetwork(seed), time.Minute, nil)
		want, _ := playLocally(players)
		for _, p := range players {
			t.Logf("seed %d, seat %d: %d ticks confirmed, %d resimulated, %d goals", seed, p.Seat, len(p.sums)-1, p.resimulated, p.Game.Goals)
			if p.err != nil || !slices.Equal(p.sums, want[:len(p.sums)]) {
				t.Errorf("seed %d: seat %d differs from local play: %v", seed, p.Seat, p.err)
			}
			if len(p.sums) < 0.99*ticksAMinute || p.resimulated < ticksAMinute/10 || p.Game.Goals == 0 {
				t.Errorf("seed %d: seat %d has hardly played", seed, p.Seat)
			}
		}
	}
}

func TestPlantedDifferenceIsCaughtByBothPeers(t *testing.T) {
	const planted = 600
	for name, plant := range map[string]func(*game.Game){
		"a billionth of a unit": func(g *game.Game) { g.Puck.Teleport(g.Puck.Position().Add(mgl64.Vec2{1e-9, 0})) },
		"a wall's tag, which moves nothing": func(g *game.Game) {
			hit, _ := g.World.CastRay(mgl64.Vec2{1, 1000}, mgl64.Vec2{1, 0}, entities.AllLayers)
			hit.Body.SetTag(-1)
		},
		"a score": func(g *game.Game) { g.Players[0].Score++ },
	} {
		players := playMatch(t, poorNetwork(1), 15*time.Second, func(players [2]*player) {
			players[1].afterStep = func() {
				if g := players[1].Game; g.Tick == planted {
					plant(g)
				}
			}
		})
		for _, p := range players {
			var desync *rollback.DesyncError
			if !errors.As(p.err, &desync) || desync.Tick < planted || desync.Tick > planted+rollback.MaxPrediction {
				t.Errorf("%s: seat %d says %v", name, p.Seat, p.err)
			}
			t.Log(name, ": ", p.err)
		}
	}
}

// After a freeze, one peer runs as far ahead as prediction allows, and only time sync brings it back.
func TestTimeSyncRemovesALead(t *testing.T) {
	const freezeAt, freeze, length = 3 * time.Second, time.Second, 12 * time.Second
	for frozen := range 2 {
		var leads [2][]float64 // each peer's drawn instant against the clock, in ticks, over the last second
		playMatch(t, poorNetwork(1), length, func(players [2]*player) {
			start := time.Now()
			for seat, p := range players {
				p.update = func(f loop.Frame) {
					if seat == frozen && f.Now >= freezeAt && f.Now-f.Real < freezeAt {
						time.Sleep(freeze)
					}
					if now := time.Since(start); now > length-time.Second {
						leads[seat] = append(leads[seat], float64(f.Tick)+f.Alpha-60*now.Seconds())
					}
				}
			}
		})
		lead := slices.Max(leads[0]) - slices.Max(leads[1])
		t.Logf("seat 0 leads by %.2f ticks", lead)
		if math.Abs(lead) > 1 {
			t.Errorf("after seat %d froze, that is over a tick", frozen)
		}
	}
}

// outage is a link that sends nothing for a while.
type outage struct {
	link.Link
	from, until time.Time
}

func (o outage) Send(m rollback.Message) {
	if now := time.Now(); now.Before(o.from) || now.After(o.until) {
		o.Link.Send(m)
	}
}

func TestGameWaitsThroughAnOutageAndInterpolatesAfterIt(t *testing.T) {
	const from, until = 2 * time.Second, 5 * time.Second
	interpolated := 0
	players := playMatch(t, poorNetwork(1), 10*time.Second, func(players [2]*player) {
		for _, p := range players {
			p.link = outage{p.link, time.Now().Add(from), time.Now().Add(until)}
		}
		p, drawn := players[1], 0.0
		p.update = func(f loop.Frame) {
			instant := float64(f.Tick) + f.Alpha
			waiting := f.Now > from+time.Second/2 && f.Now < until
			if instant < drawn || waiting && instant != drawn {
				t.Errorf("the drawn instant went from %v to %v at %v", drawn, instant, f.Now)
			}
			drawn = instant
			if aim := &p.Game.Players[0].Aim; f.Now > until && aim.At(f) != aim.Get() {
				interpolated++
			}
		}
	})
	want, _ := playLocally(players)
	if p := players[0]; len(p.sums) < 400 || len(p.sums) > 440 || !slices.Equal(p.sums, want[:len(p.sums)]) || interpolated < 500 {
		t.Errorf("%d ticks in 7 s of play, and %d frames interpolated: %v", len(p.sums), interpolated, p.err)
	}
}

func TestEachEventIsAnnouncedOnce(t *testing.T) {
	var announced []game.Event
	simulated := 0
	players := playMatch(t, poorNetwork(2), 2*time.Minute, func(players [2]*player) {
		p := players[0]
		p.OnEvent = func(e game.Event) {
			announced = append(announced, e)
			if e.Kind == game.Goal && p.Session.Confirmed().ServeIn == 0 {
				t.Errorf("%+v is only predicted", e)
			}
		}
		p.Game.OnEvent = func(e game.Event) { simulated++; p.announce(e) }
	})
	_, happened := playLocally(players)
	final := players[0].Session.Confirmed()
	count := func(events []game.Event, match func(game.Event) bool) int {
		return len(slices.DeleteFunc(slices.Clone(events), func(e game.Event) bool { return !match(e) }))
	}
	for _, e := range happened {
		times := count(announced, func(other game.Event) bool {
			return other.Kind == e.Kind && other.Tags == e.Tags && math.Abs(float64(other.Tick-e.Tick)) <= sameEventTicks
		})
		// A shot is fired once and hits once. Other bodies can really meet again a few ticks later.
		if e.Tick <= final.Tick && (times == 0 || times > 1 && e.Tags[1].IsShot()) {
			t.Errorf("%+v was announced %d times", e, times)
		}
	}
	goals := count(announced, func(e game.Event) bool { return e.Kind == game.Goal })
	t.Logf("%d events happened, %d were simulated, and %d announced, with %d goals", len(happened), simulated, len(announced), goals)
	if goals != final.Goals || goals == 0 || simulated < len(happened)*5/4 {
		t.Errorf("%d goals were scored", final.Goals)
	}
}

// A frame's jump is how far it draws the other striker from where that striker's speed would have taken it.
func TestSmoothingShrinksTheJumpsOfCorrections(t *testing.T) {
	var raw, smoothed []float64
	playMatch(t, poorNetwork(3), time.Minute, func(players [2]*player) {
		p := players[1]
		var last [2]mgl64.Vec2
		p.update = func(f loop.Frame) {
			striker := p.Game.Strikers[0]
			now := [...]mgl64.Vec2{striker.At(f).Position, p.At(striker, f)}
			if travel := striker.Velocity().Mul(f.Delta.Seconds()); p.Resimulated > 0 {
				raw, smoothed = append(raw, now[0].Sub(last[0]).Sub(travel).Len()), append(smoothed, now[1].Sub(last[1]).Sub(travel).Len())
			}
			last = now
		}
	})
	slices.Sort(raw)
	slices.Sort(smoothed)
	p99 := len(raw) * 99 / 100
	t.Logf("of %d corrections, the 99th percentile jumps %.1f units, and smoothed %.1f", len(raw), raw[p99], smoothed[p99])
	if smoothed[p99] > raw[p99]/4 {
		t.Error("that is over a quarter")
	}
}

func TestCorrectionStartsUnseenAndDecaysToNothing(t *testing.T) {
	p, err := New(nil, 0, 0)
	if err != nil {
		t.Fatal(err)
	}
	puck, frame := p.Game.Puck, loop.Frame{}
	expect := func(when string, x float64) {
		t.Helper()
		if got := p.At(puck, frame); got != (mgl64.Vec2{x, 0}) {
			t.Errorf("%s the puck is drawn at %v, want x = %v", when, got, x)
		}
	}
	correct := func(x float64) {
		p.smoother.remember(p.Game.World, frame)
		puck.Teleport(mgl64.Vec2{x, 0})
		p.smoother.absorb(p.Game.World, frame)
	}
	correct(40)
	expect("at first", 0)
	p.smoother.decay(correctionHalfLife)
	expect("after a half-life", 20)
	p.smoother.decay(time.Second)
	expect("after a second", 40)
	correct(500)
	expect("after a serve", 500)
}

// This is the example that docs/netplay.md gives.
func TestPredictedShotKeepsItsTagButNotItsID(t *testing.T) {
	g := game.New()
	plain := g.Rollback()
	var start game.State
	plain.Save(&start)
	shots := func(inputs ...[2]rollback.Input) map[entities.ID]game.Tag {
		plain.Restore(&start)
		for i, in := range inputs {
			plain.Step(loop.Step{Tick: int64(i + 1), Delta: time.Second / 60}, in)
		}
		tags := map[entities.ID]game.Tag{}
		for body := range g.World.Bodies() {
			if game.TagOf(body).IsShot() {
				tags[body.ID()] = game.TagOf(body)
			}
		}
		return tags
	}
	predicted := shots([2]rollback.Input{0, 0}, [2]rollback.Input{game.Fire, 0})
	corrected := shots([2]rollback.Input{0, game.Fire}, [2]rollback.Input{game.Fire, 0})
	if len(predicted) != 1 || len(corrected) != 2 {
		t.Fatal(predicted, corrected)
	}
	for id, tag := range predicted {
		seat, _ := corrected[id].Seat()
		if seat != 1 || !slices.Contains(slices.Collect(maps.Values(corrected)), tag) {
			t.Errorf("the shots were %v, and after the rollback %v", predicted, corrected)
		}
	}
}
