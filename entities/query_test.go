package entities

import (
	"math"
	"slices"
	"testing"
)

func TestRayMeetsEachShapeWhereGeometrySays(t *testing.T) {
	w := NewWorld(Options{Size: v2{1000, 1000}})
	ball := w.AddBall(Ball{Position: v2{200, 103}, Radius: 5})
	box := w.AddBox(Box{Position: v2{200, 200}, Size: v2{20, 20}})
	slope := w.AddCapsule(Capsule{From: v2{150, 350}, To: v2{250, 250}})
	character := hero(w, v2{200, 400})
	w.AddBox(Box{Position: v2{200, 500}, Size: v2{20, 20}, Sensor: true})
	w.AddBox(Box{Position: v2{300, 500}, Size: v2{20, 20}, OneWay: true})
	w.AddBox(Box{Position: v2{400, 500}, Size: v2{20, 20}, Layer: 2})
	hero(w, v2{100, 500}) // The ray starts in it.
	for _, want := range []RayHit{
		{Body: ball, Point: v2{196, 100}, Normal: v2{-0.8, -0.6}},
		{Body: box, Point: v2{190, 200}, Normal: v2{-1, 0}},
		{Body: slope, Point: v2{200, 300}, Normal: Normalize(v2{-1, -1})},
		{Body: character, Point: v2{190, 400}, Normal: v2{-1, 0}},
		{Point: v2{1000, 500}, Normal: v2{-1, 0}},
	} {
		from := v2{100, want.Point[1]}
		got, hit := w.CastRay(from, from.Add(v2{2000, 0}), DefaultLayer)
		if !hit || got.Body != want.Body || math.Abs(100+2000*got.Fraction-want.Point[0]) > 1e-9 {
			t.Fatalf("got %+v, want %+v", got, want)
		}
		expect(t, "point", got.Point, want.Point, 1e-9)
		expect(t, "normal", got.Normal, want.Normal, 1e-9)
		if _, hit := w.CastRay(from, want.Point.Sub(v2{0.01, 0}), DefaultLayer); hit {
			t.Errorf("a ray that stops short of %v hit", want.Point)
		}
	}
}

// clutter fills a world with bodies of all kinds and sizes, and then steps, moves and removes some.
func (r *trial) clutter() {
	r.World = NewWorld(Options{})
	for range 60 {
		size, layer := r.oneOf(1, 10, 10, 200), Layers(r.oneOf(1, 2))
		r.AddBall(Ball{Position: r.inDisc(900), Velocity: r.inDisc(r.oneOf(0, 300)), Radius: size / 4, Layer: layer})
		r.AddBox(Box{Position: r.inDisc(900), Velocity: r.inDisc(r.oneOf(0, 300)), Size: v2{size, r.between(1, 50)}, Layer: layer})
		r.AddCapsule(Capsule{Position: r.inDisc(900), To: r.inDisc(size).Add(v2{1, 0}), Radius: r.oneOf(0, 5), Spin: r.oneOf(0, 2), Layer: layer})
		r.AddCharacter(Character{Position: r.inDisc(900), Velocity: r.inDisc(r.oneOf(0, 300)), Size: v2{10, 20}, Layer: layer})
	}
	r.run(0.1, func() { r.QueryPoint(nil, v2{}, 0) })
	for body := range r.Bodies() {
		switch r.random.IntN(8) {
		case 0:
			body.Remove()
		case 1:
			body.Teleport(r.inDisc(900))
		}
	}
}

// distance is from a point to a body, by way of its public face alone.
func distance(b Body, point v2) float64 {
	offset, half := point.Sub(b.Position()), b.Size().Mul(0.5)
	switch b.Kind() {
	case KindBall:
		return offset.Len() - half[0]
	case KindCapsule:
		from, to := b.Ends(b.Pose())
		along := to.Sub(from)
		return point.Sub(from.Add(along.Mul(min(1, max(0, point.Sub(from).Dot(along)/along.Dot(along)))))).Len() - half[1]
	default:
		return math.Hypot(max(0, math.Abs(offset[0])-half[0]), max(0, math.Abs(offset[1])-half[1]))
	}
}

func TestQueriesFindWhatTryingEveryBodyFinds(t *testing.T) {
	total := 0
	trials(t, 12, func(t *testing.T, r *trial) {
		r.clutter()
		for range 200 {
			centre, reach, mask := r.inDisc(1000), r.oneOf(0, 20, 300), Layers(r.oneOf(1, 2, 3))
			var want []Body
			for b := range r.Bodies() {
				if layer, _ := b.Layers(); layer&mask != 0 && distance(b, centre) <= reach {
					want = append(want, b)
				}
			}
			if total += len(want); !slices.Equal(r.QueryCircle(nil, centre, reach, mask), want) {
				t.Fatalf("a circle of %v at %v did not find just the %d bodies in it", reach, centre, len(want))
			}
			// A square holds that circle, and lies in one that is √2 times as wide.
			box, wider := r.QueryBox(nil, centre, v2{2 * reach, 2 * reach}, mask), r.QueryCircle(nil, centre, reach*math.Sqrt2, mask)
			if !holds(box, want) || !holds(wider, box) {
				t.Fatalf("a square of %v at %v found %d bodies, and the circles %d and %d", 2*reach, centre, len(box), len(want), len(wider))
			}
		}
	})
	if total < 5000 {
		t.Errorf("only %d bodies were found", total)
	}
}

