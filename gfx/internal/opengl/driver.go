package opengl

import (
	"strings"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// Driver is the name that GL gives its renderer. Its methods say which shortcuts suit it.
type Driver string

// CurrentDriver returns the driver of the current context.
func CurrentDriver() Driver { return Driver(gl.GoStr(gl.GetString(gl.RENDERER))) }

func (d Driver) llvmpipe() bool { return strings.HasPrefix(string(d), "llvmpipe") }

// IndexesSamplers reports whether a shader may pick a sampler by index where GLSL wants a branch. llvmpipe
// allows that, as it shades one triangle at a time, and gains by it, as it would run every branch.
func (d Driver) IndexesSamplers() bool { return d.llvmpipe() }

// FlushMidFrame lets llvmpipe's threads rasterise what has been drawn while more is set up. On any other
// driver it does nothing: no gain has been measured there, and a tiled GPU would store and reload every tile.
func (d Driver) FlushMidFrame() {
	if d.llvmpipe() {
		gl.Flush()
	}
}
