package entities

import (
	"cmp"
	"math"
	"slices"
	"testing"
)

// outline returns a body as a convex polygon, a segment or a point, and the radius round that.
func outline(b Body) (points []v2, radius float64) {
	at, half := b.Position(), b.Size().Mul(0.5)
	switch b.Kind() {
	case KindBall:
		return []v2{at}, half[0]
	case KindCapsule:
		from, to := b.Ends(b.Pose())
		return []v2{from, to}, half[1]
	default:
		return []v2{at.Sub(half), at.Add(v2{half[0], -half[1]}), at.Add(half), at.Add(v2{-half[0], half[1]})}, 0
	}
}

// separation is how far apart two bodies are, or minus how deep they are in each other. It shares no code
// with the physics: it tries every axis on which two such shapes could be separated.
func separation(a, b Body) float64 {
	first, firstRadius := outline(a)
	second, secondRadius := outline(b)
	all, widest := slices.Concat(first, second), math.Inf(-1)
	for _, p := range all {
		for _, q := range all {
			if p == q {
				continue
			}
			along := p.Sub(q).Normalize()
			for _, axis := range []v2{along, {-along[1], along[0]}} {
				low, high := math.Inf(1), math.Inf(-1)
				for _, point := range first {
					low = min(low, point.Dot(axis))
				}
				for _, point := range second {
					high = max(high, point.Dot(axis))
				}
				widest = max(widest, low-high)
			}
		}
	}
	return widest - firstRadius - secondRadius
}

// neighbours yields each ball and character with each body that is near it.
func neighbours(w *World, visit func(mover, other Body)) {
	for mover := range w.Bodies() {
		if mover.Mass() == 0 {
			continue
		}
		for _, other := range w.QueryBox(nil, mover.Position(), mover.Size().Add(v2{2, 2}), 0) {
			if other != mover {
				visit(mover, other)
			}
		}
	}
}

// stops reports whether a body stops a mover from every side, or at all.
func stops(other, mover Body) (always, ever bool) {
	_, s := other.find()
	ever = s == nil || !s.Sensor && (other.Kind() != KindCharacter || mover.Kind() != KindCharacter)
	return ever && (s == nil || !s.OneWay), ever
}

func TestEveryPairThatTouchesIsReported(t *testing.T) {
	trials(t, 15, func(t *testing.T, r *trial) {
		r.rate = min(r.rate, 144)
		step, open := r.busyLevel(), map[[2]Body]bool{}
		ordered := func(a, b Body) [2]Body {
			if a.ID() > b.ID() {
				a, b = b, a
			}
			return [2]Body{a, b}
		}
		var reported map[[2]Body]bool
		r.OnBegin = func(c Contact) { open[ordered(c.A, c.B)] = true }
		r.OnEnd = func(c Contact) { delete(open, ordered(c.A, c.B)) }
		r.OnContact = func(c Contact) { reported[ordered(c.A, c.B)] = true }
		for n := range 4 * r.rate {
			reported = map[[2]Body]bool{}
			if step(); len(open) != len(reported) {
				t.Fatalf("step %d: %d contacts have begun and not ended, and %d were reported", n, len(open), len(reported))
			}
			neighbours(r.World, func(mover, other Body) {
				gap := separation(mover, other)
				always, ever := stops(other, mover)
				rests := mover.OnGround() && math.Abs(gap) < 1e-6 && other.Kind() == KindBox && math.Abs(mover.Position()[1]+mover.Size()[1]/2-other.Position()[1]+other.Size()[1]/2) < 1e-6 &&
					math.Abs(mover.Position()[0]-other.Position()[0]) < other.Size()[0]/2
				if touches := always && gap < 1e-5 || ever && rests || !ever && gap < -1e-3; touches && !reported[ordered(mover, other)] {
					t.Fatalf("step %d: the %v at %v is %g from a %v, and that was not reported", n, mover.Kind(), mover.Position(), gap, other.Kind())
				}
			})
			for pair := range reported {
				if pair[0].Asleep() && (pair[1].Asleep() || pair[1].Mass() == 0) && separation(pair[0], pair[1]) > 0.1 {
					t.Fatalf("step %d: a %v and a %v are reported at rest, %v apart", n, pair[0].Kind(), pair[1].Kind(), separation(pair[0], pair[1]))
				}
			}
		}
	})
}

// In one step, each of some movers goes along its own lane, through sensors and up to a wall or a ball.
func TestHitsAreReportedInOrderOfTimeOfImpact(t *testing.T) {
	trials(t, 60, func(t *testing.T, r *trial) {
		r.World = NewWorld(Options{})
		const lane, half = 300, 2
		var times []float64 // by tag, as shares of the step
		for y := 0.0; y < 200; y += 40 {
			travel, character := r.between(lane+50, 2*lane), r.random.IntN(3) == 0
			meets := func(x float64) (tag int) {
				times = append(times, (x-2*half)/travel)
				return len(times) - 1
			}
			for range 4 {
				x := r.between(10, lane-10)
				r.AddBox(Box{Position: v2{x, y}, Size: v2{2 * half, 20}, Sensor: true, Tag: meets(x)})
			}
			if character || r.random.IntN(2) == 0 {
				r.AddCapsule(Capsule{Position: v2{lane, y}, From: v2{0, -9}, To: v2{0, 9}, Radius: half, Tag: meets(lane)})
			} else {
				r.AddBall(Ball{Position: v2{lane, y}, Radius: half, Tag: meets(lane)})
			}
			if velocity := (v2{travel * float64(r.rate), 0}); character {
				r.AddCharacter(Character{Position: v2{0, y}, Size: v2{2 * half, 2 * half}, Velocity: velocity})
			} else {
				r.AddBall(Ball{Position: v2{0, y}, Radius: half, Velocity: velocity, Bullet: true})
			}
		}
		var began, touched []float64
		r.OnBegin = func(c Contact) { began = append(began, times[c.B.Tag()]) }
		r.OnContact = func(c Contact) { touched = append(touched, times[c.B.Tag()]) }
		r.run(1/float64(r.rate), nil)
		if slices.SortFunc(times, cmp.Compare); !slices.Equal(began, times) || !slices.Equal(touched, times) {
			t.Errorf("the contacts came at\n%.3f and\n%.3f, want\n%.3f", began, touched, times)
		}
	})
}

