package entities

import (
	"math"
	"testing"
	"time"
)

func TestOneWayRampIsNoWallToWhatWalksUnderIt(t *testing.T) {
	w := NewWorld(Options{Gravity: down})
	w.AddBox(Box{Position: v2{0, 8}, Size: v2{1000, 16}})
	w.AddCapsule(Capsule{From: v2{100, -16}, To: v2{164, -80}, OneWay: true}) // starts a tile above the floor
	hero := w.AddCharacter(Character{Position: v2{0, -12}, Size: v2{12, 24}})
	for range 120 {
		hero.SetVelocity(v2{120, hero.Velocity()[1]})
		steps(w, 1)
	}
	if x := hero.Position()[0]; math.Abs(x-240) > 0.1 {
		t.Errorf("it walked to x=%.1f, not 240: the end of a one-way ramp stopped its head", x)
	}
}

func TestWalksOverASteepOneWayHill(t *testing.T) {
	w := NewWorld(Options{Gravity: down})
	w.AddBox(Box{Position: v2{0, 8}, Size: v2{1000, 16}})
	w.AddCapsule(Capsule{From: v2{0, 0}, To: v2{50, -60}, OneWay: true}) // 50°
	w.AddCapsule(Capsule{From: v2{50, -60}, To: v2{100, 0}, OneWay: true})
	hero := w.AddCharacter(Character{Position: v2{-20, -12}, Size: v2{12, 24}, MaxSlope: math.Pi / 3})
	for range 120 { // up to the top, and stand there
		hero.SetVelocity(v2{min(60, 60*(50-hero.Position()[0])), hero.Velocity()[1]})
		steps(w, 1)
	}
	if y := hero.Position()[1]; math.Abs(y+72) > 0.1 {
		t.Errorf("it stands at y=%.1f, not -72: it fell through the top of a hill that it can climb", y)
	}
}

func TestClimbsALongOneWayRampOfTiles(t *testing.T) {
	w := NewWorld(Options{Gravity: down})
	w.AddBox(Box{Position: v2{0, 8}, Size: v2{2000, 16}})
	for x := 0.0; x < 640; x += 16 {
		w.AddCapsule(Capsule{From: v2{x, -x}, To: v2{x + 16, -x - 16}, OneWay: true})
	}
	hero := w.AddCharacter(Character{Position: v2{-20, -12}, Size: v2{12, 24}})
	for range 600 {
		hero.SetVelocity(v2{120, hero.Velocity()[1]})
		w.Step(time.Second / 120)
	}
	if at := hero.Position(); at.Sub(v2{580, -598}).Len() > 1 {
		t.Errorf("it is at %.0f, not [580 -598]: it fell through a joint", at)
	}
}

func TestWalkingOffALedgeIsAFall(t *testing.T) {
	w := NewWorld(Options{Gravity: down})
	w.AddBox(Box{Position: v2{-50, 24}, Size: v2{100, 48}})
	w.AddCapsule(Capsule{From: v2{0, 32}, To: v2{500, 32}}) // level ground, two tiles below
	hero := w.AddCharacter(Character{Position: v2{-30, -12}, Size: v2{12, 24}, Velocity: v2{300, 0}, MaxSlope: 75 * math.Pi / 180})
	for range 30 {
		steps(w, 1)
		if drop := hero.Position()[1] - hero.Previous().Position[1]; drop > 4.2 {
			t.Fatalf("it dropped %.0f units in one step; a fall of 32 never covers more than 4", drop)
		}
	}
}

func TestWalkingUpARampIntoAWallIsStill(t *testing.T) {
	w := NewWorld(Options{Gravity: down})
	w.AddCapsule(Capsule{From: v2{-100, 50}, To: v2{200, -100}})
	w.AddBox(Box{Position: v2{100, -100}, Size: v2{16, 200}})
	hero := w.AddCharacter(Character{Position: v2{0, -15}, Size: v2{12, 24}})
	air, hop := 0, 0.0
	for n := range 200 {
		hero.SetVelocity(v2{200, hero.Velocity()[1]})
		if steps(w, 1); n >= 100 {
			if hop = max(hop, -58-hero.Position()[1]); !hero.OnGround() {
				air++
			}
		}
	}
	if air > 0 || hop > 0.01 {
		t.Errorf("held against the wall, it hops %.1f high and is off the ground in %d of 100 steps", hop, air)
	}
}

