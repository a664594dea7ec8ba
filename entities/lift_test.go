package entities

import (
	"math"
	"testing"
	"time"
)

// A character stands still on a see-saw that turns gently.
func TestCharacterStaysOnTheGroundOnASeesaw(t *testing.T) {
	for _, hz := range []int{60, 120, 144, 240, 500} {
		for _, radius := range []float64{0, 5} {
			for _, oneWay := range []bool{false, true} {
				w, dt := NewWorld(Options{Gravity: v2{0, 900}}), time.Second/time.Duration(hz)
				plank := w.AddCapsule(Capsule{From: v2{-200, 0}, To: v2{200, 0}, Radius: radius, OneWay: oneWay})
				hero, airborne := w.AddCharacter(Character{Position: v2{60, -30}, Size: v2{20, 30}}), 0
				for range hz {
					w.Step(dt)
				}
				for i := range 4 * hz {
					_, cos := Sincos(3 * float64(i) / float64(hz))
					plank.SetSpin(0.5 * cos)
					if w.Step(dt); !hero.OnGround() {
						airborne++
					}
				}
				if airborne > 0 {
					t.Errorf("%d Hz, radius %v, one-way %v: off the ground in %d of %d steps", hz, radius, oneWay, airborne, 4*hz)
				}
			}
		}
	}
}

func TestStandsStillOnAMovingSlope(t *testing.T) {
	for _, velocity := range []v2{{80, 0}, {-80, 0}, {0, 300}, {0, -300}, {120, 200}, {-120, -200}} {
		w := NewWorld(Options{Gravity: down})
		lift := w.AddCapsule(Capsule{From: v2{-100, 40}, To: v2{100, -40}, Radius: 3})
		hero := w.AddCharacter(Character{Position: v2{0, -30}, Size: v2{12, 24}})
		steps(w, 30)
		seat := hero.Position()
		for n := range 600 {
			lift.SetVelocity(velocity.Mul(float64(1 - n/50%2*2)))
			if steps(w, 1); !hero.OnGround() || hero.Position().Sub(lift.Position()).Sub(seat).Len() > 0.05 {
				t.Errorf("lift at %v, step %d: on the ground %v, slipped %.2f", velocity, n, hero.OnGround(), hero.Position().Sub(lift.Position()).Sub(seat))
				break
			}
		}
	}
}

func TestStaysOnTheGroundOnASeesaw(t *testing.T) {
	for _, x := range []float64{0, 30, 80} {
		for _, spin := range []float64{0.2, 1} {
			w := NewWorld(Options{Gravity: down})
			plank := w.AddCapsule(Capsule{From: v2{-120, 0}, To: v2{120, 0}, Radius: 3})
			hero := w.AddCharacter(Character{Position: v2{x, -15}, Size: v2{12, 24}})
			steps(w, 5)
			air := 0
			for n := range 1200 {
				plank.SetSpin(spin * math.Cos(float64(n)/30))
				if steps(w, 1); !hero.OnGround() {
					air++
				}
			}
			if along := hero.Position().Len() - math.Hypot(x, 15); air > 0 || math.Abs(along) > 6 {
				t.Errorf("x %v, spin %v: %d steps off the ground; crept %.1f", x, spin, air, along)
			}
		}
	}
}

func TestMovingWallPushesACharacterUpARamp(t *testing.T) {
	w := NewWorld(Options{Gravity: down})
	w.AddBox(Box{Position: v2{0, 8}, Size: v2{1000, 16}})
	w.AddCapsule(Capsule{From: v2{0, 0}, To: v2{400, -100}})
	wall := w.AddBox(Box{Position: v2{-60, -100}, Size: v2{16, 200}, Velocity: v2{60, 0}})
	hero := w.AddCharacter(Character{Position: v2{-30, -12}, Size: v2{12, 24}})
	if steps(w, 240); math.Abs(hero.Position()[0]-wall.Position()[0]-14) > 0.1 {
		t.Errorf("the wall is at x=%.0f and the character at %.0f: it passed through, with nothing above or ahead", wall.Position()[0], hero.Position()[0])
	}
}

func TestLiftThatPassesALedgeLeavesWhoStandsOnIt(t *testing.T) {
	for _, velocity := range []v2{{0, 60}, {60, 0}, {-60, 0}} {
		for _, liftFirst := range []bool{true, false} {
			w := NewWorld(Options{Gravity: down})
			boxes := []Box{{Position: v2{-50, 8}, Size: v2{100, 16}}, {Position: v2{20, 4}.Sub(velocity), Size: v2{40, 8}, Velocity: velocity}}
			if liftFirst {
				boxes[0], boxes[1] = boxes[1], boxes[0]
			}
			w.AddBox(boxes[0])
			w.AddBox(boxes[1])
			hero := w.AddCharacter(Character{Position: v2{-2, -12}, Size: v2{12, 24}})
			if velocity[1] > 0 {
				hero.Teleport(v2{-2, -72})
			}
			if steps(w, 180); hero.Position().Sub(v2{-2, -12}).Len() > 0.01 {
				t.Errorf("lift at %v: it ended at %v", velocity, hero.Position())
			}
		}
	}
}

func TestJumpOnALiftLandsWhereItBegan(t *testing.T) {
	for _, velocity := range []v2{{90, 0}, {90, -60}, {-90, -200}, {90, 40}} {
		w := NewWorld(Options{Gravity: down})
		lift := w.AddBox(Box{Position: v2{0, 4}, Size: v2{60, 8}, Velocity: velocity})
		hero := w.AddCharacter(Character{Position: v2{0, -12}, Size: v2{12, 24}, KeepLiftSpeed: true})
		for range 900 {
			if hero.OnGround() {
				hero.SetVelocity(v2{0, -300})
			}
			steps(w, 1)
		}
		if x := hero.Position()[0] - lift.Position()[0]; math.Abs(x) > 0.1 {
			t.Errorf("lift at %v: it drifted by %.2f", velocity, x)
		}
	}
}

func TestRiderTurnsRoundWithItsLift(t *testing.T) {
	for _, keep := range []bool{false, true} {
		w := NewWorld(Options{Gravity: down})
		lift := w.AddBox(Box{Position: v2{0, 4}, Size: v2{60, 8}, OneWay: keep})
		hero := w.AddCharacter(Character{Position: v2{0, -12}, Size: v2{12, 24}, KeepLiftSpeed: keep})
		for n := range 600 {
			lift.SetVelocity(v2{0, float64(n/20%3-1) * 700})
			if steps(w, 1); !hero.OnGround() || math.Abs(hero.Position()[1]-lift.Position()[1]+16) > 0.01 {
				t.Fatalf("step %d: %v", n, hero.Position().Sub(lift.Position()))
			}
		}
	}
}

func TestLandsOnARisingSlopeWhileRunningUpIt(t *testing.T) {
	for i := range 60 {
		w := NewWorld(Options{Gravity: down})
		slope := w.AddCapsule(Capsule{From: v2{-100, 70}, To: v2{1000, -700}, Velocity: v2{0, -150}, OneWay: i%2 == 0})
		hero := w.AddCharacter(Character{Position: v2{0, -30 - float64(i)}, Size: v2{12, 24}, Velocity: v2{200, 0}})
		steps(w, 120)
		if at := hero.Position().Sub(slope.Position()); math.Abs(at[1]+12+0.7*(at[0]+6)) > 0.01 || math.Abs(at[0]-400) > 0.1 {
			t.Errorf("%d: at %v", i, at)
		}
	}
}
