package entities

import (
	"math"
	"testing"
)

func hero(w *World, at v2) Body { return w.AddCharacter(Character{Position: at, Size: v2{20, 40}}) }

func runAt(w *World, c Body, speed float64, n int) {
	for range n {
		c.SetVelocity(v2{speed, c.Velocity()[1]})
		w.Step(tick)
	}
}

func TestCharacterCrossesSeamsAndStopsAtAWall(t *testing.T) {
	w := NewWorld(Options{Gravity: down})
	for x := 0.0; x < 400; x += 20 {
		w.AddBox(Box{Position: v2{x, 30}, Size: v2{20, 20}})
	}
	wall := w.AddBox(Box{Position: v2{301, 0}, Size: v2{2, 200}})
	c := hero(w, v2{})
	var normal v2
	w.OnContact = func(contact Contact) {
		if contact.B == wall {
			normal = contact.Normal
		}
	}
	for i := 1; i <= 50; i++ {
		runAt(w, c, 300, 1)
		if expect(t, "position", c.Position(), v2{5 * float64(i), 0}, 1e-4); !c.OnGround() {
			t.Fatalf("in the air in step %d", i)
		}
	}
	runAt(w, c, 60000, 5)
	expect(t, "position", c.Position(), v2{290, 0}, 1e-6)
	expect(t, "normal", normal, v2{-1, 0}, 0)
}

func TestCharacterSlidesDownATiledWall(t *testing.T) {
	w := NewWorld(Options{Gravity: down})
	for y := -90.0; y < 600; y += 20 {
		w.AddBox(Box{Position: v2{20, y}, Size: v2{20, 20}})
	}
	c := hero(w, v2{})
	runAt(w, c, 100, 60)
	if expect(t, "position", c.Position(), v2{0, 450}, 1e-3); c.OnGround() {
		t.Error("it stands on the wall")
	}
}

func TestCharacterRidesAPlatformExactly(t *testing.T) {
	for _, oneWay := range []bool{false, true} {
		w := NewWorld(Options{Gravity: down})
		platform := w.AddBox(Box{Position: v2{0, 30}, Size: v2{100, 20}, OneWay: oneWay})
		c := hero(w, v2{})
		for i := range 600 {
			platform.SetVelocity(v2{200 * math.Sin(float64(i)/9), math.Copysign(400, math.Cos(float64(i)/13))})
			w.Step(tick)
			if expect(t, "offset", c.Position().Sub(platform.Position()), v2{0, -30}, 1e-6); !c.OnGround() {
				t.Fatalf("in the air in step %d", i)
			}
		}
	}
}

func TestCharacterJumpsUpThroughAOneWayPlatformAndLandsOnIt(t *testing.T) {
	w := NewWorld(Options{Gravity: down, Size: screen})
	w.AddBox(Box{Position: v2{100, 605}, Size: v2{100, 10}, OneWay: true})
	c := hero(w, v2{100, 700})
	c.SetVelocity(v2{0, -600})
	steps(w, 40)
	if expect(t, "peak", c.Position(), v2{100, 500}, 1e-3); c.OnGround() {
		t.Error("on the ground in mid-jump")
	}
	steps(w, 60)
	expect(t, "position", c.Position(), v2{100, 580}, 1e-6)
}

func TestCrushedCharacterStaysOnItsSideOfTheWall(t *testing.T) {
	w := NewWorld(Options{Gravity: down, Size: screen})
	w.AddBox(Box{Position: v2{301, 360}, Size: v2{2, 720}})
	w.AddBox(Box{Position: v2{0, 600}, Size: v2{400, 600}, Velocity: v2{70, 0}})
	c := hero(w, v2{250, 700})
	steps(w, 75)
	for range 60 {
		w.Step(tick)
		expect(t, "position", c.Position(), v2{290, 700}, 1e-6)
	}
}

func TestCharacterHitsACornerDiagonally(t *testing.T) {
	w := NewWorld(Options{})
	w.AddBox(Box{Position: v2{100, 110}, Size: v2{100, 100}})
	c := hero(w, v2{})
	c.SetVelocity(v2{60, 60})
	steps(w, 60)
	expect(t, "position", c.Position(), v2{60, 40}, 1e-3)
}

func TestCharacterMeetsSensorsCharactersAndBalls(t *testing.T) {
	w := NewWorld(Options{})
	c := hero(w, v2{})
	sensor := w.AddBox(Box{Position: v2{50, 0}, Size: v2{1, 1}, Sensor: true})
	enemy := hero(w, v2{150, 0})
	ball := w.AddBall(Ball{Position: v2{280, 0}, Radius: 5})
	met := map[Body]int{}
	w.OnContact = func(contact Contact) {
		if other, ok := contact.Other(c); ok {
			met[other]++
		}
	}
	runAt(w, c, 6000, 3)
	if met[sensor] != 1 || met[enemy] != 1 || met[ball] != 1 {
		t.Errorf("sensor %d, enemy %d, ball %d", met[sensor], met[enemy], met[ball])
	}
	expect(t, "the ball", ball.Position(), v2{315, 0}, 1e-3)
}
