package entities

import (
	"math"
	"testing"
	"time"
)

// crushed reports whether a kinematic body has run over a character. All rules end there.
func crushed(character Body) bool {
	_, s := character.find()
	return s.Walker.Squeezed
}

// sameWay plays on a terrain as it is and in another style, and fails where the two part.
func sameWay(t *testing.T, r *trial, ground *terrain, other style, stepHeight float64) {
	t.Helper()
	seed, dt := r.random.Uint64(), time.Second/time.Duration(r.rate)
	plain, styled := ground.build(style{}), ground.build(other)
	a, b := newPlayer(plain, style{}, seed, stepHeight), newPlayer(styled, other, seed, stepHeight)
	for n := 0; n < 4*r.rate && a.Position()[0] > -150 && !crushed(a.Body); n++ {
		a.steer(r.rate)
		b.steer(r.rate)
		plain.Step(dt)
		styled.Step(dt)
		if got := other.place(b.Position()); got.Sub(a.Position()).Len() > 0.02 || a.OnGround() != b.OnGround() {
			t.Fatalf("%+v, step %d from %v: it is at %v, on the ground: %v; want %v, %v", other, n, a.Previous().Position, got, b.OnGround(), a.Position(), a.OnGround())
		}
	}
}

func TestCharacterFindsASurfaceTheSameCutOrMirrored(t *testing.T) {
	trials(t, 60, func(t *testing.T, r *trial) {
		ground, stepHeight := r.newTerrain(700, stairs|cliffs|machines), r.oneOf(0, stairHeight, stairHeight)
		sameWay(t, r, ground, style{cut: true}, stepHeight)
		sameWay(t, r, ground, style{mirrored: true}, stepHeight)
	})
}

func TestCharacterFindsAOneWaySurfaceSolidFromAbove(t *testing.T) {
	trials(t, 36, func(t *testing.T, r *trial) {
		sameWay(t, r, r.newTerrain(1200, 0), style{oneWay: true, cut: r.random.IntN(2) == 0, mirrored: r.random.IntN(2) == 0}, r.oneOf(0, stairHeight))
	})
}

// A bounce off a joint magnifies rounding, so each throw is short.
func TestBallFindsASurfaceTheSameCutMirroredOrOneWay(t *testing.T) {
	trials(t, 60, func(t *testing.T, r *trial) {
		ground := r.newTerrain(400, 0)
		ball := Ball{Position: v2{r.between(0, 20), -r.between(10, 60)}, Velocity: v2{r.between(100, 400), 0}, Radius: r.between(3, 9), Bounce: r.oneOf(0, 0.5), Friction: r.oneOf(0, 0.4)}
		throw := func(s style) v2 {
			r.World = ground.build(s)
			thrown := ball
			thrown.Position, thrown.Velocity = s.place(ball.Position), s.place(ball.Velocity)
			body := r.AddBall(thrown)
			r.run(0.8, nil)
			return s.place(body.Position())
		}
		want := throw(style{})
		for _, s := range []style{{cut: true}, {mirrored: true}, {oneWay: true}, {cut: true, oneWay: true}} {
			if got := throw(s); got.Sub(want).Len() > 0.05 {
				t.Errorf("%+v: it is at %v, want %v", s, got, want)
			}
		}
	})
}

func TestWalkKeepsItsFootingAndEndsAlikeAtAnyStepRate(t *testing.T) {
	trials(t, 30, func(t *testing.T, r *trial) {
		s, features := style{cut: r.random.IntN(2) == 0, mirrored: r.random.IntN(2) == 0, oneWay: r.random.IntN(3) == 0}, stairs
		if s.oneWay {
			features = 0 // The side of a one-way stair is open.
		}
		const seconds = 2
		pace := r.oneOf(60, 300, r.between(20, 600))
		ground := r.newTerrain(pace*seconds, features)
		var heights []float64
		for _, rate := range []int{20, 60, 20 + r.random.IntN(500), 2000} {
			r.World, r.rate = ground.build(s), rate
			c := newPlayer(r.World, s, 0, stairHeight)
			c.SetVelocity(s.place(v2{pace, 0}))
			r.run(seconds, func() {
				if moved := s.place(c.Position().Sub(c.Previous().Position))[0]; !c.OnGround() || math.Abs(moved-pace/float64(rate)) > 0.001 {
					t.Fatalf("%+v at %d Hz and %v: it went %v to %v, on the ground: %v", s, rate, pace, moved, c.Position(), c.OnGround())
				}
			})
			heights = append(heights, c.Position()[1])
		}
		for _, y := range heights {
			if math.Abs(y-heights[0]) > 0.02 {
				t.Errorf("it ended at the heights %v", heights)
			}
		}
	})
}