func holds(all, some []Body) bool {
	return !slices.ContainsFunc(some, func(b Body) bool { return !slices.Contains(all, b) })
}

// Sphere tracing goes along a ray by the distance to the nearest body, and so finds the first.
func TestRayFindsWhatSphereTracingFinds(t *testing.T) {
	hits := 0
	trials(t, 6, func(t *testing.T, r *trial) {
		r.clutter()
		for range 100 {
			from, way := r.inDisc(1000), r.inDisc(1500)
			bodies := slices.DeleteFunc(slices.Collect(r.Bodies()), func(b Body) bool { return distance(b, from) <= 0 })
			gone, gap := 0.0, math.Inf(1)
			for gap > 1e-7 && gone < way.Len() {
				gap = math.Inf(1)
				for _, b := range bodies {
					gap = min(gap, distance(b, from.Add(Normalize(way).Mul(gone))))
				}
				gone += gap
			}
			got, hit := r.CastRay(from, from.Add(way), 0)
			if hit != (gone < way.Len()) || hit && (math.Abs(got.Fraction*way.Len()-gone) > 1e-3 || distance(got.Body, got.Point) > 1e-6) {
				t.Fatalf("from %v by %v: %+v, but the first is after %v", from, way, got, gone/way.Len())
			} else if hit {
				hits++
			}
		}
	})
	if hits < 100 {
		t.Errorf("only %d rays hit", hits)
	}
}

func TestBodiesMeetOnlyIfEachMasksTheOther(t *testing.T) {
	const mine, theirs Layers = 2, 4
	for _, c := range []struct {
		myMask, theirMask Layers
		meet              bool
	}{{0, 0, true}, {theirs, mine, true}, {mine, 0, false}, {0, theirs, false}} {
		at, size := v2{50, 0}, v2{10, 10}
		for kind, add := range map[string]func(w *World) Body{
			"ball": func(w *World) Body { return w.AddBall(Ball{Position: at, Radius: 5, Layer: theirs, Mask: c.theirMask}) },
			"elastic ball": func(w *World) Body {
				return w.AddBall(Ball{Position: at, Radius: 5, Bounce: 1, Layer: theirs, Mask: c.theirMask})
			},
			"box": func(w *World) Body { return w.AddBox(Box{Position: at, Size: size, Layer: theirs, Mask: c.theirMask}) },
			"sensor": func(w *World) Body {
				return w.AddBox(Box{Position: at, Size: size, Sensor: true, Layer: theirs, Mask: c.theirMask})
			},
			"capsule": func(w *World) Body {
				return w.AddCapsule(Capsule{Position: at, Radius: 5, Layer: theirs, Mask: c.theirMask})
			},
			"character": func(w *World) Body {
				return w.AddCharacter(Character{Position: at, Size: size, Layer: theirs, Mask: c.theirMask})
			},
		} {
			for _, mover := range []string{"ball", "bullet", "character"} {
				w, met := NewWorld(Options{}), false
				w.OnBegin = func(Contact) { met = true }
				add(w)
				if mover == "character" {
					w.AddCharacter(Character{Velocity: v2{100, 0}, Size: size, Layer: mine, Mask: c.myMask})
				} else {
					w.AddBall(Ball{Velocity: v2{400, 0}, Radius: 5, Bounce: 1, Bullet: mover == "bullet", Layer: mine, Mask: c.myMask})
				}
				if steps(w, 60); met != c.meet {
					t.Errorf("%+v: a %s and a %s met: %v", c, mover, kind, met)
				}
			}
		}
	}
}

func TestBodyTellsItsKindTagMassAndPlaceInBalls(t *testing.T) {
	w := NewWorld(Options{})
	first, light := w.AddBall(Ball{Radius: 1}), w.AddBall(Ball{Position: v2{50, 0}, Radius: 4, Mass: 2, Tag: 7})
	box := w.AddBox(Box{Position: v2{0, 90}, Size: v2{1, 1}, Tag: 8})
	first.Remove()
	if w.Ball(0) != light || w.Ball(1).Alive() || light.Tag() != 7 || box.Tag() != 8 || box.Kind() != KindBox || first.Kind() != KindNone {
		t.Error("a body has lost its identity")
	}
	light.ApplyImpulse(v2{10, 0})
	light.SetSpin(2)
	box.ApplyImpulse(v2{10, 0})
	steps(w, 60)
	expect(t, "speed and angle", v2{light.Velocity()[0], light.Pose().Angle}, v2{5, 2}, 1e-6)
	expect(t, "the box", box.Position(), v2{0, 90}, 0)
}

func TestVectorHelpersAreAccurate(t *testing.T) {
	for x := -3.14; x < 3.14; x += 0.01 {
		v := Rotate(v2{3, 0}, x)
		expect(t, "Rotate", v, v2{3 * math.Cos(x), 3 * math.Sin(x)}, 1e-14)
		expect(t, "Atan2 and Length", v2{Atan2(v[1], v[0]), Length(v)}, v2{x, 3}, 1e-14)
		expect(t, "Dot and Cross", v2{Dot(v2{1, 0}, Normalize(v)), Cross(v2{1, 0}, Normalize(v))}, v2{math.Cos(x), math.Sin(x)}, 1e-14)
		expect(t, "AddScaled", AddScaled(v, Scale(v, 2), -0.5), v2{}, 0)
	}
}