func TestStepsUpALowKerbWhoseFaceLeans(t *testing.T) {
	w := NewWorld(Options{Gravity: down})
	w.AddBox(Box{Position: v2{0, 8}, Size: v2{1000, 16}})
	w.AddCapsule(Capsule{From: v2{50, 0}, To: v2{53, -6}})
	w.AddCapsule(Capsule{From: v2{53, -6}, To: v2{500, -6}})
	hero := w.AddCharacter(Character{Position: v2{0, -12}, Size: v2{12, 24}, StepHeight: 8})
	for range 120 {
		hero.SetVelocity(v2{120, hero.Velocity()[1]})
		steps(w, 1)
	}
	if x := hero.Position()[0]; x < 200 {
		t.Errorf("with a StepHeight of 8, a kerb of 6 holds it at x=%.0f; it should be near 240", x)
	}
}

func TestRunsDownStairsWithoutLeavingTheGround(t *testing.T) {
	w := NewWorld(Options{Gravity: down})
	for i := range 30 { // 45°, and each as high as its StepHeight
		w.AddBox(Box{Position: v2{4*float64(i) - 100, 4*float64(i) + 2}, Size: v2{200, 4}})
	}
	hero, air := w.AddCharacter(Character{Position: v2{-20, -12}, Size: v2{12, 24}, Velocity: v2{300, 0}, StepHeight: 4}), 0
	for range 25 {
		if steps(w, 1); !hero.OnGround() {
			air++
		}
	}
	if air > 0 {
		t.Errorf("it was in the air for %d of 25 steps", air)
	}
}

func TestWalksOverOneWaySlopes(t *testing.T) {
	for _, degrees := range []float64{15, 30, 45} {
		for _, speed := range []float64{60, 130, 400} {
			for _, way := range []float64{1, -1} {
				w := NewWorld(Options{Gravity: down})
				h := 64 * math.Tan(degrees*math.Pi/180)
				points := []v2{{-100, 0}, {0, 0}, {32, -h / 2}, {64, -h}, {100, -h}, {164, 0}, {1000, 0}}
				for i := range len(points) - 1 {
					a, b := points[i], points[i+1]
					w.AddCapsule(Capsule{From: v2{a[0] * way, a[1]}, To: v2{b[0] * way, b[1]}, OneWay: true})
				}
				hero := w.AddCharacter(Character{Position: v2{-50 * way, -12}, Size: v2{12, 24}})
				for n := 0; float64(n)*speed/60 < 280; n++ {
					hero.SetVelocity(v2{speed * way, hero.Velocity()[1]})
					steps(w, 1)
					if moved := math.Abs(hero.Position()[0] - hero.Previous().Position[0]); !hero.OnGround() || math.Abs(moved-speed/60) > 0.01 {
						t.Errorf("%v° at %v: at %.2f, on the ground %v, moved %.2f", degrees, speed*way, hero.Position(), hero.OnGround(), moved)
						break
					}
				}
			}
		}
	}
}

func TestShortJumpsDoNotPassThroughAOneWaySlope(t *testing.T) {
	for jump := 10.0; jump < 400; jump += 13 {
		w := NewWorld(Options{Gravity: down})
		w.AddCapsule(Capsule{To: v2{1600, -1600}, OneWay: true})
		hero := w.AddCharacter(Character{Position: v2{20, -60}, Size: v2{12, 24}})
		for n := range 300 {
			v := v2{200, hero.Velocity()[1]}
			if hero.OnGround() && n%7 == 0 {
				v[1] = -jump
			}
			hero.SetVelocity(v)
			if steps(w, 1); hero.Position()[1]+12 > -(hero.Position()[0]+6)+0.01 && n > 0 {
				t.Errorf("jump %v: under the slope at %.2f in step %d", jump, hero.Position(), n)
				break
			}
		}
	}
}

