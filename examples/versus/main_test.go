package main

import (
	"strings"
	"testing"

	"github.com/evenstep/evenstep/examples/versus/game"
	"github.com/evenstep/evenstep/examples/versus/link"
	"github.com/evenstep/evenstep/examples/versus/rollback"
	"github.com/evenstep/evenstep/loop/input"
)

func TestHostListensOnTheDefaultAddressUnlessTold(t *testing.T) {
	s, err := parse([]string{"-host"})
	if err != nil || s.address != link.DefaultAddress {
		t.Error(s, err)
	}
}

func TestBadFlagIsNamed(t *testing.T) {
	for args, want := range map[string]string{
		"-host -join": "not both", "-join there": `"there"`, "-address there": "-address needs", "-host -address=": "-address is empty",
		"-host -loss 0": "simulated link", "-latency -1s": "-latency is", "-latency 1h": "-latency is", "-loss 10": "-loss is", "-loss NaN": "-loss is",
	} {
		_, err := parse(strings.Fields(args))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", args, err)
		}
	}
}

func TestBotPlaysUntilThePlayerDoes(t *testing.T) {
	c := controls{bot: func(*input.State) rollback.Input { return game.Up }}
	var state input.State
	for i, step := range []struct {
		events []input.Event
		want   rollback.Input
	}{
		{nil, game.Up},
		{[]input.Event{input.Press(input.KeySpace), input.Release(input.KeySpace)}, game.Fire},
		{nil, 0},
		{[]input.Event{input.Press(input.KeyS), input.Move(input.PadLeftX, -1)}, game.Down | game.Left},
	} {
		state.Next()
		for _, e := range step.events {
			state.Apply(e)
		}
		if got := c.read(&state); got != step.want {
			t.Errorf("step %d: %05b, want %05b", i, got, step.want)
		}
	}
}
