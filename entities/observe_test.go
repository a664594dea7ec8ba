package entities

import (
	"slices"
	"testing"
	"time"

	"github.com/evenstep/evenstep/loop"
)

// busyLevel fills a terrain with a little of everything, and returns a function that steers and steps it.
func (r *trial) busyLevel() (step func()) {
	ground := r.newTerrain(300, stairs|cliffs|machines)
	r.World = ground.build(style{cut: r.random.IntN(2) == 0, oneWay: r.random.IntN(4) == 0})
	for _, x := range []float64{-60, 360} {
		r.AddBox(Box{Position: v2{x, 0}, Size: v2{20, 2000}})
	}
	r.AddBox(Box{Position: v2{r.between(0, 300), -20}, Size: v2{40, 200}, Sensor: true})
	r.AddCharacter(Character{Position: v2{-30, -12}, Size: v2{10, 24}})
	p, bounce := newPlayer(r.World, style{}, r.random.Uint64(), stairHeight), r.oneOf(0, 0.3, 1)
	for i := range 30 {
		at := v2{-45 + 11*float64(i%3), -35 - 11*float64(i/3)}
		if i >= 15 {
			at = v2{r.between(0, 300), -250 - 11*float64(i)}
		}
		r.AddBall(Ball{Position: at, Radius: 5, Bounce: bounce, Friction: 0.5 * (1 - bounce)})
	}
	id, shots := p.ID(), r.random.Uint64()
	return func() {
		p.Body = r.Body(id)
		p.steer(r.rate)
		if shots++; shots%uint64(r.rate) == 0 {
			r.AddBall(Ball{Position: v2{20, -30}, Velocity: v2{-2000, 600}, Radius: 2, Bounce: bounce, Bullet: true})
		}
		r.Step(time.Second / time.Duration(r.rate))
	}
}

// heard is an event, with its bodies by slot, which a round trip through a save game keeps.
type heard struct {
	kind          string
	a, b          int32
	point, normal v2
	speed         float64
}

func hear(events *[]heard, kind string) func(Contact) {
	return func(c Contact) {
		*events = append(*events, heard{kind, c.A.ref.Slot, c.B.ref.Slot, c.Point, c.Normal, c.Speed})
	}
}

func TestObservingChangesNoMotionAndNoEvent(t *testing.T) {
	observers := map[string]func(t *testing.T, r *trial){
		"OnContact": func(_ *testing.T, r *trial) { r.OnContact = func(Contact) {} },
		"queries": func(_ *testing.T, r *trial) {
			r.QueryCircle(nil, r.inDisc(100), 50, 0)
			r.CastRay(r.inDisc(200), r.inDisc(200), 0)
		},
		"drawing": func(_ *testing.T, r *trial) {
			r.Interpolation = Interpolation(r.random.IntN(4))
			for b := range r.Bodies() {
				b.At(loop.Frame{Alpha: 0.3})
			}
		},
		"a snapshot": func(_ *testing.T, r *trial) {
			var saved Snapshot
			r.Save(&saved)
			r.Step(tick / 3)
			r.Restore(&saved)
		},
		"a save game": func(t *testing.T, r *trial) {
			t.Helper()
			var saved Snapshot
			if err := saved.UnmarshalBinary(marshal(t, r.World)); err != nil {
				t.Fatal(err)
			}
			r.Restore(&saved)
		},
		"a visitor": func(_ *testing.T, r *trial) {
			at := r.Ball(r.random.IntN(30)).Position()
			r.AddBall(Ball{Position: at, Radius: 9, Bounce: 0.5, Bullet: true}).Remove()
			r.AddCharacter(Character{Position: at, Size: v2{30, 30}}).Remove()
			box := r.AddBox(Box{Position: at, Size: v2{90, 90}})
			box.Teleport(v2{-30, -12})
			box.Remove()
		},
	}
	const seconds, looks = 5, 40
	seeds := 9 * *moreSeeds
	if testing.Short() {
		seeds = 2
	}
	for seed := range seeds {
		play := func(listen bool, observe func(*testing.T, *trial)) (hashes []uint64, events []heard) {
			r := newTrial(seed, []int{30, 60, 144}[seed%3])
			step := r.busyLevel()
			for n := range seconds * r.rate {
				if observe != nil && n%(seconds*r.rate/looks) == 0 {
					r.OnBegin, r.OnEnd = nil, nil
					observe(t, r)
				}
				if listen {
					r.OnBegin, r.OnEnd = hear(&events, "begin"), hear(&events, "end")
				}
				step()
				hashes = append(hashes, r.Hash())
			}
			return hashes, events
		}
		want, wantEvents := play(true, nil)
		if deaf, _ := play(false, nil); !slices.Equal(deaf, want) {
			t.Errorf("seed %d: listening changed the motion", seed)
		}
		for name, observe := range observers {
			if got, events := play(true, observe); !slices.Equal(got, want) || !slices.Equal(events, wantEvents) {
				t.Errorf("seed %d, %s: the same motion: %v; %d events, for %d", seed, name, slices.Equal(got, want), len(events), len(wantEvents))
			}
		}
	}
}
