package overlay

import (
	"strconv"
	"unsafe"
)

// Label builds a line of text without allocating.
type Label struct {
	buffer [96]byte
	length int
}

// Reset starts over with some text.
func (l *Label) Reset(text string) *Label {
	l.length = 0
	return l.Add(text)
}

// Add appends text, as much as fits.
func (l *Label) Add(text string) *Label {
	l.length += copy(l.buffer[l.length:], text)
	return l
}

// Number appends a number; -1 decimals means as many as it has.
func (l *Label) Number(v float64, decimals int) *Label {
	var digits [32]byte
	l.length += copy(l.buffer[l.length:], strconv.AppendFloat(digits[:0], v, 'f', decimals, 64))
	return l
}

// String is valid until the label next changes.
func (l *Label) String() string { return unsafe.String(&l.buffer[0], l.length) }
