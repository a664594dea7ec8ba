package broad

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/internal/property"
)

type v2 = mgl64.Vec2

func allPairs(g *Grid, position []v2, radius []float64) [][2]int32 {
	g.Build(position, radius, 1)
	return slices.Concat(g.Overlaps(0), g.Overlaps(1), g.Overlaps(Seam))
}

func TestGridFindsExactlyWhatBruteForceFinds(t *testing.T) {
	disc := rapid.Custom(func(t *rapid.T) [3]float64 {
		return [3]float64{
			rapid.Float64Range(-300, 300).Draw(t, "x"), rapid.Float64Range(-100, 100).Draw(t, "y"),
			rapid.SampledFrom([]float64{0.01, 1, 1, 1, 2, 2.5, 3, 3, 20, 150}).Draw(t, "radius"),
		}
	})
	var g Grid
	total, folds := 0, 0
	property.Check(t, func(t *rapid.T) {
		aligned, far := rapid.Bool().Draw(t, "aligned"), rapid.Bool().Draw(t, "far")
		least := rapid.IntRange(0, 400).Draw(t, "least") // Left alone, rapid makes few long lists.
		var position []v2
		var radius []float64
		var want, got [][2]int32
		var deep [400]int // by ball: how many others hold its centre
		for j, d := range rapid.SliceOfN(disc, least, 400).Draw(t, "discs") {
			if aligned {
				d = [3]float64{math.Round(d[0]), math.Round(d[1]), 3}
			}
			if far { // Groups far apart make the grid fold.
				d[0], d[1] = d[0]/4+float64(j%3)*1e6, d[1]/4-float64(j%2)*3e5
			}
			position, radius = append(position, v2{d[0], d[1]}), append(radius, d[2])
			for i := range j {
				if offset, reach := geom.From(position[i].Sub(position[j])), radius[i]+radius[j]; offset.Dot(offset) < geom.Mul(reach, reach) {
					want = append(want, [2]int32{int32(i), int32(j)})
					if offset.Length() <= min(radius[i], radius[j]) {
						deep[i], deep[j] = deep[i]+1, deep[j]+1
					}
				}
			}
		}
		for _, pair := range allPairs(&g, position, radius) {
			got = append(got, [2]int32{min(pair[0], pair[1]), max(pair[0], pair[1])})
		}
		if g.folded() {
			folds++
		}
		slices.SortFunc(got, func(a, b [2]int32) int { return cmp.Or(cmp.Compare(a[1], b[1]), cmp.Compare(a[0], b[0])) })
		// A ball that is deep in a crowd has only some of its pairs.
		crowded := func(pair [2]int32) bool { return max(deep[pair[0]], deep[pair[1]]) >= maxDeepPairs }
		got, want = slices.DeleteFunc(got, crowded), slices.DeleteFunc(want, crowded)
		if total += len(want); !slices.Equal(got, want) {
			t.Fatalf("found %d pairs, want %d", len(got), len(want))
		}
	})
	if total < 10000 || folds < 10 {
		t.Errorf("only %d pairs and %d folded grids were tried", total, folds)
	}
}

func TestCrowdOnOneSpotMakesPairsInProportionToItsSize(t *testing.T) {
	const balls = 3000
	pairs := allPairs(new(Grid), make([]v2, balls), slices.Repeat([]float64{4}, balls))
	paired := map[int32]bool{}
	for _, pair := range pairs {
		paired[pair[0]], paired[pair[1]] = true, true
	}
	if len(pairs) > balls*maxDeepPairs || len(paired) != balls {
		t.Errorf("%d pairs, of %d balls", len(pairs), len(paired))
	}
}
