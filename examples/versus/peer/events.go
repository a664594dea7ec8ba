package peer

import (
	"slices"

	"github.com/evenstep/evenstep/examples/versus/game"
	"github.com/evenstep/evenstep/examples/versus/rollback"
)

// sameEventTicks is how far apart two events of one kind and the same bodies can be, and count as one.
// A correction seldom leaves a hit in the very tick for which it was predicted.
const sameEventTicks = rollback.MaxPrediction

// playedEvents holds the events that a resimulation could bring up again.
type playedEvents []game.Event

// add reports whether an event is new.
func (played *playedEvents) add(e game.Event) bool {
	*played = slices.DeleteFunc(*played, func(old game.Event) bool {
		return old.Tick < e.Tick-rollback.MaxPrediction-sameEventTicks
	})
	same := func(old game.Event) bool {
		return old.Kind == e.Kind && old.Tags == e.Tags && max(old.Tick-e.Tick, e.Tick-old.Tick) <= sameEventTicks
	}
	if slices.ContainsFunc(*played, same) {
		return false
	}
	*played = append(*played, e)
	return true
}

// announce passes an event on at once, the first time that it is simulated. It may turn out
// not to have happened, but a stray spark is better than a late one.
func (p *Peer) announce(e game.Event) {
	if p.played.add(e) && p.OnEvent != nil {
		p.OnEvent(e)
	}
}

// announceGoal waits until a goal is confirmed, as a cheer cannot be taken back.
func (p *Peer) announceGoal() {
	final := p.Session.Confirmed()
	if final.Goals == p.goals {
		return
	}
	p.goals = final.Goals
	p.announce(game.Event{
		Kind: game.Goal, Tick: final.Tick, Tags: [2]game.Tag{game.PuckTag, game.StrikerTag(final.Scorer)}, Position: p.Game.Puck.Position(),
	})
}
