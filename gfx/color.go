package gfx

// Color is sRGB with straight alpha, each from 0 to 1.
type Color struct{ R, G, B, A float32 }

// White is opaque white.
var White = Color{1, 1, 1, 1}

// RGB returns the opaque colour 0xRRGGBB.
func RGB(hex uint32) Color {
	return Color{float32(hex>>16&255) / 255, float32(hex>>8&255) / 255, float32(hex&255) / 255, 1}
}

// Fade returns the colour with its opacity multiplied.
func (c Color) Fade(opacity float64) Color {
	c.A *= float32(opacity)
	return c
}

func (c Color) premultiplied() Color {
	a := unit(c.A)
	return Color{unit(c.R) * a, unit(c.G) * a, unit(c.B) * a, a}
}

func (c Color) bytes() [4]uint8 {
	c = c.premultiplied()
	return [4]uint8{uint8(c.R*255 + 0.5), uint8(c.G*255 + 0.5), uint8(c.B*255 + 0.5), uint8(c.A*255 + 0.5)}
}

func unit(v float32) float32 { return min(max(v, 0), 1) }
