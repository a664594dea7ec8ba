// Package polygon rasterises an outline into strips of exact coverage: the share of each pixel's area that is inside.
//
// It is a scanline rasteriser that accumulates signed area. Each edge adds, to the pixels that it crosses,
// how much it changes the coverage from there rightwards, and a running sum along a row gives the
// coverage. Only the columns near an edge are summed, so the cost follows the perimeter, not the area.
package polygon

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

const (
	// StripHeight is how many rows of pixels are rasterised together.
	StripHeight = 16
	// MaxColumns is the most columns in a strip.
	MaxColumns = 1024
	// tileWidth is how many columns are passed over together, if no edge crosses them.
	tileWidth = 16
	// upright is the width, in pixels, under which an edge is taken to have none.
	upright = 1e-9
)

// Column is the coverage, out of 255, of StripHeight pixels from the top down.
type Column = [StripHeight]uint8

// Strip is a part of a polygon. No two overlap.
type Strip struct {
	Bounds image.Rectangle
	// Columns has one for each pixel across, or a single one that is the same all the way across.
	Columns []Column
}

// Polygon is an outline in pixels. Its memory is reused from one outline to the next.
type Polygon struct {
	corners []mgl64.Vec2

	// These are for one band of StripHeight rows, and are all zero between bands.
	deltas  [][StripHeight]float32 // by column: its coverage, less that of the one before
	crossed []bool                 // by tile: it has a delta

	columns []Column
}

// Start begins a new outline.
func (p *Polygon) Start() { p.corners = p.corners[:0] }

// Add adds a corner.
func (p *Polygon) Add(corner mgl64.Vec2) { p.corners = append(p.corners, corner) }

// Fill calls draw with each strip of the polygon inside a clip. A strip is valid only during that call.
// An outline with a corner that is not finite has none.
func (p *Polygon) Fill(clip image.Rectangle, draw func(Strip)) {
	bounds := p.boundsIn(clip)
	if bounds.Empty() {
		return
	}
	// An edge in the last column leaves a delta in the one after.
	columns := bounds.Dx() + 1
	tiles := columns/tileWidth + 1
	p.deltas, p.crossed = slices.Grow(p.deltas[:0], columns)[:columns], slices.Grow(p.crossed[:0], tiles)[:tiles]
	for top := bounds.Min.Y; top < bounds.Max.Y; top += StripHeight {
		band := image.Rect(bounds.Min.X, top, bounds.Max.X, min(top+StripHeight, bounds.Max.Y))
		origin := mgl64.Vec2{float64(band.Min.X), float64(top)}
		from := p.corners[len(p.corners)-1].Sub(origin)
		for _, corner := range p.corners {
			to := corner.Sub(origin)
			p.addEdge(from, to, band.Size())
			from = to
		}
		p.sum(band, draw)
	}
}

// boundsIn returns the pixels of a clip that the outline can touch.
func (p *Polygon) boundsIn(clip image.Rectangle) image.Rectangle {
	left, top, right, bottom := math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)
	for _, corner := range p.corners {
		left, top, right, bottom = min(left, corner[0]), min(top, corner[1]), max(right, corner[0]), max(bottom, corner[1])
	}
	if !(right-left < math.MaxFloat32 && bottom-top < math.MaxFloat32) {
		return image.Rectangle{}
	}
	pixel := func(x, y float64) image.Point {
		return image.Pt(int(mgl64.Clamp(x, float64(clip.Min.X), float64(clip.Max.X))), int(mgl64.Clamp(y, float64(clip.Min.Y), float64(clip.Max.Y))))
	}
	return image.Rectangle{pixel(left, top), pixel(math.Ceil(right), math.Ceil(bottom))}
}

// addEdge adds the part of an edge that is in a band. Its ends are measured from the band's corner.
func (p *Polygon) addEdge(from, to mgl64.Vec2, band image.Point) {
	winding := 1.0
	if from[1] > to[1] {
		from, to, winding = to, from, -1
	}
	top, bottom := max(from[1], 0), min(to[1], float64(band.Y))
	xAt := func(y float64) float64 { return from[0] + (to[0]-from[0])*((y-from[1])/(to[1]-from[1])) }
	for top < bottom {
		row := int(top)
		end := min(float64(row+1), bottom)
		enters, leaves := xAt(top), xAt(end)
		p.addCrossing(row, min(enters, leaves), max(enters, leaves), winding*(end-top), float64(band.X))
		top = end
	}
}

// addCrossing shares out the signed height of an edge within one row among the pixels from left to right.
func (p *Polygon) addCrossing(row int, left, right, height, bandWidth float64) {
	switch {
	case left >= bandWidth:
	case right <= 0:
		p.addInPixel(row, 0, height)
	case right-left < upright:
		p.addInPixel(row, max(left, 0), height)
	default:
		slope := height / (right - left)
		if left < 0 {
			p.addInPixel(row, 0, -left*slope)
		}
		for x, last := max(left, 0), min(right, bandWidth); x < last; {
			next := min(math.Floor(x)+1, last)
			p.addInPixel(row, min((x+next)/2, math.Nextafter(next, 0)), (next-x)*slope)
			x = next
		}
	}
}

// addInPixel adds a piece of an edge whose middle is at x. It covers what is right of it in its own pixel, and all of the next.
func (p *Polygon) addInPixel(row int, x, height float64) {
	column := int(x)
	uncovered := height * (x - float64(column))
	p.deltas[column][row] += float32(height - uncovered)
	p.deltas[column+1][row] += float32(uncovered)
	p.crossed[column/tileWidth], p.crossed[(column+1)/tileWidth] = true, true
}

// sum turns a band's deltas into strips: one for each run of tiles that are crossed, and one for each run that are not.
func (p *Polygon) sum(band image.Rectangle, draw func(Strip)) {
	var coverage [StripHeight]float32
	for start, end := 0, 0; start < band.Dx(); start = end {
		crossed := p.crossed[start/tileWidth]
		for end < band.Dx() && end-start < MaxColumns && p.crossed[end/tileWidth] == crossed {
			end = min(end+tileWidth, band.Dx())
		}
		p.columns = p.columns[:0]
		if crossed {
			for i := start; i < end; i++ {
				for row, delta := range &p.deltas[i] {
					coverage[row] += delta
				}
				p.columns = append(p.columns, quantise(&coverage))
			}
			clear(p.deltas[start:end])
		} else if column := quantise(&coverage); column != (Column{}) {
			p.columns = append(p.columns, column)
		}
		if len(p.columns) > 0 {
			draw(Strip{image.Rect(band.Min.X+start, band.Min.Y, band.Min.X+end, band.Max.Y), p.columns})
		}
	}
	clear(p.deltas[band.Dx():])
	clear(p.crossed)
}

// quantise drops the sign, which tells only which way round the outline goes.
func quantise(coverage *[StripHeight]float32) (column Column) {
	for row, signed := range coverage {
		column[row] = uint8(min(int(math.Abs(float64(signed))*math.MaxUint8+0.5), math.MaxUint8))
	}
	return column
}
