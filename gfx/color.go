package gfx

// Color is sRGB with straight alpha, each from 0 to 1.
type Color struct{ R, G, B, A float32 }

// White is opaque white.
var White = Color{1, 1, 1, 1}

// RGB returns the opaque colour 0xRRGGBB.
func RGB(hex uint32) Color {
	return Color{float32(hex>>16&255) / 255, float32(hex>>8&255) / 255, float32(hex&255) / 255, 1}
}

// Fade returns the colour with its alpha multiplied by opacity, so Fade(1) changes nothing. The result is never the zero
// Color, which means "the default" as a tint.
func (c Color) Fade(opacity float64) Color {
	c.A *= float32(opacity)
	if c == (Color{}) {
		const invisible = 1e-9
		c.R = invisible
	}
	return c
}

func (c Color) premultiplied() Color {
	a := unit(c.A)
	return Color{unit(c.R) * a, unit(c.G) * a, unit(c.B) * a, a}
}

func (c Color) bytes() [4]uint8 {
	a := unit(c.A)
	return [4]uint8{uint8(unit(c.R)*a*255 + 0.5), uint8(unit(c.G)*a*255 + 0.5), uint8(unit(c.B)*a*255 + 0.5), uint8(a*255 + 0.5)}
}

// unit clamps to 0..1, and takes NaN for 0.
func unit(v float32) float32 {
	switch {
	case v > 1:
		return 1
	case v > 0:
		return v
	}
	return 0
}
