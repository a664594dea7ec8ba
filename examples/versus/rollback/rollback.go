// Package rollback keeps two copies of a deterministic game in step, without waiting for the network.
//
// Each peer predicts the other's input and runs on. When the real input arrives and differs, it restores the
// state before that tick and resimulates. This file knows no sockets and no game, so copy it into your own.
// docs/netplay.md explains it.
package rollback

import (
	"fmt"
	"time"

	"github.com/evenstep/evenstep/loop"
)

const (
	// MaxPrediction is how many ticks a peer runs past the other's latest input before it waits.
	MaxPrediction = 10
	// MaxDelay is the longest input delay, in ticks.
	MaxDelay = 10
	// history is how many ticks of inputs and states are kept, each at its tick modulo this. A peer's input is at
	// most MaxPrediction + MaxDelay ahead of what it has of the other's, so neither can lack more than twice that.
	history = 2*(MaxPrediction+MaxDelay) + 1
)

// Time sync changes the game's speed by too little to be seen.
const (
	leadSmoothing = 0.05 // the weight of each message in the moving average
	leadTolerance = 0.5  // in ticks; whole ticks cannot measure less
	speedPerTick  = 0.01 // the change of speed for each tick of lead beyond that
	maxSpeedShift = 0.04
)

// Input is one player's buttons in one tick, a bit each.
type Input uint16

// Game is what a session calls. State holds all that a step reads and writes.
type Game[State any] struct {
	// Step runs a tick, perhaps for the second time, with each seat's input. The step's own Input is nil.
	Step          func(s loop.Step, inputs [2]Input)
	Save, Restore func(*State)
	// Checksum is called once for each tick, in order, when its state is final.
	Checksum func(*State) uint64
}

// Message is all that one peer tells the other. It has a fixed size, for encoding/binary. Each one repeats every
// input that the other can lack, so messages may be lost, repeated or reordered, and need no acknowledgement.
type Message struct {
	Tick      int64 // the sender's latest step
	Advantage int64 // frame advantage: how far Tick is past the latest step that the sender has received
	Newest    int64 // the tick of its latest input
	Inputs    [history]Input
	Confirmed Checksum
}

// Checksum is a hash of the final state after a tick.
type Checksum struct {
	Tick int64
	Sum  uint64
}

// DesyncError says that the peers' states differ, though they had the same inputs.
type DesyncError struct {
	// Tick is the first that was found to differ. Not every tick is compared, so the cause can be a few earlier.
	Tick int64
}

func (e *DesyncError) Error() string {
	return fmt.Sprintf("desync: the two games differ after tick %d", e.Tick)
}

// Session is one peer's side of a match. It counts ticks from its own first step.
type Session[State any] struct {
	game  Game[State]
	seat  int
	delay int64

	tick     int64         // the latest step
	loopTick int64         // the loop's number for that step
	delta    time.Duration // of every step
	states   [history]State

	local, remote [history]Input // remote holds predictions after received
	received      int64          // the tick of the other's latest input

	confirmed             int64 // the latest step that had both real inputs
	localSums, remoteSums [history]Checksum
	err                   error

	remoteTick int64   // the other's latest step that was received, or -1 before its first message
	advantage  int64   // how far tick was past that when it was received
	lead       float64 // how many ticks this peer runs ahead of the other, smoothed
}

// New starts a match from the game's present state. One peer has seat 0 and the other seat 1. Local input takes
// effect delay ticks late, which makes the other's rollbacks that much shorter. The peers' delays may differ.
func New[State any](game Game[State], seat, delay int) (*Session[State], error) {
	if seat != 0 && seat != 1 {
		return nil, fmt.Errorf("the seat is %d; it must be 0 or 1", seat)
	}
	if delay < 0 || delay > MaxDelay {
		return nil, fmt.Errorf("the input delay is %d ticks; it must be from 0 to %d", delay, MaxDelay)
	}
	s := &Session[State]{game: game, seat: seat, delay: int64(delay), remoteTick: -1}
	game.Save(&s.states[0])
	s.localSums[0].Sum = game.Checksum(&s.states[0])
	return s, nil
}

// Connected reports whether a message has arrived from the other peer.
func (s *Session[State]) Connected() bool { return s.remoteTick >= 0 }

// Ready is for loop.Game.Ready. It is false before the match, at the limit of prediction, and after a desync.
func (s *Session[State]) Ready() bool {
	return s.Connected() && s.tick-s.received < MaxPrediction && s.err == nil
}

// Step runs the next tick. Call it from loop.Game.FixedUpdate, with the local player's input.
func (s *Session[State]) Step(step loop.Step, local Input) {
	s.tick++
	s.loopTick, s.delta = step.Tick, step.Delta
	s.local[(s.tick+s.delay)%history] = local
	s.simulate(s.tick)
	s.confirm()
}

