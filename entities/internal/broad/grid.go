// Package broad is the broad phase: it finds the bodies that may overlap, in an order that depends on the world alone.
package broad

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities/internal/geom"
)

const (
	// cellsPerBall caps the grid's memory, and the time to clear it, where balls are sparse.
	cellsPerBall = 3
	// outsize is the radius, in mean radii, past which a ball goes to a coarser grid.
	// One giant would otherwise make every cell hold hundreds.
	outsize = 3
)

// Grid finds overlapping balls. It sorts them by cell with a counting sort, so
// that each ball's neighbours lie in two short runs of one array.
type Grid struct {
	origin         geom.Vec
	perUnit        float64 // cells per unit of length
	columns, rows  int32   // with an empty border, so that no neighbour is out of range
	largest, swell float64
	wrap           int32 // a mask for cell numbers; all ones unless the grid is folded

	cell   []int32
	start  []int32 // of each cell in sorted
	sorted []disc
	bands  [3]band

	giants  giants
	coarser *Grid
}

type disc struct {
	centre     geom.Vec
	radius     float64
	ball, cell int32
}

// giants are the balls that are too large for a grid.
type giants struct {
	ball     []int32
	position []mgl64.Vec2
	radius   []float64
}

// Build sorts the balls, as if they were swell times as large.
func (g *Grid) Build(position []mgl64.Vec2, radius []float64, swell float64) {
	g.swell, g.giants.ball = swell, g.giants.ball[:0]
	var above, below, end int32
	if len(position) > 1 {
		g.measure(position, radius)
		if g.count(position, radius) {
			g.fold(position, radius)
		}
		g.sort(position, radius)
		end = int32(len(g.sorted))
		below = end
		if !g.folded() {
			row := g.sorted[end/2].cell / g.columns
			above, below = g.start[row*g.columns], g.start[(row+1)*g.columns]
		}
	}
	for i, span := range [...][2]int32{{0, above}, {below, end}, Seam: {above, below}} {
		g.bands[i].from, g.bands[i].to = span[0], span[1]
	}
}

// measure chooses the cells, and sets the giants aside.
func (g *Grid) measure(position []mgl64.Vec2, radius []float64) {
	low, high := geom.From(position[0]), geom.From(position[0])
	total, largest := 0.0, 0.0
	for i, r := range radius {
		x, y := position[i][0], position[i][1]
		// New extremes are rare, so branches beat min and max.
		if x < low.X || y < low.Y || x > high.X || y > high.Y || r > largest {
			low, high, largest = geom.V(min(low.X, x), min(low.Y, y)), geom.V(max(high.X, x), max(high.Y, y)), max(largest, r)
		}
		total += r
	}

	big := &g.giants
	big.position, big.radius = big.position[:0], big.radius[:0]
	if ordinary := geom.Mul(outsize, total) / float64(len(radius)); largest > ordinary {
		largest = 0
		for i, r := range radius {
			if r <= ordinary {
				largest = max(largest, r)
				continue
			}
			big.ball, big.position, big.radius = append(big.ball, int32(i)), append(big.position, position[i]), append(big.radius, r)
		}
	}

	extent, cells := high.Sub(low), float64(cellsPerBall*len(radius))
	g.largest = largest
	side := max(g.leastSide(), math.Sqrt(geom.Mul(extent.X, extent.Y)/cells), max(extent.X, extent.Y)/cells)
	g.origin, g.perUnit, g.wrap = low, 1/side, -1
	g.columns, g.rows = int32(geom.Mul(extent.X, g.perUnit))+3, int32(geom.Mul(extent.Y, g.perUnit))+2
}

// leastSide is a hair over a diameter, so that rounding cannot put touching balls two cells apart.
func (g *Grid) leastSide() float64 { return geom.Mul(geom.Mul(g.largest, g.swell), 2.000001) }

// reset makes room for a number of cells, and one more for the giants, which is later cut off.
func (g *Grid) reset(cells int32, balls int) {
	g.cell, g.sorted, g.start = resized(g.cell, balls), resized(g.sorted, balls), resized(g.start, int(cells)+2)
	clear(g.start)
}

// count finds each ball's cell. It reports whether the cells are crowded because they are stretched.
func (g *Grid) count(position []mgl64.Vec2, radius []float64) (sparse bool) {
	spare := g.columns * g.rows
	g.reset(spare, len(radius))
	cell, start, sharing := g.cell, g.start, 0
	origin, perUnit, columns, largest := g.origin, g.perUnit, g.columns, g.largest
	for i, r := range radius {
		if r > largest {
			cell[i] = spare
			start[spare]++
			continue
		}
		c := int32(geom.Mul(position[i][1]-origin.Y, perUnit))*columns + int32(geom.Mul(position[i][0]-origin.X, perUnit)) + 1
		cell[i], sharing = c, sharing+int(start[c])
		start[c]++
	}
	return sharing > sharingPerBall*len(radius)+freeSharing && geom.Mul(g.leastSide(), perUnit) < 1/stretched
}

// sort is the rest of the counting sort.
func (g *Grid) sort(position []mgl64.Vec2, radius []float64) {
	cell, start, sorted, spare := g.cell, g.start, g.sorted, len(g.start)-2
	var end int32
	for c, count := range start {
		end += count
		start[c] = end
	}
	for i, c := range cell {
		start[c]--
		d := &sorted[start[c]]
		d.centre, d.radius, d.ball, d.cell = geom.V(position[i][0], position[i][1]), geom.Mul(radius[i], g.swell), int32(i), c
	}
	g.sorted = sorted[:start[spare]]
}

// resized leaves headroom, so that a length that wavers does not allocate again.
func resized[T any](list []T, length int) []T {
	if length > cap(list) {
		list = slices.Grow(list[:0:0], length+length/16+64)
	}
	return list[:length]
}
