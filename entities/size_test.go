package entities

import (
	"math"
	"testing"
)

func feet(character Body) v2 { return character.Position().Add(v2{0, character.Size()[1] / 2}) }

func TestCharacterCrouchesUnderARoofAndStandsUpBeyondIt(t *testing.T) {
	w := NewWorld(Options{Gravity: down})
	w.AddBox(Box{Position: v2{0, 8}, Size: v2{1000, 16}})
	w.AddBox(Box{Position: v2{100, -24}, Size: v2{60, 16}})
	w.AddBox(Box{Position: v2{200, -20}, Size: v2{60, 4}, OneWay: true})
	c := w.AddCharacter(Character{Position: v2{0, -12}, Size: v2{12, 24}})
	w.OnEnd = func(ended Contact) { t.Errorf("a contact ended: %+v", ended) }
	steps(w, 5)
	for range 100 {
		if !c.SetSize(v2{12, 12}) || !c.OnGround() {
			t.Fatalf("at %v it cannot crouch, or left the ground", c.Position())
		}
		runAt(w, c, 125, 1)
		before := feet(c)
		under := math.Abs(before[0]-100) < 36
		if stood := c.SetSize(v2{12, 24}); stood == under || stood != (c.Size() == v2{12, 24}) {
			t.Fatalf("at %v it stood up: %v, and is %v", before, stood, c.Size())
		}
		expect(t, "its feet", feet(c), before, 1e-9)
		expect(t, "its feet a step ago", c.Previous().Position.Add(v2{0, c.Size()[1] / 2}), v2{before[0] - 125.0/60, 0}, 1e-6)
	}
}

func TestResizedCharacterKeepsItsFootingAndStaysOutOfTheGround(t *testing.T) {
	trials(t, 24, func(t *testing.T, r *trial) {
		oneWay := r.random.IntN(2) == 0
		r.World = r.newTerrain(400, 0).build(style{cut: true, oneWay: oneWay})
		c := r.AddCharacter(Character{Position: v2{0, -12}, Size: v2{12, 24}, Velocity: v2{200, 0}})
		r.run(1.5, func() {
			if size := (v2{r.between(4, 30), r.between(4, 30)}); r.random.IntN(r.rate) < 10 && !c.SetSize(size) {
				t.Fatalf("in the open at %v, it has no room to be %v", c.Position(), size)
			}
			nearest := math.Inf(1)
			neighbours(r.World, func(mover, other Body) { nearest = min(nearest, separation(mover, other)) })
			if !c.OnGround() || math.Abs(nearest) > 1e-3 {
				t.Fatalf("at %v it is %v from the ground; on it: %v", c.Position(), nearest, c.OnGround())
			}
		})
	})
}

func TestResizedBallStaysOnTheFloorAndGrowsOnlyWithRoom(t *testing.T) {
	w := NewWorld(Options{Gravity: down, Size: v2{100, 100}})
	w.AddBox(Box{Position: v2{50, 55}, Size: v2{100, 10}})
	ball := w.AddBall(Ball{Position: v2{10, 90}, Radius: 10})
	steps(w, 5)
	for _, c := range []struct {
		width float64
		fits  bool
		want  v2
	}{{10, true, v2{10, 95}}, {41, false, v2{10, 95}}, {30, true, v2{15, 85}}} {
		if fits := ball.SetSize(v2{c.width, c.width}); fits != c.fits {
			t.Errorf("a width of %v fits: %v", c.width, fits)
		}
		expect(t, "the ball", ball.Position(), c.want, 1e-6)
		steps(w, 5)
		expect(t, "the ball a little later", ball.Position(), c.want, 1e-6)
	}
}

func TestResizedSolidKeepsItsMiddleAndWakesWhatItHeld(t *testing.T) {
	for _, add := range []func(*World) Body{
		func(w *World) Body { return w.AddBox(Box{Position: v2{0, 5}, Size: v2{100, 10}}) },
		func(w *World) Body { return w.AddCapsule(Capsule{From: v2{-45, 5}, To: v2{45, 5}, Radius: 5}) },
	} {
		w := NewWorld(Options{Gravity: down})
		floor := add(w)
		kept, dropped := w.AddBall(Ball{Position: v2{0, -5}, Radius: 5}), hero(w, v2{40, -20})
		steps(w, 10)
		if !floor.SetSize(v2{40, 6}) || floor.Size() != (v2{40, 6}) {
			t.Errorf("the %v is %v", floor.Kind(), floor.Size())
		}
		steps(w, 30)
		if expect(t, "the ball", kept.Position(), v2{0, -3}, 1e-6); dropped.Position()[1] < 50 {
			t.Errorf("the character hangs at %v", dropped.Position())
		}
	}
}

func TestBadSizeIsRefusedByName(t *testing.T) {
	for _, size := range []v2{{}, {-1, -1}, {math.NaN(), 1}, {1, math.Inf(1)}} {
		for kind := range 4 {
			w := NewWorld(Options{})
			b := []Body{w.AddBall(Ball{Radius: 2}), w.AddBox(Box{Size: v2{4, 4}}), w.AddCapsule(Capsule{Radius: 2}), w.AddCharacter(Character{Size: v2{4, 4}})}[kind]
			if b.SetSize(size) || w.Err() == nil || b.Size() != (v2{4, 4}) {
				t.Errorf("a %v of %v: it is %v, and the error is %v", b.Kind(), size, b.Size(), w.Err())
			}
		}
	}
	if (Body{}).SetSize(v2{}) {
		t.Error("the zero Body took a size")
	}
}
