package entities_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities"
)

// releasedWorld uses only what the first release had, and meets none of the faults corrected since.
type releasedWorld struct {
	*entities.World
	random        *rand.Rand
	heroes, lifts []entities.Body
}

// whole keeps a world's numbers exact, so that no CPU can round them its own way.
func (w *releasedWorld) whole(low, high int) float64 { return float64(low + w.random.IntN(high-low+1)) }

func (w *releasedWorld) vector(low, high int) mgl64.Vec2 {
	return mgl64.Vec2{w.whole(low, high), w.whole(low, high)}
}

// cell is a place of a body's own, in a grid of 100 units.
func (w *releasedWorld) cell(i int) mgl64.Vec2 {
	return mgl64.Vec2{float64(i%8*100 + 50), float64(i/8*100 + 50)}.Add(w.vector(-9, 9))
}

func newReleasedWorld(kind string, seed uint64) *releasedWorld {
	w := &releasedWorld{random: rand.New(rand.NewPCG(seed, 1))}
	options := entities.Options{Size: mgl64.Vec2{800, 600}, Gravity: mgl64.Vec2{0, 900}, GhostBalls: kind != "elastic" && kind != "billiards"}
	if !options.GhostBalls {
		options.Gravity = mgl64.Vec2{}
	}
	w.World = entities.NewWorld(options)
	for i := range 48 {
		switch at := w.cell(i); {
		case i%3 == 0 && kind != "elastic":
			box := w.AddBox(entities.Box{Position: at, Size: w.vector(4, 70), OneWay: i%9 == 0, Sensor: i%15 == 3})
			if kind == "lifts" && i/8 == 2 {
				w.lifts = append(w.lifts, box)
			}
		case kind == "characters" || kind == "lifts":
			w.heroes = append(w.heroes, w.AddCharacter(entities.Character{Position: at, Size: w.vector(8, 14)}))
		case kind == "ghosts":
			w.AddBall(entities.Ball{Position: at, Velocity: w.vector(-900, 900), Radius: w.whole(2, 20), Bounce: w.whole(0, 4) / 4, Friction: w.whole(0, 2) / 4, Spin: w.whole(-3, 3)})
		default:
			w.AddBall(entities.Ball{Position: at, Velocity: w.vector(-300, 300), Radius: w.whole(5, 30), Bounce: 1})
		}
	}
	return w
}

func (w *releasedWorld) step(tick int) {
	for _, lift := range w.lifts {
		lift.SetVelocity([]mgl64.Vec2{{10, 8}, {-10, -8}}[tick/30%2])
	}
	for _, hero := range w.heroes {
		velocity := hero.Velocity()
		if w.random.IntN(20) == 0 {
			velocity[0] = 150 * w.whole(-2, 2)
		}
		if w.random.IntN(40) == 0 && hero.OnGround() {
			velocity[1] = -600
		}
		hero.SetVelocity(velocity)
	}
	w.Step(time.Second / 60)
}

// Commit b3b3b1e gave these hashes, for every step of ten worlds of each kind.
func TestPinnedHashesOfTheFirstRelease(t *testing.T) {
	for kind, want := range map[string]uint64{
		"elastic":    0xde5ffa35ba3cc6d1,
		"billiards":  0x8a76c887a6bf5a4f,
		"ghosts":     0x5f46daff31e5b470,
		"characters": 0x3be88c02a1f68fbb,
		"lifts":      0x512f37b43a0e513,
	} {
		var got uint64
		for seed := range uint64(10) {
			w := newReleasedWorld(kind, seed)
			for tick := range 600 {
				w.step(tick)
				got = got*31 + w.Hash()
			}
		}
		if got != want {
			t.Errorf("%s: the hash is %#x", kind, got)
		}
	}
}
