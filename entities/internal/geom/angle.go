package geom

import "math"

// Direction returns an angle's cosine and sine.
func Direction(angle float64) Vec {
	x := math.Remainder(angle, 2*math.Pi)
	square := Mul(x, x)
	sin, cos := 1.0, 1.0
	// Fourteen terms of Taylor's series, in Horner's form, leave under 1e-15 at π.
	for n := 28.0; n > 0; n -= 2 {
		sin = 1 - Mul(sin, square)/Mul(n, n+1)
		cos = 1 - Mul(cos, square)/Mul(n, n-1)
	}
	return Vec{cos, Mul(sin, x)}
}

// Angle is the reverse of [Direction], from -π to π. That of zero is 0.
func (a Vec) Angle() float64 {
	size := a.Abs()
	if size == (Vec{}) {
		return 0
	}
	angle := arctan(min(size.X, size.Y) / max(size.X, size.Y))
	if size.Y > size.X {
		angle = math.Pi/2 - angle
	}
	if a.X < 0 {
		angle = math.Pi - angle
	}
	return math.Copysign(angle, a.Y)
}

// arctan takes a tangent from 0 to 1.
func arctan(x float64) float64 {
	// Halving the angle twice brings x under 0.2, where twelve terms of the series are enough.
	for range 2 {
		x /= 1 + math.Sqrt(1+Mul(x, x))
	}
	sum := 0.0
	for n := 23.0; n > 0; n -= 2 {
		sum = 1/n - Mul(sum, Mul(x, x))
	}
	return Mul(4, Mul(sum, x))
}

// Scatter returns a direction for separating two things that are on one spot. Each number gives another.
func Scatter(n int32) Vec {
	const goldenAngle = 2.399963229728653
	return Direction(Mul(goldenAngle, float64(n)))
}
