// Package peer is one player's side of versus, with no window: it joins the game, the session and the link to a loop.
package peer

import (
	"context"
	"time"

	"github.com/evenstep/evenstep/examples/versus/game"
	"github.com/evenstep/evenstep/examples/versus/link"
	"github.com/evenstep/evenstep/examples/versus/rollback"
	"github.com/evenstep/evenstep/loop"
	"github.com/evenstep/evenstep/loop/input"
)

// resendInterval is how often a peer sends while it runs no steps. It is a little over a step.
const resendInterval = 20 * time.Millisecond

// Peer plays one seat.
type Peer struct {
	Seat    int
	Game    *game.Game
	Session *rollback.Session[game.State]
	// Controls reads the local player's buttons, once for each tick. The default is the bot.
	Controls func(*input.State) rollback.Input
	// OnEvent, if set, is called with each event once, however often its tick is resimulated.
	OnEvent func(game.Event)
	// Resimulated is how many ticks the latest frame rolled back.
	Resimulated int

	link      link.Link
	messages  []rollback.Message
	sentAt    time.Duration
	lastFrame loop.Frame
	smoother  smoother
	played    playedEvents
	goals     int // announced so far
}

// New makes a peer, with an input delay in ticks.
func New(l link.Link, seat, delay int) (*Peer, error) {
	g := game.New()
	session, err := rollback.New(g.Rollback(), seat, delay)
	if err != nil {
		return nil, err
	}
	p := &Peer{Seat: seat, Game: g, Session: session, link: l, smoother: newSmoother()}
	p.Controls = func(*input.State) rollback.Input { return g.Bot(seat) }
	g.OnEvent = p.announce
	return p, nil
}

// Run plays until the display closes or the context ends, and returns a desync as an error.
// update and draw are as in loop.Game, and may be nil.
func (p *Peer) Run(ctx context.Context, display loop.Display, update, draw func(loop.Frame)) error {
	l, err := loop.New(display, loop.Game{
		Intercept:   func(*input.State) { p.receive() },
		Ready:       p.Session.Ready,
		FixedUpdate: func(s loop.Step) { p.Session.Step(s, p.Controls(s.Input)) },
		Update: func(f loop.Frame) {
			p.update(f)
			if update != nil {
				update(f)
			}
		},
		Draw: draw,
	}, loop.Options{RunHidden: true}) // A minimised window must not hold up the other player.
	if err != nil {
		return err
	}
	if err := l.Run(ctx); err != nil {
		return err
	}
	return p.Session.Err()
}

// receive runs before a frame's steps, so that they start from the corrected state.
func (p *Peer) receive() {
	p.messages = p.link.Receive(p.messages[:0])
	p.smoother.remember(p.Game.World, p.lastFrame)
	p.Resimulated = p.Session.Receive(p.messages)
	if p.Resimulated > 0 {
		p.smoother.absorb(p.Game.World, p.lastFrame)
	}
}

func (p *Peer) update(f loop.Frame) {
	if f.Steps > 0 || f.Now-p.sentAt >= resendInterval {
		p.link.Send(p.Session.Message())
		p.sentAt = f.Now
	}
	_ = f.Loop.SetTimeScale(p.Session.TimeScale()) // It is always in range.
	p.smoother.decay(f.Real)
	p.announceGoal()
	p.lastFrame = f
}
