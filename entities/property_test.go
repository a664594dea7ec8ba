package entities

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/evenstep/evenstep/entities/internal/geom"
)

var stepRates = [...]int{10, 24, 60, 144, 600, 2000}

// trial is a random world at one of the step rates.
type trial struct {
	*World
	random *rand.Rand
	rate   int
	balls  []Body
}

func newTrial(seed, rate int) *trial {
	return &trial{random: rand.New(rand.NewPCG(uint64(seed), 12)), rate: rate}
}

// shortSeeds is how many seeds -short tries: one at each step rate.
const shortSeeds = len(stepRates)

// moreSeeds is for a longer search than the usual one.
var moreSeeds = flag.Int("seeds", 1, "run each property test on this many times its usual seeds")

// trials runs a test on each of some seeds, which take the step rates in turn.
func trials(t *testing.T, seeds int, test func(*testing.T, *trial)) {
	t.Helper()
	if testing.Short() {
		seeds = min(seeds, shortSeeds)
	}
	for seed := range seeds * *moreSeeds {
		r := newTrial(seed, stepRates[seed%len(stepRates)])
		t.Run(fmt.Sprintf("seed %d at %d Hz", seed, r.rate), func(t *testing.T) { test(t, r) })
	}
}

func (r *trial) between(low, high float64) float64 { return low + (high-low)*r.random.Float64() }

func (r *trial) oneOf(values ...float64) float64 { return values[r.random.IntN(len(values))] }

func (r *trial) inDisc(radius float64) v2 {
	return Rotate(v2{radius * math.Sqrt(r.random.Float64()), 0}, r.between(0, 2*math.Pi))
}

// run steps for a time, and calls each, if given, after every step.
func (r *trial) run(seconds float64, each func()) {
	for range int(math.Round(seconds * float64(r.rate))) {
		if r.Step(time.Second / time.Duration(r.rate)); each != nil {
			each()
		}
	}
}

// cageRadius is that of the circle inside the cage.
const cageRadius = 120

// cage makes an endless world with a polygon of bare segments, and a few obstacles in it.
func (r *trial) cage(gravity v2) {
	r.World = NewWorld(Options{Gravity: gravity})
	sides, turn := 3+r.random.IntN(6), r.oneOf(0, r.between(0, 1))
	corner := func(i int) v2 {
		return Rotate(v2{cageRadius / math.Cos(math.Pi/float64(sides)), 0}, turn+2*math.Pi*float64(i%sides)/float64(sides))
	}
	for i := range sides {
		r.AddCapsule(Capsule{From: corner(i), To: corner(i + 1), Layer: cageLayer})
	}
	for range r.random.IntN(3) {
		r.AddBox(Box{Position: r.inDisc(cageRadius), Size: v2{r.between(1, 50), r.between(1, 50)}})
		r.AddCapsule(Capsule{Position: r.inDisc(cageRadius), To: r.inDisc(50), Radius: r.oneOf(0, 3, 10)})
	}
}

const cageLayer Layers = 2

func (r *trial) caged(at v2) bool {
	_, outside := r.CastRay(v2{}, at, cageLayer)
	return !outside
}

// fill adds balls in the cage, clear of everything. Only those that are not elastic get friction.
func (r *trial) fill(count int, speed, friction float64, bounces ...float64) {
	for len(r.balls) < count {
		ball := Ball{Position: r.inDisc(cageRadius), Velocity: r.inDisc(speed), Radius: r.between(4, 10), Bounce: r.oneOf(bounces...)}
		if ball.Bounce < 1 {
			ball.Friction = friction
		}
		if len(r.QueryCircle(nil, ball.Position, ball.Radius, 0)) == 0 {
			r.balls = append(r.balls, r.AddBall(ball))
		}
	}
}

func radius(ball Body) float64 { return ball.Size()[0] / 2 }

// energy counts height from below the cage.
func (r *trial) energy() (sum float64) {
	for _, b := range r.balls {
		rim, height := b.Spin()*radius(b), 2*cageRadius*r.store.Gravity.Length()-r.store.Gravity.Dot(geom.From(b.Position()))
		sum += b.Mass() * (b.Velocity().Dot(b.Velocity())/2 + rim*rim/4 + height)
	}
	return sum
}

