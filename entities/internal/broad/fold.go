package broad

import (
	"math"
	"math/bits"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities/internal/geom"
)

// A grid that spans groups of balls far apart has huge cells, each with a whole group in it.
// It is then folded: cells keep their least size, and their numbers wrap round a table.
// That changes the order of pairs, on which hashes depend, so it is not done lightly.
const (
	// A grid folds if its cells are stretched times too wide, and more pairs share a cell
	// than sharingPerBall for each ball and freeSharing besides.
	stretched      = 1.5
	sharingPerBall = 1
	freeSharing    = 1000
	// foldStride is a row's length, as a share of the table. The golden ratio keeps rows from landing on each other.
	foldStride = 0.382
	// foldSlack widens the cells for the rounding of coordinates that are far from the origin.
	foldSlack = 1.001
)

func (g *Grid) folded() bool { return g.wrap >= 0 }

// fold finds each ball's cell in a folded grid.
func (g *Grid) fold(position []mgl64.Vec2, radius []float64) {
	cells := int32(2) << bits.Len(uint(len(radius)))
	g.wrap, g.columns, g.perUnit = cells-1, int32(geom.Mul(foldStride, float64(cells)))|1, 1/geom.Mul(g.leastSide(), foldSlack)
	spare := cells + 2 // A run of three cells may start at the last.
	g.reset(spare, len(radius))
	for i, r := range radius {
		c := spare
		if r <= g.largest {
			c = g.foldedCell(g.place(geom.From(position[i])))
		}
		g.cell[i] = c
		g.start[c]++
	}
}

func (g *Grid) place(at geom.Vec) (column, row int64) {
	at = at.Sub(g.origin).Scale(g.perUnit)
	return int64(at.X), int64(at.Y)
}

func (g *Grid) foldedCell(column, row int64) int32 {
	return int32(row*int64(g.columns)+column) & g.wrap
}

func (g *Grid) discsIn(cell int32) []disc {
	cell &= g.wrap
	return g.sorted[g.start[cell]:g.start[cell+1]]
}

// pairAcrossFold finishes the runs of cells that pairNeighbours cut off at the table's end.
func (g *Grid) pairAcrossFold(p *band) {
	if !g.folded() || len(g.sorted) == 0 {
		return
	}
	for _, cells := range [...][2]int32{{-1, 0}, {-g.columns - 1, 0}, {-g.columns, 0}, {-g.columns, 1}} {
		discs := g.discsIn(cells[0])
		for i := range discs {
			p.pairWith(&discs[i], g.discsIn(cells[1]))
		}
	}
}

func (g *Grid) pairFoldedGiant(p *band, giant *disc, reach float64) {
	if across := math.Ceil(geom.Mul(2, geom.Mul(reach, g.perUnit))) + 1; geom.Mul(across, across) > float64(len(g.sorted)) {
		p.pairWith(giant, g.sorted)
		return
	}
	left, top := g.place(giant.centre.Grown(-reach))
	right, bottom := g.place(giant.centre.Grown(reach))
	for row := top; row <= bottom; row++ {
		for column := left; column <= right; column++ {
			// Another of the giant's cells may fold onto this one.
			discs := g.discsIn(g.foldedCell(column, row))
			for i := range discs {
				if x, y := g.place(discs[i].centre); x == column && y == row {
					p.pairWith(giant, discs[i:i+1])
				}
			}
		}
	}
}
