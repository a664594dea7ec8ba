// Package palette holds the app's colours.
package palette

import "github.com/evenstep/evenstep/gfx"

// From back to front, and then the accents.
var (
	Night = gfx.RGB(0x10141f)
	Line  = gfx.RGB(0x2b3550)
	Muted = gfx.RGB(0x8793b2)
	Text  = gfx.RGB(0xe9edf7)

	Amber  = gfx.RGB(0xffc45c)
	Teal   = gfx.RGB(0x4fd6be)
	Blue   = gfx.RGB(0x6ea8ff)
	Violet = gfx.RGB(0xb79cff)
	Coral  = gfx.RGB(0xff7a85)
)