// Under gravity alone all balls fall alike, so two pass each other as straight lines do.
func TestNothingActsWithoutTouching(t *testing.T) {
	trials(t, 60, func(t *testing.T, r *trial) {
		gravity := r.inDisc(r.oneOf(0, 1500))
		r.World = NewWorld(Options{Gravity: gravity})
		r.OnContact = func(c Contact) { t.Fatalf("a contact: %+v", c) }
		var starts []Ball
		speed := r.oneOf(5, 100, 2000)
		for tries := 0; tries < 3000; tries++ {
			ball := Ball{Position: r.inDisc(100), Velocity: r.inDisc(speed), Radius: r.between(2, 20), Bounce: r.oneOf(0, 0.5, 1), Bullet: tries%5 == 0}
			if !slices.ContainsFunc(starts, func(other Ball) bool {
				offset, closing := ball.Position.Sub(other.Position), ball.Velocity.Sub(other.Velocity)
				nearest := offset.Add(closing.Mul(max(0, -offset.Dot(closing)/closing.Dot(closing))))
				return nearest.Len() < ball.Radius+other.Radius+0.01
			}) {
				starts, r.balls = append(starts, ball), append(r.balls, r.AddBall(ball))
			}
		}
		r.run(1, nil)
		elapsed := (time.Second / time.Duration(r.rate)).Seconds() * float64(r.rate)
		for i, ball := range starts {
			expect(t, "a position", r.balls[i].Position(), ball.Position.Add(ball.Velocity.Mul(elapsed)).Add(gravity.Mul(elapsed*elapsed/2)), 1e-6)
		}
	})
}

func TestNothingGainsEnergyOrEscapes(t *testing.T) {
	trials(t, 48, func(t *testing.T, r *trial) {
		r.cage(v2{0, r.oneOf(0, 900, 900)})
		r.fill(int(r.oneOf(2, 10, 60)), r.oneOf(50, 500, 3000), r.oneOf(0, 0.5), r.oneOf(0, 0.6, 1), r.oneOf(0.3, 0.95, 1))
		start := r.energy()
		least := start
		r.run(3, func() {
			// The margin is for parting balls that are sunk, which may lift one.
			if now := r.energy(); now > least+0.002*start {
				t.Fatalf("the energy rose from %.4f to %.4f of what it was", least/start, now/start)
			} else {
				least = min(least, now)
			}
			for _, ball := range r.balls {
				if !r.caged(ball.Position()) {
					t.Fatalf("a ball is outside, at %v", ball.Position())
				}
			}
		})
	})
}

func TestElasticBallsKeepTheirEnergy(t *testing.T) {
	trials(t, 18, func(t *testing.T, r *trial) {
		r.cage(v2{0, r.oneOf(0, 900, 900)})
		r.fill(40, 400, 0, 1)
		start := r.energy()
		if r.run(3, nil); math.Abs(r.energy()/start-1) > 0.01 {
			t.Errorf("the energy is %.4f of what it was", r.energy()/start)
		}
	})
}

func TestAllComesToRestNeitherFloatingNorSunk(t *testing.T) {
	trials(t, 36, func(t *testing.T, r *trial) {
		r.cage(down)
		r.fill(int(r.oneOf(2, 10, 60)), 500, 0.5, r.oneOf(0, 0.3), r.oneOf(0.3, 0.7))
		awake := func(b Body) bool { return !b.Asleep() }
		for second := 0; slices.ContainsFunc(r.balls, awake); second++ {
			if r.run(1, nil); second == 30 {
				t.Fatal("still awake after 30 s")
			}
		}
		for _, ball := range r.balls {
			// A disc a hair lower meets whatever holds the ball up.
			if under := r.QueryCircle(nil, ball.Position().Add(v2{0, 0.05}), radius(ball), 0); len(under) < 2 {
				t.Errorf("a ball floats at %v", ball.Position())
			}
			for _, in := range r.QueryCircle(nil, ball.Position(), radius(ball)-0.01, 0) {
				if in.Kind() != KindBall {
					t.Errorf("a ball is in a %v at %v", in.Kind(), ball.Position())
				}
			}
		}
		if depth := overlap(r.World); depth > 0.1 {
			t.Errorf("balls overlap by %.2f radii", depth)
		}
	})
}

func TestAPairMakesOneContactAStep(t *testing.T) {
	trials(t, 12, func(t *testing.T, r *trial) {
		r.cage(down)
		r.fill(30, r.oneOf(300, 20000), 0, r.oneOf(0.3, 1), 1)
		r.AddCharacter(Character{Size: v2{10, 20}})
		pairs, total := map[[2]ID]bool{}, 0
		r.OnContact = func(c Contact) {
			pair := [2]ID{min(c.A.ID(), c.B.ID()), max(c.A.ID(), c.B.ID())}
			if pairs[pair] {
				t.Fatalf("a second contact: %+v", c)
			}
			pairs[pair], total = true, total+1
		}
		if r.run(1, func() { clear(pairs) }); total < 20 {
			t.Errorf("only %d contacts", total)
		}
	})
}

