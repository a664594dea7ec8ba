package gfx

import (
	"slices"
	"testing"
	"time"

	"github.com/evenstep/evenstep/loop"
	"github.com/evenstep/evenstep/loop/input"
)

func TestTimestampsPairWithTheirEventsThroughRepeatsAndTheWheel(t *testing.T) {
	win := open(t, 1)
	win.handle.SetPos(0, 0)
	win.handle.Focus()
	shell(t, "xset r rate 50 50 && xdotool mousemove 50 50")
	win.Poll(nil)

	// All of these happen before one poll, each at a time that is known within bounds.
	type sent struct {
		event    input.Event
		from, to time.Duration
	}
	var script []sent
	send := func(command string, e input.Event) {
		from := win.Now()
		shell(t, "xdotool "+command)
		script = append(script, sent{e, from - time.Millisecond, win.Now() + time.Millisecond})
		time.Sleep(80 * time.Millisecond)
	}
	send("keydown d", input.Press(input.KeyD))
	send("click 4 mousedown 3", input.Press(input.MouseRight))
	send("keyup d", input.Release(input.KeyD))
	send("mousedown 2", input.Press(input.MouseMiddle))
	send("keydown d", input.Press(input.KeyD))
	send("mousedown 9", input.Press(input.Mouse5))
	send("mouseup 3", input.Release(input.MouseRight))
	send("keydown Caps_Lock", input.Press(input.KeyCapsLock))

	repeats := 0
	pollUntil(t, win, "the events", func(status loop.Status) bool {
		for i, e := range status.Events {
			switch {
			case e == input.Repeat(input.KeyD):
				repeats++
			case e == input.Type('d') && status.Events[i-1].Down && status.Times[i] != status.Times[i-1]:
				t.Error("a character lacks its key's timestamp")
			case e.Axis == 0:
				want, at := script[0], status.Times[i]
				if e != want.event || at < want.from || at > want.to {
					t.Fatalf("%v at %v, want %+v", e, at, want)
				}
				script = script[1:]
			}
		}
		return len(script) == 0
	})
	if repeats == 0 {
		t.Error("D never repeated")
	}

	lostAt := win.Now()
	shell(t, "xdotool windowfocus $(xdotool search --maxdepth 0 --name '')")
	pollUntil(t, win, "the release that comes with losing the focus", func(status loop.Status) bool {
		i := slices.Index(status.Events, input.Release(input.KeyD))
		if i >= 0 && status.Times[i] < lostAt {
			t.Errorf("the focus was lost after %v, and D came up at %v", lostAt, status.Times[i])
		}
		return i >= 0
	})
}

func TestEveryKeyHasANameOfItsOwn(t *testing.T) {
	win := open(t, 1)
	named := map[string]input.Button{}
	for b := range input.PadLeft + 1 {
		name := win.KeyName(b)
		if other, taken := named[name]; taken {
			t.Errorf("%d and %d are both %q", other, b, name)
		}
		named[name] = b
	}
	if named["Caps Lock"] != input.KeyCapsLock || named["5"] != input.Key5 || named["Numpad 5"] != input.KeyNumpad5 {
		t.Error(named)
	}
}
