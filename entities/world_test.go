package entities

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/evenstep/evenstep/entities/internal/geom"
)

func TestStaleHandleNeverMeansAnotherBody(t *testing.T) {
	w := NewWorld(Options{})
	old := w.AddBall(Ball{Position: v2{1, 1}, Radius: 1})
	kept := w.AddBall(Ball{Position: v2{2, 2}, Radius: 1})
	old.Remove()
	fresh := w.AddBox(Box{Position: v2{3, 3}, Size: v2{1, 1}})
	for _, stale := range []Body{old, {}} {
		stale.Teleport(v2{9, 9})
		stale.SetVelocity(v2{9, 9})
		stale.Remove()
		if stale.Alive() || stale == fresh || stale.Position() != (v2{}) {
			t.Errorf("%+v is not stale", stale)
		}
	}
	expect(t, "the kept ball", kept.Position(), v2{2, 2}, 0)
	expect(t, "the new box", fresh.Position().Add(fresh.Velocity()), v2{3, 3}, 0)
}

func TestContactCallbackMayAddAndRemove(t *testing.T) {
	w := NewWorld(Options{Gravity: down, Size: v2{420, 420}})
	scatter(w, 100, 20, Ball{Bounce: 0.5})
	swaps := 0
	w.OnContact = func(c Contact) {
		if !c.A.Alive() || c.B != (Body{}) && !c.B.Alive() {
			t.Fatal("a contact with a removed body")
		}
		c.A.Remove()
		w.AddBall(Ball{Position: v2{float64(swaps * 37 % 400), 20}, Radius: 5})
		swaps++
	}
	steps(w, 200)
	if bodies := slices.Collect(w.Bodies()); len(bodies) != 100 || swaps < 100 {
		t.Errorf("%d bodies after %d swaps", len(bodies), swaps)
	}
}

// playground has every kind of body, and a pile.
func playground() (*World, func(i int)) {
	w := NewWorld(Options{Gravity: down, Size: v2{420, 420}})
	scatter(w, 12, 20, Ball{Bounce: 0.6, Friction: 0.4, Spin: 3})
	w.AddBall(Ball{Position: v2{300, 60}, Velocity: v2{333, 0}, Radius: 30, Bounce: 1})
	w.AddBox(Box{Position: v2{100, 200}, Size: v2{70, 10}, OneWay: true})
	platform := w.AddBox(Box{Position: v2{250, 300}, Size: v2{90, 20}})
	c := hero(w, v2{250, 200})
	return w, func(i int) {
		sin, cos := Sincos(float64(i) / 50)
		platform.SetVelocity(v2{geom.Mul(60, cos), geom.Mul(40, cos)})
		c.SetVelocity(v2{geom.Mul(200, sin), c.Velocity()[1]})
		if c.OnGround() && i%90 == 0 {
			c.SetVelocity(v2{0, -500})
		}
		w.Step(tick)
	}
}

func TestRestoreThenStepGivesTheSameHash(t *testing.T) {
	w, step := playground()
	for i := range 300 {
		step(i)
	}
	var saved Snapshot
	w.Save(&saved)
	first := slices.Collect(w.Bodies())[0]
	var hashes []uint64
	var added []Body
	for range 3 {
		w.Restore(&saved)
		if !first.Alive() || slices.ContainsFunc(added, Body.Alive) {
			t.Fatal("handles did not go back with the world")
		}
		first.Remove()
		added = append(added, w.AddBall(Ball{Position: v2{50, 50}, Radius: 8}))
		for i := range 300 {
			step(300 + i)
		}
		hashes = append(hashes, w.Hash())
	}
	w.Restore(&saved)
	if hashes[0] != hashes[1] || hashes[0] != hashes[2] || hashes[0] == w.Hash() {
		t.Errorf("%x", hashes)
	}

	other := NewWorld(Options{})
	own := other.AddBall(Ball{Radius: 1})
	if other.Restore(&saved); other.Hash() != w.Hash() || own.Alive() {
		t.Error("restoring into another world failed")
	}
}

