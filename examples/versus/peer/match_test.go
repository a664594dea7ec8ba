package peer

import (
	"context"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/evenstep/evenstep/examples/versus/game"
	"github.com/evenstep/evenstep/examples/versus/link"
	"github.com/evenstep/evenstep/examples/versus/rollback"
	"github.com/evenstep/evenstep/loop"
	"github.com/evenstep/evenstep/loop/input"
)

const inputDelay = 2

func poorNetwork(seed uint64) link.Conditions {
	return link.Conditions{Latency: 75 * time.Millisecond, Loss: 0.1, Seed: seed}
}

// player is a peer under test, and what it has done.
type player struct {
	*Peer
	refresh   float64
	update    func(loop.Frame)
	afterStep func() // runs inside each step, resimulated or not

	inputs      []rollback.Input // by the tick in which they take effect, from 0
	sums        []uint64         // as confirmed, from tick 0
	resimulated int
	err         error
}

func newPlayer(t *testing.T, l link.Link, seat int, refresh float64) *player {
	t.Helper()
	peer, err := New(l, seat, inputDelay)
	if err != nil {
		t.Fatal(err)
	}
	p := &player{Peer: peer, refresh: refresh, update: func(loop.Frame) {}, afterStep: func() {}, inputs: make([]rollback.Input, 1+inputDelay)}
	bot, plain := p.Controls, p.Game.Rollback()
	p.Controls = func(in *input.State) rollback.Input {
		p.inputs = append(p.inputs, bot(in))
		return p.inputs[len(p.inputs)-1]
	}
	watched := plain
	watched.Step = func(s loop.Step, inputs [2]rollback.Input) { plain.Step(s, inputs); p.afterStep() }
	watched.Checksum = func(s *game.State) uint64 {
		p.sums = append(p.sums, plain.Checksum(s))
		return p.sums[len(p.sums)-1]
	}
	if p.Session, err = rollback.New(watched, seat, inputDelay); err != nil {
		t.Fatal(err)
	}
	return p
}

// playMatch runs two bots, each in a loop of its own, on a fake clock. One has a 59.94 Hz monitor, and the other 144 Hz.
func playMatch(t *testing.T, network link.Conditions, length time.Duration, prepare func([2]*player)) (players [2]*player) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		for seat, end := range link.Simulate(network) {
			players[seat] = newPlayer(t, end, seat, [...]float64{59.94, 144}[seat])
		}
		if prepare != nil {
			prepare(players)
		}
		ctx, cancel := context.WithTimeout(t.Context(), length)
		defer cancel()
		var loops sync.WaitGroup
		for _, p := range players {
			loops.Go(func() {
				p.err = p.Run(ctx, Headless(p.refresh), func(f loop.Frame) { p.resimulated += p.Resimulated; p.update(f) }, nil)
			})
		}
		loops.Wait()
	})
	return players
}

// playLocally runs the players' inputs on one game with no network, and returns its checksums and events.
func playLocally(players [2]*player) (sums []uint64, events []game.Event) {
	g := game.New()
	g.OnEvent = func(e game.Event) { events = append(events, e) }
	plain := g.Rollback()
	var state game.State
	for tick := range min(len(players[0].inputs), len(players[1].inputs)) {
		if tick > 0 {
			step := loop.Step{Tick: int64(tick), Delta: 16_666_667 * time.Nanosecond}
			plain.Step(step, [2]rollback.Input{players[0].inputs[tick], players[1].inputs[tick]})
		}
		plain.Save(&state)
		sums = append(sums, plain.Checksum(&state))
	}
	return sums, events
}
