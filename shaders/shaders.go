// Package shaders holds GLSL 4.10: the crowd's, which gfx draws with, and a plain quad with a
// shape and a sprite shader for a game's own GL calls. Colours in it are premultiplied.
package shaders

import "embed"

// Files holds the shaders. A game can read them as a start for its own.
//
//go:embed *.vert *.frag
var Files embed.FS