// tools/check-determinism runs this on each CPU type. Recordings hold these hashes,
// so a change that moves this one breaks every recording that users have.
func TestPinnedHashAfter100000Steps(t *testing.T) {
	w, step := playground()
	for i := range 100_000 {
		step(i)
	}
	if got := w.Hash(); got != 0xabca2b637e84f7 {
		t.Errorf("the hash is %#x", got)
	}
}

func TestBadValuesAreRefusedByName(t *testing.T) {
	for want, add := range map[string]func(*World) Body{
		"Ball.Radius is 0":  func(w *World) Body { return w.AddBall(Ball{}) },
		"Ball.Bounce is 2":  func(w *World) Body { return w.AddBall(Ball{Radius: 1, Bounce: 2}) },
		"a position is NaN": func(w *World) Body { return w.AddCharacter(Character{Position: v2{math.NaN(), 0}}) },
		"a size is -1":      func(w *World) Body { return w.AddBox(Box{Size: v2{1, -1}}) },
	} {
		w := NewWorld(Options{})
		if add(w).Alive() || w.Err() == nil || !strings.HasPrefix(w.Err().Error(), want) {
			t.Errorf("got %v, want %q", w.Err(), want)
		}
	}
}

func TestSincosIsAccurate(t *testing.T) {
	for x := -20.0; x < 20; x += 0.01 {
		sin, cos := Sincos(x)
		expect(t, "Sincos", v2{sin, cos}, v2{math.Sin(x), math.Cos(x)}, 1e-14)
	}
}

// mayhem fills the left of a thin wall with bodies, and sends platforms through them all.
func mayhem(seed uint64) (w *World, bodies, platforms []Body, random func(low, high float64) float64) {
	source := rand.New(rand.NewPCG(seed, 0))
	random = func(low, high float64) float64 { return low + (high-low)*source.Float64() }
	w = NewWorld(Options{Gravity: v2{float64(seed%2) * 300, float64(seed%3) * 700}, Size: v2{500, 300}})
	w.AddBox(Box{Position: v2{301, 150}, Size: v2{2, 300}})
	for i := range 4 {
		at, velocity := v2{random(30, 270), random(30, 270)}, v2{random(-900, 900), random(-900, 900)}
		platforms = append(platforms, w.AddBox(Box{Position: at, Size: v2{random(2, 120), random(2, 120)}, OneWay: i == 0}))
		bodies = append(bodies,
			w.AddCharacter(Character{Position: v2{random(30, 270), random(30, 270)}, Size: v2{12, 20}, Velocity: velocity}),
			w.AddBall(Ball{Position: v2{random(30, 270), random(30, 270)}, Velocity: velocity, Radius: random(1, 20), Bounce: min(1, float64(i)/2), Friction: float64(i % 2)}))
	}
	return w, bodies, platforms, random
}

func TestNothingIsSqueezedThroughAWallOrFlungAway(t *testing.T) {
	seeds := uint64(300)
	if testing.Short() {
		seeds = 30
	}
	for seed := range seeds {
		w, bodies, platforms, random := mayhem(seed)
		for i := range 600 {
			if platform := platforms[i%4]; i%30 < 4 {
				platform.SetVelocity(v2{random(0, 400), random(0, 300)}.Sub(platform.Position()).Mul(2))
			}
			w.Step(tick)
			for n, body := range bodies {
				at, half := body.Position(), body.Size().Mul(0.5)
				if inside := geom.From(at).Sub(geom.V(150, 150)).Within(geom.V(150, 150).Sub(geom.From(half)).Grown(1e-3)); !inside || body.Velocity().Len() > 1e5 {
					t.Fatalf("seed %d, step %d: body %d is at %v, moving %v", seed, i, n, at, body.Velocity())
				}
			}
		}
	}
}
