package entities

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestRayAtASeamGetsTheWallsNormal(t *testing.T) {
	w := NewWorld(Options{})
	for y := range 20 {
		w.AddBox(Box{Position: v2{168, 16*float64(y) + 8}, Size: v2{16, 16}})
	}
	from := v2{120, 168} // the middle of a tile
	for _, way := range []v2{{100, 100}, {100, -100}} {
		if hit, _ := w.CastRay(from, from.Add(way), 0); hit.Normal != (v2{-1, 0}) {
			t.Errorf("a ray along %v meets a flat wall of tiles at %v with the normal %v, not [-1 0]", way, hit.Point, hit.Normal)
		}
	}
}

func TestRayFromTheFeetFindsStillGround(t *testing.T) {
	missed := 0
	for i := range 200 {
		w := NewWorld(Options{Gravity: down})
		w.AddBox(Box{Position: v2{0, 8}, Size: v2{1000, 16}})
		hero := w.AddCharacter(Character{Position: v2{0, -20 - float64(i)}, Size: v2{12, 24}, Layer: 2})
		steps(w, 60)
		feet := hero.Position().Add(v2{0, 12})
		if _, hit := w.CastRay(feet, feet.Add(v2{0, 4}), DefaultLayer); !hit {
			missed++
		}
	}
	if missed > 0 {
		t.Errorf("after %d of 200 landings, a ray down from the feet found no ground", missed)
	}
}

func TestRayAtASeamGetsTheFloorsNormal(t *testing.T) {
	w := NewWorld(Options{})
	for x := range 100 {
		w.AddBox(Box{Position: v2{16*float64(x) + 8, 108}, Size: v2{16, 16}})
	}
	wrong, from := 0, v2{803.7, 11.3}
	for x := 1; x < 100; x++ { // at each corner, as for a field of view
		way := v2{16 * float64(x), 100}.Sub(from).Normalize().Mul(1000)
		if hit, _ := w.CastRay(from, from.Add(way), 0); hit.Normal != (v2{0, -1}) {
			wrong++
		}
	}
	if wrong > 0 {
		t.Errorf("%d of 99 rays at the seams of a flat floor got a normal other than [0 -1]", wrong)
	}
}

func TestRayDoesNotLeakThroughAJoint(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, segments := range []bool{true, false} {
		w := NewWorld(Options{})
		var joints []v2
		for i := range 40 {
			if a, b := float64(i)*math.Pi/20, float64(i+1)*math.Pi/20; segments {
				joints = append(joints, v2{100 * math.Cos(a), 100 * math.Sin(a)})
				w.AddCapsule(Capsule{From: joints[i], To: v2{100 * math.Cos(b), 100 * math.Sin(b)}})
			} else { // tiles that meet only at their corners
				w.AddBox(Box{Position: v2{16*float64(i-20) + 8, 200 - 16*float64(i-20) - 8}, Size: v2{16, 16}})
				joints = append(joints, v2{16 * float64(max(i, 1)-20), 200 - 16*float64(max(i, 1)-20)})
			}
		}
		leaks := 0
		for i := range 20000 {
			from := v2{r.Float64()*100 - 50, r.Float64()*100 - 50}
			if _, hit := w.CastRay(from, from.Add(joints[i%40].Sub(from).Mul(3)), 0); !hit {
				leaks++
			}
		}
		if leaks > 0 {
			t.Errorf("segments %v: %d of 20000 rays leaked", segments, leaks)
		}
	}
}

func TestRayNormalFacesTheRayOnBothSidesOfASegment(t *testing.T) {
	w := NewWorld(Options{})
	w.AddCapsule(Capsule{From: v2{-50, -20}, To: v2{50, 20}})
	for _, y := range []float64{-100, 100} {
		if hit, ok := w.CastRay(v2{3, y}, v2{3, -y}, 0); !ok || hit.Normal[1]*y <= 0 {
			t.Errorf("from y=%v: %v %v", y, hit.Normal, ok)
		}
	}
}

func TestQueriesSeeEachChangeAtOnce(t *testing.T) {
	r, w := rand.New(rand.NewPCG(5, 5)), NewWorld(Options{Gravity: down, Size: v2{2000, 300}})
	var all []Body
	var saved Snapshot
	for n := range 4000 {
		at := v2{20 + r.Float64()*1900, 20 + r.Float64()*260}
		switch k := r.IntN(12); {
		case k == 0 || len(all) == 0:
			all = append(all, w.AddBall(Ball{Position: at, Radius: 5, Bullet: n%2 == 0}))
		case k == 1:
			all = append(all, w.AddBox(Box{Position: at, Size: v2{9, 9}}))
		case k == 2:
			all = append(all, w.AddCharacter(Character{Position: at, Size: v2{9, 9}}))
		case k < 5:
			all[r.IntN(len(all))].Teleport(at)
		case k < 9:
			all[r.IntN(len(all))].Remove()
		case k == 9 && n%5 == 0:
			w.Save(&saved)
			steps(w, 3)
			w.QueryPoint(nil, at, 0)
			w.Restore(&saved)
		default:
			steps(w, 2)
		}
		for b := range w.Bodies() {
			found := false
			for _, f := range w.QueryPoint(nil, b.Position(), 0) {
				found = found || f == b
			}
			if _, hit := w.CastRay(b.Position().Sub(v2{5.5, 0}), b.Position(), 0); !found || !hit {
				t.Fatalf("change %d: %v found %v, hit %v", n, b.Kind(), found, hit)
			}
		}
	}
}
