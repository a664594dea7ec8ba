package geom

// What a world accepts.
const (
	// Limit bounds every coordinate, size and speed, so that no product of them overflows.
	Limit = 1e9
	// MinSize is the smallest radius or side: well above the tolerances of collision.
	MinSize = 0.01
	// MinMass and MaxMass allow the default mass of any size.
	MinMass = 1e-6
	MaxMass = Limit * Limit
)
