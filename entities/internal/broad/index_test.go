package broad

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/evenstep/evenstep/entities/internal/geom"
)

func TestIndexFindsWhatBruteForceFinds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	size := func() float64 { return []float64{0, 1, 8, 8, 8, 40, 900}[random.IntN(7)] }
	point := func() geom.Vec { return geom.V(float64(random.IntN(400)-200), float64(random.IntN(400)-200)) }
	var index Index
	var all [300]*geom.Bounds
	for range 5000 {
		id := random.Int32N(int32(len(all)))
		if bounds := geom.Around(point(), geom.V(size(), size())); random.IntN(4) > 0 {
			all[id] = &bounds
			index.Set(id, bounds)
		} else {
			all[id] = nil
			index.Remove(id)
		}

		area, ray := geom.Around(point(), geom.V(size(), size())), geom.Ray{Origin: point().Grown(0.3), Way: point()}
		var near, along []int32
		index.Along(&ray, 1, func(id int32) float64 {
			along = append(along, id)
			return 1
		})
		for id, bounds := range all {
			if bounds == nil {
				continue
			}
			if bounds.Overlaps(area) {
				near = append(near, int32(id))
			}
			if enter, leave, _ := ray.Through(*bounds); max(enter, 0) < min(leave, 1) && !slices.Contains(along, int32(id)) {
				t.Fatalf("%+v missed %+v", ray, *bounds)
			}
		}
		if got := index.Near(nil, area); !slices.Equal(got, near) {
			t.Fatalf("near %+v: got %v, want %v", area, got, near)
		}
	}
}

func TestRayVisitsNothingThatIsFar(t *testing.T) {
	var index Index
	for id := range int32(10_000) {
		index.Set(id, geom.Around(geom.V(float64(id%100*16+8), float64(id/100*16+8)), geom.V(8, 8)))
	}
	visits := 0
	index.Along(&geom.Ray{Origin: geom.V(500, 500), Way: geom.V(64, 64)}, 1, func(int32) float64 {
		visits++
		return 1
	})
	if visits < 5 || visits > 30 {
		t.Errorf("a ray over 5 tiles of a diagonal visited %d", visits)
	}
}
