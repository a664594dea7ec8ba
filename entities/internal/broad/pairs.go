package broad

import (
	"math"
	"slices"

	"github.com/evenstep/evenstep/entities/internal/geom"
)

// Seam is the band between the other two. Their pairs have no ball in common.
const Seam = 2

// maxDeepPairs bounds the pairs that a ball makes in a run of others that hold its centre. A crowd on one
// spot would otherwise make a pair of every two. With fewer it separates just as well.
const maxDeepPairs = 64

// band is some rows of the grid, and the pairs whose upper ball is in them.
type band struct {
	from, to int32 // in grid.sorted
	pairs    [][2]int32
	_        [64]byte // keeps two cores off one cache line
}

// Overlaps returns a band's overlapping balls, in an order that depends only on the balls.
func (g *Grid) Overlaps(band int) [][2]int32 {
	p := &g.bands[band]
	// Room for a pair a ball, so that a busy step does not allocate.
	p.pairs = resized(p.pairs, int(p.to-p.from)+512)[:0]
	g.pairNeighbours(p)
	if band == Seam {
		g.pairAcrossFold(p)
		g.pairGiants(p)
	}
	return p.pairs
}

// pairNeighbours tests each ball against the rest of its cell, the next cell, and the three below.
//
// Those runs are so short and uneven that looping over them is mostly mispredicted
// branches. So candidates are listed four at a time, whether or not that many
// count, and then sifted with no branch at all.
func (g *Grid) pairNeighbours(p *band) {
	const (
		siftAt   = 256 // candidates
		shortRun = 4   // what listFour lists
	)
	var list [siftAt + 2*shortRun][2]int32
	n := 0
	sorted, start, columns, wrap := g.sorted, g.start, g.columns, g.wrap
	for a, to := p.from, p.to; a < to; a++ {
		c := sorted[a].cell
		under := (c + columns - 1) & wrap
		beside, below, end := start[c+2], start[under], start[under+3]
		if n >= siftAt || beside-a > shortRun+1 || end-below > shortRun {
			p.sift(sorted, list[:n])
			n = 0
			if beside-a > shortRun+1 || end-below > shortRun {
				p.pairWith(&sorted[a], sorted[a+1:beside])
				p.pairWith(&sorted[a], sorted[below:end])
				continue
			}
		}
		listFour((*[4][2]int32)(list[n:]), a, a+1)
		n += int(beside - a - 1)
		listFour((*[4][2]int32)(list[n:]), a, below)
		n += int(end - below)
	}
	p.sift(sorted, list[:n])
}

func listFour(list *[4][2]int32, a, b int32) {
	list[0][0], list[1][0], list[2][0], list[3][0] = a, a, a, a
	list[0][1], list[1][1], list[2][1], list[3][1] = b, b+1, b+2, b+3
}

// sift adds those candidates that overlap to the pairs.
func (p *band) sift(sorted []disc, candidates [][2]int32) {
	n := len(p.pairs)
	pairs := slices.Grow(p.pairs, len(candidates))[:n+len(candidates)]
	for i := range candidates {
		a, b := &sorted[candidates[i][0]], &sorted[candidates[i][1]]
		pairs[n][0], pairs[n][1] = a.ball, b.ball
		n += int(math.Float64bits(a.clearance(b)) >> 63)
	}
	p.pairs = pairs[:n]
}

// clearance is negative if two discs overlap.
func (a *disc) clearance(b *disc) float64 {
	x, y, reach := b.centre.X-a.centre.X, b.centre.Y-a.centre.Y, a.radius+b.radius
	return float64(x*x) + float64(y*y) - float64(reach*reach)
}

// pairWith pairs a ball with a run of others, until it is deep in maxDeepPairs of them.
func (p *band) pairWith(a *disc, others []disc) {
	deep := 0
	for i := range others {
		b := &others[i]
		if a.clearance(b) >= 0 {
			continue
		}
		p.pairs = append(p.pairs, [2]int32{a.ball, b.ball})
		if offset, near := a.centre.Sub(b.centre), min(a.radius, b.radius); offset.Dot(offset) < geom.Mul(near, near) {
			deep++
		}
		if deep == maxDeepPairs {
			return
		}
	}
}

// pairGiants tests each giant against the cells that it covers, and the giants against each other.
func (g *Grid) pairGiants(p *band) {
	big := &g.giants
	if len(big.ball) == 0 {
		return
	}
	for i, ball := range big.ball {
		a := disc{geom.From(big.position[i]), geom.Mul(big.radius[i], g.swell), ball, 0}
		offset, reach := a.centre.Sub(g.origin), a.radius+geom.Mul(g.swell, g.largest)+geom.Touching
		if g.folded() {
			g.pairFoldedGiant(p, &a, reach)
			continue
		}
		index := func(at float64, count int32) int32 {
			return int32(geom.Clamp(geom.Mul(at, g.perUnit), 0, float64(count-1)))
		}
		left, right := index(offset.X-reach, g.columns-2)+1, index(offset.X+reach, g.columns-2)+2
		for row := index(offset.Y-reach, g.rows); row <= index(offset.Y+reach, g.rows); row++ {
			p.pairWith(&a, g.sorted[g.start[row*g.columns+left]:g.start[row*g.columns+right]])
		}
	}
	if g.coarser == nil {
		g.coarser = new(Grid)
	}
	g.coarser.Build(big.position, big.radius, g.swell)
	for band := range g.bands {
		for _, pair := range g.coarser.Overlaps(band) {
			p.pairs = append(p.pairs, [2]int32{big.ball[pair[0]], big.ball[pair[1]]})
		}
	}
}