func TestJumpsWhileWalkingUpASlope(t *testing.T) {
	w := NewWorld(Options{Gravity: down})
	w.AddCapsule(Capsule{From: v2{-100, 50}, To: v2{1000, -500}})
	hero := w.AddCharacter(Character{Position: v2{0, -16}, Size: v2{12, 24}, Velocity: v2{150, 0}})
	steps(w, 30)
	from := hero.Position()[1]
	hero.SetVelocity(v2{150, -300})
	if steps(w, 20); math.Abs(from-hero.Position()[1]-50) > 0.1 {
		t.Errorf("rose %.1f, not 50", from-hero.Position()[1])
	}
}

func TestPressingIntoACornerIsStill(t *testing.T) {
	floor, ramp := Capsule{From: v2{-200, 0}, To: v2{300, 0}}, Capsule{From: v2{0, 0}, To: v2{200, -100}}
	for name, level := range map[string]func(w *World){
		"floor, steep slope": func(w *World) { w.AddCapsule(Capsule{From: v2{50, 0}, To: v2{100, -100}}) },
		"ramp, ceiling": func(w *World) {
			w.AddCapsule(ramp)
			w.AddBox(Box{Position: v2{100, -70}, Size: v2{400, 16}})
		},
		"floor, roof": func(w *World) { w.AddCapsule(Capsule{From: v2{0, -60}, To: v2{120, 0}}) },
		"ramp, roof": func(w *World) {
			w.AddCapsule(ramp)
			w.AddCapsule(Capsule{From: v2{0, -80}, To: v2{120, -60}})
		},
	} {
		for _, stair := range []float64{0, 6} {
			for _, speed := range []float64{70, 200, 500} {
				w := NewWorld(Options{Gravity: down})
				w.AddCapsule(floor)
				level(w)
				hero := w.AddCharacter(Character{Position: v2{-30, -12}, Size: v2{12, 24}, StepHeight: stair})
				air, shake := 0, 0.0
				for n := range 300 {
					hero.SetVelocity(v2{speed, hero.Velocity()[1]})
					if steps(w, 1); n >= 200 {
						shake = max(shake, hero.Position().Sub(hero.Previous().Position).Len())
						if !hero.OnGround() {
							air++
						}
					}
				}
				if air > 0 || shake > 0.01 || hero.Position()[0] > 100 {
					t.Errorf("%s, step %v, speed %v: %d of 100 steps off the ground, shakes by %.3f at %.2f", name, stair, speed, air, shake, hero.Position())
				}
			}
		}
	}
}

func TestSteepSlopeCannotBeClimbedByJumping(t *testing.T) {
	for _, piece := range []float64{4, 16, 400} {
		for _, stair := range []float64{0, 6} {
			for _, radius := range []float64{0, 2} {
				w := NewWorld(Options{Gravity: down})
				w.AddBox(Box{Position: v2{0, 8}, Size: v2{1000, 16}})
				for x := 0.0; x < 400; x += piece {
					w.AddCapsule(Capsule{From: v2{x, -2 * x}, To: v2{x + piece, -2 * (x + piece)}, Radius: radius})
				}
				hero, top := w.AddCharacter(Character{Position: v2{-30, -12}, Size: v2{12, 24}, StepHeight: stair}), 0.0
				for range 1200 {
					v := v2{150, hero.Velocity()[1]}
					if hero.OnGround() {
						v[1] = -300
					}
					hero.SetVelocity(v)
					steps(w, 1)
					top = max(top, -12-hero.Position()[1])
				}
				if top > 51+stair {
					t.Errorf("pieces of %v, step %v, radius %v: jumps of 50 took it %.0f up a slope of 63°", piece, stair, radius, top)
				}
			}
		}
	}
}

