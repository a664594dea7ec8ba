package entities

import (
	"math"
	"testing"
)

// A closed square of capsules turns slowly, with a few balls in it and room to spare.
func TestBallsStayInATurningBox(t *testing.T) {
	for _, balls := range []int{1, 2, 3, 6} {
		w := NewWorld(Options{Gravity: v2{0, 900}})
		corners := []v2{{-100, -100}, {-100, 100}, {100, 100}, {100, -100}}
		for i := range corners {
			w.AddCapsule(Capsule{From: corners[i], To: corners[(i+1)%4], Radius: 4, Spin: 1.5})
		}
		for i := range balls {
			w.AddBall(Ball{Position: v2{-50 + 21*float64(i), 0}, Radius: 10})
		}
		for range 30 * 60 {
			steps(w, 1)
		}
		lost := 0
		for i := range balls {
			if w.Ball(i).Position().Len() > 150 {
				lost++
			}
		}
		if lost > 0 {
			t.Errorf("%d of %d balls are outside after 30 s", lost, balls)
		}
	}
}

// Two balls lie against a wall on a one-way slope.
func TestBallsOnAOneWaySlopeComeToRest(t *testing.T) {
	for _, oneWay := range []bool{false, true} {
		w := NewWorld(Options{Gravity: v2{0, 900}})
		w.AddCapsule(Capsule{To: v2{100, -45}, Radius: 4, OneWay: oneWay})
		w.AddBox(Box{Position: v2{-18, 0}, Size: v2{40, 1000}})
		ball := w.AddBall(Ball{Position: v2{20, -60}, Radius: 10, Friction: 0.5})
		w.AddBall(Ball{Position: v2{60, -80}, Radius: 8, Friction: 0.5})
		for range 30 * 60 {
			steps(w, 1)
		}
		if !ball.Asleep() {
			t.Errorf("one-way %v: awake after 30 s at %.2f, with velocity %.1f", oneWay, ball.Position(), ball.Velocity())
		}
	}
}

// The hero stands on a ledge under a low ceiling, and jumps once with a ball on his head.
func TestBallThatACharacterOverlapsStaysOutOfTheGround(t *testing.T) {
	for _, x := range []float64{-3, 0.5, 1, 3} {
		w := NewWorld(Options{Gravity: v2{0, 900}})
		w.AddBox(Box{Position: v2{-100, 100}, Size: v2{200, 200}}) // the ledge ends at x = 0
		w.AddBox(Box{Position: v2{0, -56}, Size: v2{200, 16}})
		hero := w.AddCharacter(Character{Position: v2{0, -12}, Size: v2{16, 24}})
		ball := w.AddBall(Ball{Position: v2{x, -30}, Radius: 6})
		for tick := range 120 {
			if tick == 5 {
				hero.SetVelocity(v2{0, -350})
			}
			steps(w, 1)
			if p := ball.Position(); p[1] > 10 && p[1] < 190 && p[0] < 5 {
				t.Errorf("from x = %v: at tick %d the ball is at %.1f, falling inside the ledge", x, tick, p)
				break
			}
		}
	}
}

func TestSleeperDropsThroughAShelfAlone(t *testing.T) {
	w := NewWorld(Options{Gravity: down, Size: v2{200, 200}})
	w.AddBox(Box{Position: v2{100, 104}, Size: v2{200, 8}, OneWay: true, Layer: 2})
	hero := w.AddCharacter(Character{Position: v2{50, 88}, Size: v2{12, 24}, StepHeight: 6})
	ball := w.AddBall(Ball{Position: v2{61, 95}, Radius: 5})
	steps(w, 60)
	hero.SetLayers(0, 1)
	steps(w, 1)
	hero.SetLayers(0, 0)
	if steps(w, 60); hero.Position()[1] < 187 || math.Abs(ball.Position()[1]-95) > 0.01 {
		t.Errorf("the character is at %v and the ball at %v", hero.Position(), ball.Position())
	}
}

func TestSleepingColumnFallsWhenItsBaseGoes(t *testing.T) {
	for name, change := range map[string]func(Body){
		"removed": Body.Remove, "teleported": func(b Body) { b.Teleport(v2{500, 0}) }, "filtered": func(b Body) { b.SetLayers(2, 2) },
	} {
		for _, ball := range []bool{true, false} {
			w := NewWorld(Options{Gravity: down, Size: v2{600, 400}})
			var base, top Body
			if ball {
				base = w.AddBall(Ball{Position: v2{100, 390}, Radius: 10})
			} else {
				base = w.AddCharacter(Character{Position: v2{100, 390}, Size: v2{20, 20}})
			}
			for i := range 6 {
				top = w.AddBall(Ball{Position: v2{100, 370 - 20*float64(i)}, Radius: 10})
			}
			steps(w, 200)
			asleep := top.Asleep()
			change(base)
			if steps(w, 100); !asleep || top.Position()[1] < 289 {
				t.Errorf("%s, ball %v: slept %v; the top is at %v", name, ball, asleep, top.Position())
			}
		}
	}
}
