package input

import (
	"math"
	"testing"
)

func TestEditAppliesTypingAndBackspacesInOrder(t *testing.T) {
	var s State
	for _, e := range []Event{
		Type('a'), Type('ß'), Press(KeyBackspace), Repeat(KeyBackspace), Repeat(KeyBackspace), Release(KeyBackspace),
		Repeat(KeyBackspace), Type('日'), Type('\n'), Type(0xd800), Move(typing, math.NaN()), Type('x'), Type('y'),
	} {
		s.Apply(e)
	}
	typed, edited := s.Typed(), s.Edit("Zoë", 4)
	if typed != "aß日xy" || edited != "Z日xy" {
		t.Errorf("typed %q, edited %q", typed, edited)
	}
	s.Next()
	if s.Typed() != "" || s.Edit("Zoë", 4) != "Zoë" {
		t.Error("the typing outlasted its step")
	}
}

func TestRepeatIsNoPress(t *testing.T) {
	var s State
	s.Apply(Press(KeyDown))
	if !s.Repeated(KeyDown) {
		t.Error("a menu must move on the press too")
	}
	s.Next()
	if s.Repeated(KeyDown) {
		t.Error("it repeats by itself")
	}
	s.Apply(Repeat(KeyDown))
	if !s.Repeated(KeyDown) || s.Pressed(KeyDown) {
		t.Errorf("%+v", s)
	}
}

func TestConsumeTakesOnlyItsOwnKeysCharacters(t *testing.T) {
	var s State
	for _, e := range []Event{
		Press(KeyA), Type('a'), Press(KeyT), Type('t'), Type('é'), Repeat(KeyT), Type('t'), Press(KeyEnter), Type('b'),
	} {
		s.Apply(e)
	}
	if !s.Consume(KeyT) || !s.Consume(KeyEnter) || s.Typed() != "aéb" {
		t.Errorf("typed %q", s.Typed())
	}
}