func TestWalksStairsUnderALowCeiling(t *testing.T) {
	for _, hz := range []int{30, 60, 1000} {
		for _, speed := range []float64{10, 100, 250} {
			for _, stair := range []float64{6, 20} {
				w := NewWorld(Options{Gravity: down})
				w.AddBox(Box{Position: v2{0, 8}, Size: v2{1000, 16}})
				for i := range 4 {
					w.AddBox(Box{Position: v2{50, -3 - 6*float64(i)}, Size: v2{100 - 20*float64(i), 6}})
				}
				w.AddBox(Box{Position: v2{50, -57}, Size: v2{400, 16}})
				hero := w.AddCharacter(Character{Position: v2{-20, -12}, Size: v2{12, 24}, StepHeight: stair})
				for n := 0; float64(n)*speed/float64(hz) < 150; n++ {
					hero.SetVelocity(v2{speed, hero.Velocity()[1]})
					w.Step(time.Second / time.Duration(hz))
					if moved := hero.Position()[0] - hero.Previous().Position[0]; !hero.OnGround() || math.Abs(moved*float64(hz)/speed-1) > 0.05 {
						t.Errorf("%d Hz, speed %v, step %v: at %.2f, on the ground %v, moved %.3f", hz, speed, stair, hero.Position(), hero.OnGround(), moved)
						break
					}
				}
			}
		}
	}
}

func TestOneWayShelfTakesOnlyWhatGetsAboveIt(t *testing.T) {
	for height := 4.0; height < 80; height += 3 {
		w := NewWorld(Options{Gravity: down})
		w.AddBox(Box{Position: v2{0, 8}, Size: v2{1000, 16}, OneWay: true})
		w.AddBox(Box{Position: v2{0, 8 - height}, Size: v2{100, 16}, OneWay: true})
		hero := w.AddCharacter(Character{Position: v2{0, -12}, Size: v2{12, 24}, Velocity: v2{0, -300}})
		want := -12.0
		if height < 50 {
			want -= height
		}
		if steps(w, 90); math.Abs(hero.Position()[1]-want) > 0.01 {
			t.Errorf("shelf at %v: y is %.2f, not %v", height, hero.Position()[1], want)
		}
	}
}

func TestCharacterCatchesOnNoSeamOfOddTiles(t *testing.T) {
	for _, tile := range []float64{0.1, 0.7, 16.3} {
		w := NewWorld(Options{Gravity: v2{0, 56 * tile}})
		for i := range 200 {
			at := (float64(i) + 0.5) * tile
			w.AddBox(Box{Position: v2{at, 7.5 * tile}, Size: v2{tile, tile}})
			w.AddBox(Box{Position: v2{at, 5.5 * tile}, Size: v2{tile, tile}})
		}
		hero := w.AddCharacter(Character{Position: v2{tile, 6.5 * tile}, Size: v2{tile, tile}})
		for n := range 600 {
			hero.SetVelocity(v2{9 * tile, -float64(n%20/19) * 10 * tile})
			steps(w, 1)
		}
		if got := hero.Position().Mul(1 / tile); got.Sub(v2{91, 6.5}).Len() > 0.01 {
			t.Errorf("tiles of %v: at %v", tile, got)
		}
	}
}

func TestJumpingOnASlopeDoesNotCreep(t *testing.T) {
	w := NewWorld(Options{Gravity: down})
	w.AddCapsule(Capsule{From: v2{-100, 70}, To: v2{100, -70}})
	hero := w.AddCharacter(Character{Position: v2{0, -30}, Size: v2{12, 24}})
	for range 3000 {
		if hero.OnGround() {
			hero.SetVelocity(v2{hero.Velocity()[0], -300})
		}
		steps(w, 1)
	}
	if x := hero.Position()[0]; math.Abs(x) > 0.01 {
		t.Errorf("crept to %v", x)
	}
}

func TestFallsAwayFromASlopedRoof(t *testing.T) {
	for _, rise := range []float64{0.3, 1, 3} {
		for _, speed := range []float64{0, 100, 300, 600} {
			w := NewWorld(Options{Gravity: down})
			w.AddCapsule(Capsule{From: v2{-1000, -40 - 1000*rise}, To: v2{1000, -40 + 1000*rise}})
			hero := w.AddCharacter(Character{Position: v2{-10, -12}, Size: v2{12, 24}, Velocity: v2{0, -400}})
			for range 60 {
				hero.SetVelocity(v2{speed, hero.Velocity()[1]})
				steps(w, 1)
			}
			if at := hero.Position(); at[1] < 30 || at[1]-12 < -40+(at[0]+6)*rise-0.01 {
				t.Errorf("roof %v, speed %v: at %.1f", rise, speed, at)
			}
		}
	}
}
