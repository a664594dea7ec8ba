package entities

import (
	"slices"
	"testing"
)

// bedroom is a shelf with a stack of two balls, a lone ball and a character, all asleep.
type bedroom struct {
	*World
	shelf, under, over, lone, sleeper Body
}

func newBedroom(t testing.TB) bedroom {
	t.Helper()
	w := NewWorld(Options{Gravity: down})
	b := bedroom{
		w, w.AddBox(Box{Position: v2{0, 10}, Size: v2{400, 20}}),
		w.AddBall(Ball{Position: v2{0, -5}, Radius: 5}), w.AddBall(Ball{Position: v2{0, -15}, Radius: 5}),
		w.AddBall(Ball{Position: v2{50, -5}, Radius: 5}), hero(w, v2{100, -20}),
	}
	if steps(w, 60); slices.ContainsFunc(b.all(), func(b Body) bool { return !b.Asleep() }) {
		t.Fatal("something is awake after a second")
	}
	return b
}

func (b bedroom) all() []Body { return []Body{b.under, b.over, b.lone, b.sleeper} }

func TestSleepersWakeWhenWhatTheyDependOnChanges(t *testing.T) {
	for name, change := range map[string]func(bedroom) (moved []Body){
		"the shelf is removed":     func(b bedroom) []Body { b.shelf.Remove(); return b.all() },
		"the shelf is teleported":  func(b bedroom) []Body { b.shelf.Teleport(v2{0, 900}); return b.all() },
		"the shelf sinks":          func(b bedroom) []Body { b.shelf.SetVelocity(v2{0, 50}); return b.all() },
		"the shelf rises":          func(b bedroom) []Body { b.shelf.SetVelocity(v2{0, -50}); return b.all() },
		"the shelf changes layer":  func(b bedroom) []Body { b.shelf.SetLayers(2, 2); return b.all() },
		"the lower ball goes":      func(b bedroom) []Body { b.under.Remove(); return []Body{b.over} },
		"the lower ball is moved":  func(b bedroom) []Body { b.under.Teleport(v2{-90, -5}); return []Body{b.under, b.over} },
		"the lower ball is struck": func(b bedroom) []Body { b.under.ApplyImpulse(v2{-9000, 0}); return []Body{b.under, b.over} },
		"the lower ball is masked": func(b bedroom) []Body { b.under.SetLayers(2, 2); return []Body{b.under, b.over} },
		"a ball rolls in": func(b bedroom) []Body {
			b.AddBall(Ball{Position: v2{30, -5}, Velocity: v2{100, 0}, Radius: 5})
			return []Body{b.lone}
		},
		"a box is added": func(b bedroom) []Body {
			b.AddBox(Box{Position: v2{75, 0}, Size: v2{80, 6}})
			return []Body{b.lone, b.sleeper}
		},
		"an arm swings by": func(b bedroom) []Body {
			b.AddCapsule(Capsule{Position: v2{50, -60}, To: v2{-55, 0}, Radius: 2, Angle: -1, Spin: -1.5})
			return []Body{b.lone}
		},
		"the character walks": func(b bedroom) []Body { b.sleeper.SetVelocity(v2{-90, 0}); return []Body{b.lone, b.sleeper} },
	} {
		t.Run(name, func(t *testing.T) {
			b, before := newBedroom(t), map[Body]v2{}
			for _, body := range b.all() {
				before[body] = body.Position()
			}
			moved := change(b)
			steps(b.World, 30)
			for i, body := range b.all() {
				if distance := body.Position().Sub(before[body]).Len(); body.Alive() && distance > 1 != slices.Contains(moved, body) {
					t.Errorf("body %d moved %v", i, distance)
				}
			}
		})
	}
}

