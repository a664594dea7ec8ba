// Versus is air hockey for two, with rollback over UDP. The arrows or WASD move, and Space shoots at the puck;
// a gamepad works too. Until one of those is pressed, a bot plays for you. docs/netplay.md explains it.
//
//	versus          # against a bot, through a simulated link
//	versus -host    # wait for another process...
//	versus -join    # ...which is this one
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/evenstep/evenstep/examples/versus/link"
	"github.com/evenstep/evenstep/examples/versus/peer"
	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/loop"
)

const (
	// botRefresh is the simulated opponent's refresh rate, in Hz.
	botRefresh = 60
	maxLatency = 10 * time.Second
)

type settings struct {
	host, join bool
	address    string
	delay      int
	simulated  link.Conditions
}

func parse(args []string) (s settings, err error) {
	flags := flag.NewFlagSet("versus", flag.ExitOnError)
	flags.BoolVar(&s.host, "host", false, "listen on -address for the other player")
	flags.BoolVar(&s.join, "join", false, "play against the host at -address")
	flags.StringVar(&s.address, "address", link.DefaultAddress, "the host's UDP address; with -host, :7777 lets other machines join")
	flags.IntVar(&s.delay, "delay", 2, "the input delay, in ticks")
	flags.DurationVar(&s.simulated.Latency, "latency", 75*time.Millisecond, "the simulated link's latency, one way")
	flags.Float64Var(&s.simulated.Loss, "loss", 0.1, "the share of packets that the simulated link loses")
	_ = flags.Parse(args) // It exits on an error.
	given := map[string]bool{}
	flags.Visit(func(f *flag.Flag) { given[f.Name] = true })

	switch overUDP := s.host || s.join; {
	case flags.NArg() > 0:
		err = fmt.Errorf("%q is not a flag; an address goes after -address", flags.Arg(0))
	case s.host && s.join:
		err = errors.New("give -host to one process and -join to the other, not both to one")
	case !overUDP && given["address"]:
		err = errors.New("-address needs -host or -join")
	case s.address == "":
		err = errors.New("-address is empty; give one such as " + link.DefaultAddress)
	case overUDP && (given["latency"] || given["loss"]):
		err = errors.New("-latency and -loss are for the simulated link, which -host and -join do not use")
	case s.simulated.Latency < 0 || s.simulated.Latency > maxLatency:
		err = fmt.Errorf("-latency is %v; it must be from 0 to %v", s.simulated.Latency, maxLatency)
	case !(s.simulated.Loss >= 0 && s.simulated.Loss <= 1):
		err = fmt.Errorf("-loss is %v; it must be from 0 to 1", s.simulated.Loss)
	}
	return s, err
}

func run(s settings) error {
	switch {
	case s.host:
		return playOverUDP(s, link.Host, link.HostSeat, "Hosting on")
	case s.join:
		return playOverUDP(s, link.Join, link.GuestSeat, "Joining")
	}
	return playSimulated(s)
}

func playOverUDP(s settings, open func(string) (*link.UDP, error), seat int, verb string) error {
	udp, err := open(s.address)
	if err != nil {
		return err
	}
	defer udp.Close()
	p, err := peer.New(udp, seat, s.delay)
	if err != nil {
		return err
	}
	caption := verb + " " + udp.HostAddress()
	fmt.Println(caption)
	return play(p, caption)
}

// playSimulated runs the opponent as a whole peer, with a loop of its own.
func playSimulated(s settings) (err error) {
	var peers [2]*peer.Peer
	for seat, end := range link.Simulate(s.simulated) {
		if peers[seat], err = peer.New(end, seat, s.delay); err != nil {
			return err
		}
	}
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	// Its only error is a desync, which the player's peer finds too.
	go func() { _ = peers[1].Run(ctx, peer.Headless(botRefresh), nil, nil) }()
	return play(peers[0], fmt.Sprintf("Simulated link: %v each way, %.3g%% lost", s.simulated.Latency, 100*s.simulated.Loss))
}

func play(p *peer.Peer, caption string) error {
	win, err := gfx.Open(gfx.Options{Title: "Versus", Background: night})
	if err != nil {
		return err
	}
	defer win.Close()
	v := newView(win, p, caption)
	p.Controls, p.OnEvent = (&controls{bot: p.Controls}).read, v.effects.start
	update := func(f loop.Frame) {
		v.update(f)
		quitOnEscape(f)
	}
	if err := p.Run(context.Background(), win, update, v.draw); err != nil {
		return err
	}
	final := p.Session.Confirmed()
	fmt.Printf("The score is %d to %d after %d ticks.\n", final.Players[0].Score, final.Players[1].Score, final.Tick)
	return nil
}

func main() {
	log.SetFlags(0)
	s, err := parse(os.Args[1:])
	if err == nil {
		err = run(s)
	}
	if err != nil {
		log.Fatal(err)
	}
}
