package entities

import (
	"math"
	"math/rand/v2"
)

// stairHeight is the step height of the characters on a terrain, and its highest stair.
const stairHeight = 6

// surface is a stretch of a terrain: a capsule, or the top of a box.
type surface struct {
	from, to v2
	box      bool
}

// terrain is a random level of a platformer, which can be built in several ways.
type terrain struct {
	surfaces []surface
	radius   float64 // of its capsules
	length   float64
	lifts    []Box
	planks   []Capsule
}

// feature is something that a terrain may have, besides level ground and gentle slopes.
type feature int

const (
	stairs   feature = 1 << iota // and kerbs that lean
	cliffs                       // and steep slopes, roofs and shelves
	machines                     // lifts and see-saws
)

// newTerrain makes ground that starts level, under (0, 0), and runs to the right.
func (r *trial) newTerrain(length float64, features feature) *terrain {
	t, at := &terrain{radius: r.oneOf(0, 0, 3)}, v2{-200, 0}
	add := func(run, drop float64, box bool) {
		next := at.Add(v2{run, drop})
		t.surfaces, at = append(t.surfaces, surface{at, next, box && t.radius == 0}), next
	}
	either := func() bool { return r.random.IntN(2) == 0 }
	add(230, 0, either())
	for at[0] < length {
		way, run := r.oneOf(-1, 1), r.oneOf(16, 32, r.between(3, 70))
		switch kind := r.random.IntN(7); {
		case kind == 0:
			add(run, 0, either())
		case kind == 1: // a curve
			for slope, bend := 0.0, r.between(0.02, 0.12); slope < 0.9; slope += bend {
				add(3, 3*way*slope, false)
			}
		case kind == 2 && features&stairs != 0 && t.radius == 0:
			rise, tread := r.oneOf(stairHeight, r.between(1, stairHeight)), r.oneOf(4, r.between(3, 20))
			add(15, 0, true)
			for range 1 + r.random.IntN(5) {
				at[1] += way * rise
				add(tread, 0, true)
			}
			add(15, 0, true)
		case kind == 3 && features&stairs != 0:
			add(15, 0, false)
			add(r.between(0.2, 2), way*r.between(3, stairHeight-0.5), false)
			add(15, 0, false)
		case kind == 4 && features&cliffs != 0:
			add(15, 0, either())
			add(r.oneOf(0, r.between(3, 15)), way*r.between(20, 40), false)
			add(15, 0, either())
		case kind == 5 && features&cliffs != 0:
			over := at.Sub(v2{0, r.between(45, 80)})
			t.surfaces = append(t.surfaces, surface{from: over, to: over.Add(v2{run, r.oneOf(0, r.between(-20, 20))})})
		case kind == 6 && features&machines != 0 && either():
			t.lifts = append(t.lifts, Box{Position: at.Sub(v2{0, r.between(-20, 60)}), Size: v2{48, 8}, Velocity: r.inDisc(25), OneWay: either()})
		case kind == 6 && features&machines != 0:
			t.planks = append(t.planks, Capsule{Position: at.Sub(v2{0, 70}), From: v2{-30, 0}, To: v2{30, 0}, Radius: 2, Spin: r.between(-1, 1)})
		default:
			add(run, way*run*r.oneOf(0.5, 1, r.between(0, 1)), false)
		}
	}
	t.length = at[0]
	add(400, 0, either())
	return t
}

// style is a way to build a terrain that should make no difference.
type style struct{ cut, mirrored, oneWay bool }

// place takes a position or a velocity to a style's world, or back.
func (s style) place(v v2) v2 {
	if s.mirrored {
		v[0] = -v[0]
	}
	return v
}

func (t *terrain) build(s style) *World {
	w, random := NewWorld(Options{Gravity: down}), rand.New(rand.NewPCG(1, 1))
	for _, f := range t.surfaces {
		pieces := 1.0
		if s.cut {
			pieces = math.Ceil(f.to.Sub(f.from).Len() / (2 + 14*random.Float64()))
		}
		for i := 0.0; i < pieces; i++ {
			from, to := s.place(f.from.Add(f.to.Sub(f.from).Mul(i/pieces))), s.place(f.from.Add(f.to.Sub(f.from).Mul((i+1)/pieces)))
			if f.box {
				w.AddBox(Box{Position: from.Add(to).Mul(0.5).Add(v2{0, 8}), Size: v2{math.Abs(to[0] - from[0]), 16}, OneWay: s.oneWay})
			} else {
				w.AddCapsule(Capsule{From: from.Add(v2{0, t.radius}), To: to.Add(v2{0, t.radius}), Radius: t.radius, OneWay: s.oneWay})
			}
		}
	}
	for _, lift := range t.lifts {
		lift.Position, lift.Velocity = s.place(lift.Position), s.place(lift.Velocity)
		w.AddBox(lift)
	}
	for _, plank := range t.planks {
		plank.Position, plank.Spin = s.place(plank.Position), s.place(v2{plank.Spin})[0]
		w.AddCapsule(plank)
	}
	return w
}

// player steers a character at random. Two with one seed press the same keys.
type player struct {
	Body
	random *rand.Rand
	style  style
	pace   float64
}

func newPlayer(w *World, s style, seed uint64, stepHeight float64) *player {
	body := w.AddCharacter(Character{Position: v2{0, -12}, Size: v2{12, 24}, StepHeight: stepHeight})
	return &player{Body: body, random: rand.New(rand.NewPCG(seed, 2)), style: s, pace: 143}
}

func (p *player) steer(rate int) {
	velocity := p.Velocity()
	if p.random.Float64()*float64(rate) < 2 {
		p.pace = []float64{0, -171.3, 93.7, 211.9, 347.1}[p.random.IntN(5)]
	}
	if jump := p.random.Float64()*float64(rate) < 2; jump && p.OnGround() {
		velocity[1] = -317
	}
	p.SetVelocity(p.style.place(v2{p.pace, velocity[1]}))
}
