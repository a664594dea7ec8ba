package input

import (
	"fmt"
	"strconv"
	"strings"
)

// names is filled once, and only read afterwards.
var names = makeNames()

func makeNames() (names [buttonCount]string) {
	row := func(first Button, list ...string) { copy(names[first:], list) }
	numbered := func(first, last Button, prefix string, number int) {
		for b := first; b <= last; b++ {
			names[b] = fmt.Sprint(prefix, number+int(b-first))
		}
	}
	for _, character := range "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ',-./;=[\\]`" {
		names[character] = string(character)
	}
	row(KeySpace, "Space")
	numbered(KeyWorld1, KeyWorld2, "World ", 1)
	row(KeyEscape, "Esc", "Enter", "Tab", "Backspace", "Insert", "Delete", "Right", "Left", "Down", "Up", "Page Up", "Page Down", "Home", "End")
	row(KeyCapsLock, "Caps Lock", "Scroll Lock", "Num Lock", "Print Screen", "Pause")
	numbered(KeyF1, KeyF25, "F", 1)
	numbered(KeyNumpad0, KeyNumpad9, "Numpad ", 0)
	row(KeyNumpadDecimal, "Numpad .", "Numpad /", "Numpad *", "Numpad -", "Numpad +", "Numpad Enter", "Numpad =")
	row(KeyLeftShift, "Left Shift", "Left Ctrl", "Left Alt", "Left Super", "Right Shift", "Right Ctrl", "Right Alt", "Right Super", "Menu")
	row(MouseLeft, "Left Click", "Right Click", "Middle Click")
	numbered(Mouse4, Mouse8, "Mouse ", 4)

	onPad := []string{"A", "B", "X", "Y", "LB", "RB", "Back", "Start", "Guide", "Left Stick", "Right Stick", "Up", "Right", "Down", "Left"}
	for i, name := range onPad {
		b := PadA + Button(i)
		names[b] = "Pad " + name
		for pad := 1; pad < Pads; pad++ {
			names[b.OnPad(pad)] = fmt.Sprintf("Pad %d %s", pad+1, name)
		}
	}
	return names
}

// ButtonName returns a name that no other button has, such as "W", "Caps Lock", "Numpad 5", "Mouse 4" or
// "Pad 2 Start". It is the same on every layout and in every release, so it suits a settings file. To show
// a key as the player's layout labels it, use gfx.Window.KeyName. A number that is no button is "Button 200".
func ButtonName(b Button) string {
	if b < buttonCount && names[b] != "" {
		return names[b]
	}
	return fmt.Sprint("Button ", int(b))
}

// ParseButton is the reverse of [ButtonName]. It ignores case, and spaces around the name.
func ParseButton(name string) (Button, error) {
	trimmed := strings.TrimSpace(name)
	for b, known := range &names {
		if known != "" && strings.EqualFold(known, trimmed) {
			return Button(b), nil
		}
	}
	if digits, ok := strings.CutPrefix(strings.ToLower(trimmed), "button "); ok {
		if number, err := strconv.ParseUint(digits, 10, 16); err == nil {
			return Button(number), nil
		}
	}
	return 0, fmt.Errorf(`there is no button %q; names are like "W", "Space", "Left Shift", "Numpad 5", "Left Click" and "Pad A"`, name)
}