// The rider stands or walks on a plank that rocks, whole or in pieces.
func TestCharacterKeepsItsFootingOnATurningSurface(t *testing.T) {
	trials(t, 36, func(t *testing.T, r *trial) {
		thickness, oneWay, swing, pace := r.oneOf(0, 5), r.random.IntN(2) == 0, r.between(0.2, 1.2), r.oneOf(0, r.between(-60, 60))
		ride := func(pieces float64) v2 {
			r.World = NewWorld(Options{Gravity: down})
			var planks []Body
			for i := 0.0; i < pieces; i++ {
				planks = append(planks, r.AddCapsule(Capsule{From: v2{500*i/pieces - 250, 0}, To: v2{500*(i+1)/pieces - 250, 0}, Radius: thickness, OneWay: oneWay}))
			}
			c, seconds := r.AddCharacter(Character{Position: v2{31, -12 - thickness}, Size: v2{12, 24}, Velocity: v2{pace, 0}}), 0.0
			r.run(2, func() {
				if !c.OnGround() || c.Velocity()[0] != pace {
					t.Fatalf("%v pieces: after %.3f s it is at %v, moving %v, on the ground: %v", pieces, seconds, c.Position(), c.Velocity(), c.OnGround())
				}
				seconds += 1 / float64(r.rate)
				for _, plank := range planks {
					plank.SetSpin(swing * math.Cos(3*seconds))
				}
			})
			return c.Position()
		}
		expect(t, "its place on the pieces", ride(25), ride(1), 0.02)
	})
}

// A character that is partway through a one-way slope falls back, and finds no ledge at the joints of its pieces.
func TestOneWaySlopeInPiecesHasNoLedgesInside(t *testing.T) {
	trials(t, 12, func(t *testing.T, r *trial) {
		r.World = NewWorld(Options{Gravity: down})
		slope := r.between(0.3, 2)
		for x := -40.0; x < 40; x += 2 {
			r.AddCapsule(Capsule{From: v2{x, slope * x}, To: v2{x + 2, slope * (x + 2)}, OneWay: true})
		}
		c := r.AddCharacter(Character{Position: v2{r.between(-1, 1), -12}, Size: v2{12, 24}})
		r.run(0.5, nil)
		expect(t, "its fall", v2{0, c.Position()[1]}, v2{0, -12 + 900*0.25/2}, 0.01)
	})
}

func TestSlideDownASteepSlopeEndsAtItsFoot(t *testing.T) {
	trials(t, 12, func(t *testing.T, r *trial) {
		r.World = NewWorld(Options{Gravity: down})
		r.AddBox(Box{Position: v2{0, 8}, Size: v2{1000, 16}})
		r.AddCapsule(Capsule{To: v2{100, -r.between(120, 400)}})
		c := r.AddCharacter(Character{Position: v2{r.between(10, 30), -170}, Size: v2{12, 24}})
		r.run(2, nil)
		expect(t, "position", c.Position(), v2{-6, -12}, 1e-3)
	})
}

// The jump is slower than the ramp would lift the character if the wall were not there.
func TestCharacterCanJumpWhileItPushesUpARampAtAWall(t *testing.T) {
	w := NewWorld(Options{Gravity: down})
	w.AddCapsule(Capsule{From: v2{-100, 100}, To: v2{100, -100}})
	w.AddBox(Box{Position: v2{14, -100}, Size: v2{16, 400}})
	c := w.AddCharacter(Character{Position: v2{0, -18}, Size: v2{12, 24}})
	c.SetVelocity(v2{0, -150})
	runAt(w, c, 400, 10)
	expect(t, "the top of the jump", c.Position(), v2{0, -18 - 150*150/(2*900.0)}, 1e-3)
}

// It takes rounding that goes one way for the box and the other for the slope, which is rare.
func TestBallDoesNotFallThroughACornerThatTwoSolidsShare(t *testing.T) {
	r := newTrial(1, 24)
	for range 5000 {
		r.World = NewWorld(Options{Gravity: down})
		corner, drift := r.inDisc(100), r.between(-60, 60)
		r.AddCapsule(Capsule{From: corner.Add(v2{-50, 10}), To: corner})
		r.AddBox(Box{Position: corner.Add(v2{25, 8}), Size: v2{50, 16}})
		ball, bounced := r.AddBall(Ball{Position: corner.Add(v2{-r.between(0.2, 1.4) - drift*math.Sqrt(22/450.0), -30}), Velocity: v2{drift, 0}, Radius: 8}), false
		r.OnBegin = func(c Contact) { bounced = bounced || c.Point.Sub(corner).Len() < 0.01 && c.Speed > 100 }
		if r.run(0.4, nil); !bounced {
			t.Errorf("it missed the corner at %v, and is at %v", corner, ball.Position())
		}
	}
}
