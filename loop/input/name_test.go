package input

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestEveryNumberHasANameThatParsesBack(t *testing.T) {
	for b := range 2 * buttonCount {
		name := ButtonName(b)
		for _, text := range []string{name, strings.ToLower(name), " " + strings.ToUpper(name) + "\r\n"} {
			if got, err := ParseButton(text); got != b || err != nil {
				t.Errorf("%d is %q, which parses as %d: %v", b, text, got, err)
			}
		}
	}
	for _, bad := range []string{"", " ", "Caps", "Button", "Button -1", "Button 65536", "Button 5x", "Pad 5 A", "280"} {
		_, err := ParseButton(bad)
		if err == nil || !strings.Contains(err.Error(), fmt.Sprintf("%q", bad)) {
			t.Errorf("%q: %v", bad, err)
		}
	}
}

// Games store both the numbers and the names.
func TestNumbersAndNamesStay(t *testing.T) {
	for b, want := range map[Button]string{
		Key5: "53 5", KeyWorld2: "162 World 2", KeyEnd: "269 End", KeyCapsLock: "280 Caps Lock", KeyPause: "284 Pause", KeyF25: "314 F25",
		KeyNumpad5: "325 Numpad 5", KeyNumpadEqual: "336 Numpad =", KeyMenu: "348 Menu", MouseMiddle: "354 Middle Click", Mouse8: "359 Mouse 8",
		PadLeft: "398 Pad Left", PadA.OnPad(3): "432 Pad 4 A", 200: "200 Button 200",
	} {
		stored, err := json.Marshal(b)
		got := fmt.Sprint(b, " ", ButtonName(b))
		if got != want || err != nil || string(stored) != fmt.Sprint(b) {
			t.Errorf("%q, stored as %s, want %q", got, stored, want)
		}
	}
}

func TestPressedButtonsAreThoseOfThisState(t *testing.T) {
	var s State
	s.Apply(Press(KeyW))
	s.Next()
	for _, e := range []Event{Press(PadA.OnPad(3)), Press(Mouse5), Press(KeyA), Release(KeyA), Press(KeyEscape), Release(KeyW)} {
		s.ApplyAt(e, time.Second)
	}
	s.Consume(KeyEscape)
	got := slices.Collect(s.PressedButtons())
	if !slices.Equal(got, []Button{KeyA, Mouse5, PadA.OnPad(3)}) {
		t.Error(got)
	}
	kept := s
	s.Next()
	_, consumed := kept.PressedAt(KeyEscape)
	_, outlasts := s.PressedAt(KeyA)
	at, ok := kept.PressedAt(KeyA)
	if at != time.Second || !ok || consumed || outlasts {
		t.Error(at, ok, consumed, outlasts)
	}
}