func TestEveryTileThatIsCrossedInAStepIsReportedAsGround(t *testing.T) {
	trials(t, 24, func(t *testing.T, r *trial) {
		r.World = NewWorld(Options{Gravity: down})
		for i := range 200 {
			r.AddBox(Box{Position: v2{4*float64(i) + 2, 2}, Size: v2{4, 4}, OneWay: i%3 == 0, Tag: i})
		}
		c, next := r.AddCharacter(Character{Position: v2{1, -4}, Size: v2{2, 8}, Velocity: v2{r.oneOf(240, r.between(100, 700)), 0}}), 0
		r.OnBegin = func(contact Contact) {
			if contact.B.Tag() != next || contact.Normal != (v2{0, -1}) {
				t.Fatalf("tile %d came with the normal %v; want tile %d", contact.B.Tag(), contact.Normal, next)
			}
			next++
		}
		if r.run(1, nil); next < int(c.Position()[0]/4) {
			t.Errorf("it is at %v, and has touched %d tiles", c.Position(), next)
		}
	})
}

func TestNothingEndsInsideStaticGroundAndAllOfItSleeps(t *testing.T) {
	trials(t, 24, func(t *testing.T, r *trial) {
		r.rate = min(r.rate, 240)
		r.World = r.newTerrain(200, stairs|cliffs).build(style{cut: r.random.IntN(2) == 0})
		r.AddBox(Box{Position: v2{-60, 0}, Size: v2{20, 2000}})
		r.AddBox(Box{Position: v2{200, 0}, Size: v2{20, 2000}})
		p := newPlayer(r.World, style{}, r.random.Uint64(), r.oneOf(0, stairHeight))
		p.SetLayers(2, DefaultLayer) // It would crush the balls.
		for i := range 8 {
			r.balls = append(r.balls, r.AddBall(Ball{Position: v2{r.between(-40, 180), -300 - 20*float64(i)}, Radius: r.between(3, 9), Bounce: 0.3, Friction: 0.6, Layer: 4, Mask: 5}))
		}
		r.run(4, func() {
			p.steer(r.rate)
			neighbours(r.World, func(mover, other Body) {
				if other.Mass() == 0 && separation(mover, other) < -1e-3 {
					t.Fatalf("the %v at %v is %v deep in a %v", mover.Kind(), mover.Position(), -separation(mover, other), other.Kind())
				}
			})
		})
		p.SetVelocity(v2{})
		r.run(40, nil)
		for _, b := range append(r.balls, p.Body) {
			if !b.Asleep() && b.Position().Sub(b.Previous().Position).Len()*float64(r.rate) < 0.01 && !slices.ContainsFunc(r.balls, rolls) {
				t.Errorf("the %v at %v is awake, with the velocity %v", b.Kind(), b.Position(), b.Velocity())
			}
		}
	})
}

func rolls(ball Body) bool { return ball.Position().Sub(ball.Previous().Position).Len() > 0.01 }

func TestNothingLeavesAContainerThatMovesAndTurns(t *testing.T) {
	trials(t, 36, func(t *testing.T, r *trial) {
		r.World = NewWorld(Options{Gravity: down})
		sides, wall := 3+r.random.IntN(5), Capsule{Radius: r.oneOf(0, 4), Spin: r.oneOf(0, r.between(-3, 3), r.between(-1, 1)), Velocity: r.inDisc(r.oneOf(0, 100))}
		var walls []Body
		for i := range sides {
			corner := v2{cageRadius / math.Cos(math.Pi/float64(sides)), 0}
			wall.From, wall.To = Rotate(corner, 2*math.Pi*float64(i)/float64(sides)), Rotate(corner, 2*math.Pi*float64((i+1)%sides)/float64(sides))
			walls = append(walls, r.AddCapsule(wall))
		}
		// The character would crush the balls, so it meets only the walls.
		inside := []Body{r.AddCharacter(Character{Size: v2{12, 24}, StepHeight: r.oneOf(0, 6), Layer: 2, Mask: DefaultLayer})}
		for i := range 1 + r.random.IntN(8) {
			inside = append(inside, r.AddBall(Ball{Position: v2{-80 + 21*float64(i), 0}, Radius: r.between(4, 10), Bounce: r.oneOf(0, 0.6), Friction: r.oneOf(0, 0.5), Layer: 4, Mask: 5}))
		}
		p := &player{Body: inside[0], random: r.random}
		r.run(min(6, 3000/float64(r.rate)), func() {
			p.steer(r.rate)
			for _, b := range inside {
				for _, w := range walls {
					if from, to := w.Ends(w.Pose()); Cross(to.Sub(from), b.Position().Sub(from)) < 0 || separation(b, w) < -0.01 {
						t.Fatalf("%d sides, spin %v: the %v at %v is outside, or %v deep in a wall", sides, wall.Spin, b.Kind(), b.Position(), -separation(b, w))
					}
				}
			}
		})
	})
}