func TestCrowdSpawnedOnOneSpotParts(t *testing.T) {
	trials(t, 36, func(t *testing.T, r *trial) {
		r.World = NewWorld(Options{Gravity: v2{0, r.oneOf(0, 900)}, Size: v2{400, 400}})
		ball := Ball{Position: v2{200, r.oneOf(200, 395)}, Radius: 5, Bounce: r.oneOf(0, 0.5, 1)}
		for range int(r.oneOf(2, 7, 100)) {
			r.balls = append(r.balls, r.AddBall(ball))
		}
		// Elastic balls go on hitting each other, so what counts is that no pair stays sunk.
		r.run(max(2, 400/float64(r.rate)), nil)
		sunk := sunkPairs(r)
		r.run(1, func() {
			now := sunkPairs(r)
			sunk = slices.DeleteFunc(sunk, func(pair [2]Body) bool { return !slices.Contains(now, pair) })
		})
		if len(sunk) > 0 {
			t.Errorf("%d pairs of %d balls like %+v stay in each other, under %v", len(sunk), len(r.balls), ball, r.store.Gravity)
		}
	})
}

func sunkPairs(r *trial) (pairs [][2]Body) {
	var found []Body
	for _, ball := range r.balls {
		found = r.QueryCircle(found[:0], ball.Position(), 0.8*radius(ball), 0)
		for _, other := range found {
			if other.Kind() == KindBall && other.ID() > ball.ID() {
				pairs = append(pairs, [2]Body{ball, other})
			}
		}
	}
	return pairs
}

func TestCrowdThatWasPushedTogetherPartsWithoutExploding(t *testing.T) {
	trials(t, 18, func(t *testing.T, r *trial) {
		r.World = NewWorld(Options{Gravity: v2{0, r.oneOf(0, 900)}, Size: v2{300, 60}})
		bounce := r.oneOf(0, 0.5)
		for i := range 60 {
			r.balls = append(r.balls, r.AddBall(Ball{Position: v2{float64(i/5*12) + 6 + r.between(-1, 1), float64(i%5*12) + 6}, Radius: 5, Bounce: bounce}))
		}
		// The balls need 90 of the room's length, and the press leaves them 50.
		press := r.AddBox(Box{Position: v2{250, 30}, Size: v2{200, 100}, Velocity: v2{-100, 0}})
		r.run(1, nil)
		press.Remove()
		fastest := 0.0
		r.run(4, func() {
			for _, ball := range r.balls {
				fastest = max(fastest, ball.Velocity().Len())
			}
		})
		if depth := overlap(r.World); depth > 0.1 || fastest > 1000 {
			t.Errorf("they overlap by %.2f radii, and one reached a speed of %.0f", depth, fastest)
		}
	})
}

// The same throw must end the same on a row of pieces as on one long one.
func TestRowOfTilesIsOneSurface(t *testing.T) {
	trials(t, 180, func(t *testing.T, r *trial) {
		ball := Ball{Position: v2{r.between(100, 116), -r.oneOf(8, 8.5, 40)}, Velocity: v2{r.between(20, 400), r.oneOf(0, 200)}, Radius: 8, Bounce: r.oneOf(0, 0.5, 1), Friction: r.oneOf(0, 0.4)}
		oneWay, segments, slope := r.random.IntN(2) == 0, r.random.IntN(2) == 0, r.oneOf(0, 0.3)
		if oneWay && !segments && r.random.IntN(2) == 0 {
			ball.Position[1], ball.Velocity[1] = 60, -math.Sqrt(1800*r.between(58, 78))
		}
		throw := func(pieces int) (of [2]Body) {
			r.World = NewWorld(Options{Gravity: down})
			for i := range pieces {
				from, to := 1280*float64(i)/float64(pieces), 1280*float64(i+1)/float64(pieces)
				if segments {
					r.AddCapsule(Capsule{From: v2{from, from * slope}, To: v2{to, to * slope}, OneWay: oneWay})
				} else {
					r.AddBox(Box{Position: v2{(from + to) / 2, 2}, Size: v2{to - from, 4}, OneWay: oneWay})
				}
			}
			of = [2]Body{r.AddBall(ball), r.AddCharacter(Character{Position: ball.Position.Sub(v2{50, 0}), Size: v2{10, 16}, Velocity: ball.Velocity, Layer: 2})}
			of[0].SetLayers(0, DefaultLayer)
			r.run(1.5, nil)
			return of
		}
		got, want := throw(80), throw(1)
		expect(t, "the ball", got[0].Position(), want[0].Position(), 0.01)
		expect(t, "the character", got[1].Position(), want[1].Position(), 0.01)
	})
}
