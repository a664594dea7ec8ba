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
