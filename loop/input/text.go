package input

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/evenstep/evenstep/loop/internal/typist"
)

// MaxTyped is the most characters and backspaces that a State holds. A loop keeps any more for the next.
const MaxTyped = 32

const backspace = '\b'

// strokes is the characters and backspaces of one step or frame, in order.
type strokes struct {
	list   [MaxTyped]rune
	keys   [MaxTyped]Button // that typed each, or 0
	count  int
	typist typist.Tracker
}

func (s *strokes) addCharacter(code float64) {
	key := Button(s.typist.Character())
	if code >= 0 && code <= unicode.MaxRune && utf8.ValidRune(rune(code)) && !unicode.IsControl(rune(code)) {
		s.add(rune(code), key)
	}
}

// addKey takes a press or a repeat.
func (s *strokes) addKey(b Button) {
	s.typist.Down(uint16(b))
	if b == KeyBackspace {
		s.add(backspace, b)
	}
}

func (s *strokes) add(r rune, key Button) {
	if s.count < MaxTyped {
		s.list[s.count], s.keys[s.count] = r, key
		s.count++
	}
}

// remove takes out what a key typed.
func (s *strokes) remove(key Button) {
	all := *s
	*s = strokes{typist: all.typist}
	for i := range all.count {
		if all.keys[i] != key {
			s.add(all.list[i], all.keys[i])
		}
	}
}

// Typed returns the characters typed in this step or frame, as the user's layout, Shift and dead keys make them.
func (s *State) Typed() string {
	return strings.ReplaceAll(string(s.strokes.list[:s.strokes.count]), string(backspace), "")
}

// Edit returns text with this step's or frame's typing and Backspace applied to its end, in order.
// It grows to limit characters at most.
//
//	name = f.Input.Edit(name, 12)
func (s *State) Edit(text string, limit int) string {
	for _, r := range s.strokes.list[:s.strokes.count] {
		if r == backspace {
			_, size := utf8.DecodeLastRuneInString(text)
			text = text[:len(text)-size]
		} else if utf8.RuneCountInString(text) < limit {
			text += string(r)
		}
	}
	return text
}
