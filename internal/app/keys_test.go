package app

import (
	"testing"

	"github.com/evenstep/evenstep/loop/input"
)

func TestTGivesFewerStepsAndShiftTMoreFromAnyRate(t *testing.T) {
	for rate := 1.0; rate <= 300; rate += 0.5 {
		fewer, more := nextRate(rate, false), nextRate(rate, true)
		if fewer > rate || more < rate || (fewer < rate) != (rate > 10) || (more > rate) != (rate < 240) {
			t.Errorf("from %v, T gives %v and Shift-T %v", rate, fewer, more)
		}
	}
}

func TestAltEnterTogglesFullscreenAsF11Does(t *testing.T) {
	press, release := input.Press, input.Release
	for _, c := range []struct {
		events []input.Event
		want   bool
	}{
		{[]input.Event{press(input.KeyF11)}, true},
		{[]input.Event{press(input.KeyRightAlt), press(input.KeyEnter)}, true},
		{[]input.Event{press(input.KeyLeftAlt), press(input.KeyEnter), release(input.KeyEnter), release(input.KeyLeftAlt)}, true},
		{[]input.Event{press(input.KeyEnter)}, false},
		{[]input.Event{press(input.KeyLeftAlt)}, false},
	} {
		var state input.State
		for _, e := range c.events {
			state.Apply(e)
		}
		if togglesFullscreen(&state) != c.want {
			t.Errorf("%v: want %v", c.events, c.want)
		}
	}
}
