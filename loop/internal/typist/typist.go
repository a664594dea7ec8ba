// Package typist tells which key typed a character. Desktops report the two apart: first the press
// or the repeat, and then its character, which an input method can delay until a later poll.
package typist

// These are the numbers of input.Button, which cannot be imported here. Keys outside them type nothing.
const (
	lastMainKey              = 255
	firstNumpad, numpadEqual = 320, 336
	numpadEnter              = 335
	lastKey                  = 348
)

// Tracker follows keys and characters in the order in which they came. The zero value is ready.
type Tracker struct {
	key uint16 // whose character has yet to come, or 0
}

// Down takes a press or a repeat.
func (t *Tracker) Down(button uint16) {
	switch {
	case button <= lastMainKey, button >= firstNumpad && button <= numpadEqual && button != numpadEnter:
		t.key = button
	case button <= lastKey:
		t.key = 0
	}
}

// Up takes a release.
func (t *Tracker) Up(button uint16) {
	if button == t.key {
		t.key = 0
	}
}

// Character takes a character, and returns the key that typed it, or 0 if none did.
func (t *Tracker) Character() (key uint16) {
	key, t.key = t.key, 0
	return key
}