// simulate runs one tick on the state of the tick before, and saves the result.
func (s *Session[State]) simulate(tick int64) {
	i := tick % history
	if tick > s.received {
		s.remote[i] = s.remote[s.received%history] // The prediction is that the other's buttons stay as they were.
	}
	var inputs [2]Input
	inputs[s.seat], inputs[1-s.seat] = s.local[i], s.remote[i]

	// Tracked, Node and Camera interpolate only if a step has the number that the loop first gave it.
	s.game.Step(loop.Step{Tick: s.loopTick - (s.tick - tick), Delta: s.delta}, inputs)
	s.game.Save(&s.states[i])
}

// Message returns what to send. Send it about once a step, and also while the game waits.
func (s *Session[State]) Message() Message {
	return Message{
		Tick: s.tick, Advantage: s.advantage, Newest: s.tick + s.delay,
		Inputs: s.local, Confirmed: s.localSums[s.confirmed%history],
	}
}

// Receive applies the other's messages, and rolls back if they show a prediction to be wrong.
// It returns how many ticks it resimulated. Call it before a frame's steps, in loop.Game.Intercept.
func (s *Session[State]) Receive(messages []Message) (resimulated int) {
	firstWrong := s.tick + 1
	for _, m := range messages {
		if !s.possible(m) {
			continue
		}
		for tick := s.received + 1; tick <= m.Newest; tick++ {
			i := tick % history
			if m.Inputs[i] != s.remote[i] {
				firstWrong = min(firstWrong, tick)
			}
			s.remote[i], s.received = m.Inputs[i], tick
		}
		s.measureLead(m)
		s.remoteSums[m.Confirmed.Tick%history] = m.Confirmed
		s.compare(m.Confirmed.Tick)
	}

	if firstWrong <= s.tick {
		s.game.Restore(&s.states[(firstWrong-1)%history])
	}
	for tick := firstWrong; tick <= s.tick; tick++ {
		s.simulate(tick)
		resimulated++
	}
	s.confirm()
	return resimulated
}

// possible reports whether a peer that follows these rules can have sent a message.
func (s *Session[State]) possible(m Message) bool {
	within := func(value, low, high int64) bool { return value >= low && value <= high }
	return within(m.Tick, 0, s.tick+s.delay+MaxPrediction) &&
		within(m.Newest, m.Tick, m.Tick+MaxDelay) &&
		within(m.Confirmed.Tick, 0, m.Tick) &&
		within(m.Advantage, -history, history)
}

// confirm takes the checksum of each state that no rollback can change any more.
func (s *Session[State]) confirm() {
	for s.confirmed < min(s.tick, s.received) {
		s.confirmed++
		i := s.confirmed % history
		s.localSums[i] = Checksum{s.confirmed, s.game.Checksum(&s.states[i])}
		s.compare(s.confirmed)
	}
}

// compare looks for a desync, if both peers' checksums of a tick are at hand.
func (s *Session[State]) compare(tick int64) {
	local, remote := s.localSums[tick%history], s.remoteSums[tick%history]
	if local.Tick == tick && remote.Tick == tick && local.Sum != remote.Sum && s.err == nil {
		s.err = &DesyncError{tick}
	}
}

// Confirmed returns the latest state that is final. Take from it what must never be taken back, such as a score.
// It is valid until the next Step or Receive.
func (s *Session[State]) Confirmed() *State { return &s.states[s.confirmed%history] }

// Predicted returns how many of the latest ticks rest on a prediction.
func (s *Session[State]) Predicted() int { return int(s.tick - s.confirmed) }

// Err returns a [*DesyncError] once the games are known to differ, and nil until then.
func (s *Session[State]) Err() error { return s.err }

// measureLead compares the two peers' advantages. Each is the latency plus that peer's lead,
// so half of their difference is the lead alone.
func (s *Session[State]) measureLead(m Message) {
	if m.Tick < s.remoteTick {
		return // A later message has overtaken it.
	}
	s.remoteTick, s.advantage = m.Tick, s.tick-m.Tick
	lead := float64(s.advantage-m.Advantage) / 2
	s.lead += leadSmoothing * (lead - s.lead)
}

// TimeScale is for loop.Loop.SetTimeScale. It slows the peer that is ahead, which would
// otherwise suffer all of the rollbacks, and speeds up the one that is behind.
func (s *Session[State]) TimeScale() float64 {
	clamp := func(value, limit float64) float64 { return max(-limit, min(value, limit)) }
	excess := s.lead - clamp(s.lead, leadTolerance)
	return 1 - clamp(speedPerTick*excess, maxSpeedShift)
}
