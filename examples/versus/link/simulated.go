// Package link carries a session's messages to the other peer: over UDP, or through a simulated network.
package link

import (
	"math/rand/v2"
	"time"

	"github.com/evenstep/evenstep/examples/versus/rollback"
)

// Link is one end of a connection that may lose and reorder messages. Neither method blocks.
type Link interface {
	Send(rollback.Message)
	// Receive appends the messages that have arrived since the last call.
	Receive([]rollback.Message) []rollback.Message
}

// inboxSize is about four seconds of messages.
const inboxSize = 256

// inbox holds messages between their arrival and the next frame.
type inbox chan rollback.Message

// put drops a message if the inbox is full, as a socket's buffer does.
func (in inbox) put(m rollback.Message) {
	select {
	case in <- m:
	default:
	}
}

// Receive implements [Link].
func (in inbox) Receive(messages []rollback.Message) []rollback.Message {
	for range len(in) {
		messages = append(messages, <-in)
	}
	return messages
}

// Conditions describes a simulated network.
type Conditions struct {
	Latency time.Duration // the mean time that a message takes, one way
	Loss    float64       // the share of messages that never arrive, from 0 to 1
	Seed    uint64
}

// jitter is the share by which a message's time can differ from the mean, either way. That reorders some.
const jitter = 0.2

type simulated struct {
	inbox
	other      inbox
	conditions Conditions
	random     *rand.Rand
}

// Simulate returns the two ends of a simulated network. Each may be used by a goroutine of its own.
func Simulate(c Conditions) (ends [2]Link) {
	inboxes := [...]inbox{make(inbox, inboxSize), make(inbox, inboxSize)}
	for i := range ends {
		ends[i] = &simulated{inboxes[i], inboxes[1-i], c, rand.New(rand.NewPCG(c.Seed, uint64(i)))}
	}
	return ends
}

func (s *simulated) Send(m rollback.Message) {
	if s.random.Float64() < s.conditions.Loss {
		return
	}
	factor := 1 + jitter*(2*s.random.Float64()-1)
	time.AfterFunc(time.Duration(factor*float64(s.conditions.Latency)), func() { s.other.put(m) })
}