func TestSleepersGoOnReportingAndNeverBeginAgain(t *testing.T) {
	b := newBedroom(t)
	var contacts, began, ended int
	b.OnContact, b.OnBegin, b.OnEnd = func(Contact) { contacts++ }, func(Contact) { began++ }, func(Contact) { ended++ }
	for step := range 120 {
		if step == 20 {
			b.over.SetMass(30) // This wakes the stack, which then goes back to sleep.
			b.sleeper.SetMass(1)
		}
		if contacts = 0; step == 21 && b.under.Asleep() {
			t.Error("nothing woke")
		}
		if b.Step(tick); contacts != 4 || began+ended != 0 {
			t.Fatalf("step %d: %d contacts, %d began, %d ended", step, contacts, began, ended)
		}
	}
	b.shelf.Remove()
	if b.Step(tick); ended < 3 {
		t.Errorf("%d contacts ended with the shelf", ended)
	}
}

// Whatever happens, the contacts of a step are those that have begun and not ended.
func TestBeginAndEndAgreeWithContacts(t *testing.T) {
	trials(t, 24, func(t *testing.T, r *trial) {
		r.cage(down)
		r.fill(25, 300, 0.5, 0, 0.4)
		r.AddBox(Box{Position: v2{0, 100}, Size: v2{90, 60}, Sensor: true})
		r.AddCharacter(Character{Position: v2{0, 30}, Size: v2{10, 20}})
		open, now := map[[2]Body]bool{}, map[[2]Body]bool{}
		key := func(c Contact) [2]Body {
			if c.A.ref.Serial > c.B.ref.Serial {
				return [2]Body{c.B, c.A}
			}
			return [2]Body{c.A, c.B}
		}
		r.OnContact = func(c Contact) { now[key(c)] = true }
		r.OnBegin = func(c Contact) {
			if open[key(c)] {
				t.Fatalf("began twice: %+v", c)
			}
			open[key(c)] = true
		}
		r.OnEnd = func(c Contact) {
			if !open[key(c)] {
				t.Fatalf("never began: %+v", c)
			}
			delete(open, key(c))
		}
		for range 3 {
			r.run(2.5, func() {
				for pair := range now {
					if !open[pair] {
						t.Fatalf("a contact did not begin: %v, %v", pair[0].Kind(), pair[1].Kind())
					}
				}
				if len(now) != len(open) {
					t.Fatalf("%d contacts, and %d have begun", len(now), len(open))
				}
				clear(now)
			})
			r.balls[r.random.IntN(len(r.balls))].Remove()
			r.AddBall(Ball{Position: v2{0, -50}, Velocity: v2{r.between(-900, 900), 5000}, Radius: 2, Bullet: true})
		}
	})
}

func TestSleeperThatIsRestoredWakesAsItWould(t *testing.T) {
	b := newBedroom(t)
	var saved Snapshot
	b.Save(&saved)
	var hashes [2]uint64
	for i := range hashes {
		b.shelf.SetVelocity(v2{20, -50})
		steps(b.World, 30)
		hashes[i] = b.Hash()
		b.Restore(&saved)
	}
	if hashes[0] != hashes[1] || !b.over.Asleep() {
		t.Errorf("%x", hashes)
	}
}

func TestContactThatNobodyHeardBeginDoesNotEnd(t *testing.T) {
	for _, speed := range []float64{0, 1} { // At rest, the ball falls asleep in that very step.
		w := NewWorld(Options{})
		w.AddBox(Box{Size: v2{50, 50}, Sensor: true})
		w.AddBox(Box{Size: v2{50, 50}, Sensor: true})
		w.AddBall(Ball{Radius: 1, Velocity: v2{speed, 0}})
		var began, ended int
		w.OnBegin, w.OnEnd = func(c Contact) { began++; c.A.Remove() }, func(Contact) { ended++ }
		if steps(w, 3); began != 1 || ended != 1 {
			t.Errorf("at a speed of %v, %d began and %d ended", speed, began, ended)
		}
	}
}

func TestNewStepRateWakesAll(t *testing.T) {
	b := newBedroom(t)
	if b.Step(2 * tick); b.under.Asleep() {
		t.Error("the stack slept on")
	}
}
