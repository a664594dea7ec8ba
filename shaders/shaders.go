// Package shaders holds the GLSL 4.10 that gfx draws with. Colours in it are premultiplied.
package shaders

import "embed"

// Files holds the shaders. A game can read them as a start for its own.
//
//go:embed *.vert *.frag
var Files embed.FS
