package polygon

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func finish(p *Polygon, corners []mgl64.Vec2) (area float64) {
	p.Start()
	for _, corner := range corners {
		p.Add(corner)
	}
	p.Finish()
	for _, t := range p.Triangles {
		area += math.Abs(cross(p.corners[t[0]], p.corners[t[1]], p.corners[t[2]])) / 2
	}
	return area
}

func TestTrianglesCoverAStarOnceEitherWayRound(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var p Polygon
	for range 300 {
		star, want := make([]mgl64.Vec2, 4+random.IntN(60)), 0.0
		for i := range star {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(star)))
			star[i] = mgl64.Vec2{cos, sin}.Mul(5 + 100*random.Float64())
		}
		for i := range star {
			want += cross(mgl64.Vec2{}, star[i], star[(i+1)%len(star)]) / 2
		}
		for range 2 {
			if slices.Reverse(star); math.Abs(finish(&p, star)/want-1) > 1e-9 {
				t.Fatalf("%v covers %v, want %v", star, finish(&p, star), want)
			}
		}
	}
}

func TestRepeatedAndStraightCornersChangeNothing(t *testing.T) {
	var p Polygon
	comb := []mgl64.Vec2{{0, 0}, {10, 0}, {10, 0}, {20, 0}, {30, 0}, {30, 20}, {20, 20}, {20, 10}, {10, 10}, {10, 20}, {0, 20}, {0, 10}, {0, 0}}
	if area := finish(&p, comb); area != 500 || p.Inner[0].Sub(mgl64.Vec2{0.5, 0.5}).Len() > 1e-9 {
		t.Error(area, p.Inner)
	}
}

func TestOutlineWithNoAreaOrThatCrossesItselfEnds(t *testing.T) {
	var p Polygon
	for _, corners := range [][]mgl64.Vec2{nil, {{1, 1}}, {{0, 0}, {1, 1}, {2, 2}}, {{0, 0}, {math.NaN(), 1}, {2, 0}}} {
		if finish(&p, corners); len(p.Triangles)+len(p.Inner) > 0 {
			t.Error(corners, p.Triangles)
		}
	}
	if finish(&p, []mgl64.Vec2{{0, 0}, {9, 9}, {9, 0}, {0, 5}, {7, 3}}); len(p.Triangles) != 3 {
		t.Error(p.Triangles)
	}
}
