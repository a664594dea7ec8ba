package entities

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestShotMeetsTheEnemyBeforeTheWallBehindIt(t *testing.T) {
	w := NewWorld(Options{})
	w.AddBox(Box{Position: v2{120, 0}, Size: v2{16, 100}, Tag: 2})
	w.AddBox(Box{Position: v2{106, 0}, Size: v2{12, 24}, Sensor: true, Tag: 1})
	missed := 0
	w.OnBegin = func(c Contact) {
		if c.A.Remove(); c.B.Tag() == 2 {
			missed++
		}
	}
	for i := range 20 {
		w.AddBall(Ball{Position: v2{float64(i) + 0.5, 0}, Velocity: v2{1200, 0}, Radius: 2, Bullet: true})
		steps(w, 10)
	}
	if missed > 0 {
		t.Errorf("%d of 20 shots, each removed at its first contact, hit the wall and never the enemy in front of it", missed)
	}
}

func TestCharacterTouchesBothTilesThatItStandsOn(t *testing.T) {
	w := NewWorld(Options{Gravity: down})
	w.AddBox(Box{Position: v2{-8, 8}, Size: v2{16, 16}})
	lava := w.AddBox(Box{Position: v2{8, 8}, Size: v2{16, 16}})
	w.AddCharacter(Character{Position: v2{5, -20}, Size: v2{12, 24}})
	burnt := false
	w.OnContact = func(c Contact) { burnt = burnt || c.B == lava }
	if steps(w, 60); !burnt {
		t.Error("11 of its 12 units stand on the lava tile, and no contact with that is ever reported")
	}
}

func TestContactLastsWhileACharacterStaysAtAWall(t *testing.T) {
	w := NewWorld(Options{Gravity: down, Size: v2{400, 100}})
	wall := w.AddBox(Box{Position: v2{108, 50}, Size: v2{16, 100}})
	hero := w.AddCharacter(Character{Position: v2{80, 88}, Size: v2{12, 24}, Velocity: v2{120, 0}})
	w.OnEnd = func(c Contact) {
		if c.B == wall {
			t.Errorf("the contact with the wall ended with a gap of %v", 94-hero.Position()[0])
		}
	}
	steps(w, 60)
}

// A bullet strikes a stack. Whether anyone listens must not change the result.
func TestListeningChangesNoHash(t *testing.T) {
	play := func(listen bool, balls int, height float64) uint64 {
		w := NewWorld(Options{Gravity: v2{0, 900}, Size: v2{300, 300}})
		if listen {
			w.OnContact = func(Contact) {}
		}
		for i := range balls {
			w.AddBall(Ball{Position: v2{150, 290 - 20*float64(i)}, Radius: 10})
		}
		for tick := range 30 {
			if tick == 5 {
				w.AddBall(Ball{Position: v2{120, 300 - height}, Velocity: v2{2000, 0}, Radius: 2, Bullet: true})
			}
			steps(w, 1)
		}
		return w.Hash()
	}
	for _, balls := range []int{2, 3} {
		for _, height := range []float64{10, 30} {
			if deaf, hearing := play(false, balls, height), play(true, balls, height); deaf != hearing {
				t.Errorf("%d balls, shot at %v: %x without OnContact, %x with", balls, height, deaf, hearing)
			}
		}
	}
}

func TestBallThatCameAndWentLeavesNoTrace(t *testing.T) {
	play := func(visitor bool) uint64 {
		w, r := NewWorld(Options{Size: v2{400, 300}}), rand.New(rand.NewPCG(1, 1))
		for range 1000 {
			w.AddBall(Ball{Position: v2{400 * r.Float64(), 300 * r.Float64()}, Velocity: v2{200 * r.NormFloat64(), 200 * r.NormFloat64()}, Radius: 3, Bounce: 1})
		}
		if visitor {
			w.AddBall(Ball{Position: v2{5, 5}, Radius: 1, Bounce: 0.5}).Remove()
		}
		steps(w, 60)
		return w.Hash()
	}
	if play(false) != play(true) {
		t.Error("a ball that was added and removed between two steps changed how all the others move")
	}
}

func TestRiderHearsOfTheWallThatItIsCarriedInto(t *testing.T) {
	w := NewWorld(Options{Gravity: down})
	w.AddBox(Box{Position: v2{0, 8}, Size: v2{400, 16}, Velocity: v2{60, 0}})
	wall := w.AddBox(Box{Position: v2{58, -20}, Size: v2{16, 38}})
	hero := w.AddCharacter(Character{Position: v2{0, -12}, Size: v2{12, 24}})
	begun := 0
	w.OnBegin = func(c Contact) {
		if c.B == wall {
			begun++
		}
	}
	if steps(w, 120); begun != 1 || math.Abs(hero.Position()[0]-44) > 0.01 {
		t.Errorf("%d contacts began; it is at %v", begun, hero.Position())
	}
}

func TestSensorHoldsSleepersUntilItLeaves(t *testing.T) {
	for _, leave := range []func(Body){
		func(b Body) { b.Teleport(v2{0, -500}) },
		func(b Body) { b.SetAngle(math.Pi) },
		func(b Body) { b.SetLayers(2, 2) },
		func(b Body) { b.SetVelocity(v2{0, -300}) },
		Body.Remove,
	} {
		w := NewWorld(Options{Gravity: down, Size: v2{100, 200}})
		sensor := w.AddCapsule(Capsule{Position: v2{50, 0}, From: v2{0, 160}, To: v2{1, 160}, Radius: 120, Sensor: true})
		hero := w.AddCharacter(Character{Position: v2{90, 188}, Size: v2{12, 24}})
		for i := range 20 {
			w.AddBall(Ball{Position: v2{10 + float64(i%5)*14 + float64(i/5), 190 - float64(i/5)*14}, Radius: 6, Bounce: 0.2, Friction: 0.5})
		}
		begun, ended := 0, 0
		count := func(n *int) func(Contact) {
			return func(c Contact) {
				if c.B == sensor {
					*n++
				}
			}
		}
		w.OnBegin, w.OnEnd = count(&begun), count(&ended)
		if steps(w, 900); begun != 21 || ended != 0 || !hero.Asleep() || !w.Ball(0).Asleep() {
			t.Errorf("at rest: %d began, %d ended; asleep %v", begun, ended, w.Ball(0).Asleep())
		}
		leave(sensor)
		if steps(w, 120); begun != 21 || ended != 21 {
			t.Errorf("after it left: %d began, %d ended", begun, ended)
		}
	}
}

func TestBulletBeginsAndEndsInAThinSensor(t *testing.T) {
	for i := range 50 {
		w := NewWorld(Options{})
		w.AddBox(Box{Position: v2{500, 0}, Size: v2{1, 100}, Sensor: true, Tag: 1})
		w.AddBall(Ball{Position: v2{560, 0}, Radius: 10, Mass: 1e9})
		w.AddBox(Box{Position: v2{600, 0}, Size: v2{1, 100}, Sensor: true, Tag: 2})
		w.AddBall(Ball{Position: v2{float64(i) * 3, 0}, Velocity: v2{9000, 0}, Radius: 1, Bullet: true})
		var begun, ended [3]int
		w.OnBegin, w.OnEnd = func(c Contact) { begun[c.B.Tag()]++ }, func(c Contact) { ended[c.B.Tag()]++ }
		if steps(w, 20); begun[1] != 1 || ended[1] != 1 || begun[2] != 0 {
			t.Errorf("start %d: began %v, ended %v", i, begun, ended)
		}
	}
}

func TestSteadyContactBeginsOnce(t *testing.T) {
	for name, build := range map[string]func(w *World){
		"ball rolls down a slope": func(w *World) {
			w.AddCapsule(Capsule{From: v2{-100, -10}, To: v2{10000, 1000}})
			w.AddBall(Ball{Position: v2{0, -10.1}, Radius: 10, Friction: 0.3})
		},
		"ball rides a lift": func(w *World) {
			w.AddBox(Box{Position: v2{0, 8}, Size: v2{1000, 16}, Velocity: v2{30, 50}})
			w.AddBall(Ball{Position: v2{0, -10}, Radius: 10, Friction: 0.3})
		},
		"character walks down a slope": func(w *World) {
			w.AddCapsule(Capsule{From: v2{-100, -50}, To: v2{10000, 5000}})
			w.AddCharacter(Character{Position: v2{0, -16}, Size: v2{12, 24}, Velocity: v2{100, 0}})
		},
		"ball on a ball": func(w *World) {
			w.AddBox(Box{Position: v2{0, 8}, Size: v2{1000, 16}})
			w.AddBall(Ball{Position: v2{0, -10}, Radius: 10})
			w.AddBall(Ball{Position: v2{0, -30}, Radius: 10})
		},
		"ball on a walker's head": func(w *World) {
			w.AddBox(Box{Position: v2{0, 8}, Size: v2{10000, 16}})
			w.AddCharacter(Character{Position: v2{0, -12}, Size: v2{24, 24}, Velocity: v2{50, 0}})
			w.AddBall(Ball{Position: v2{0, -29}, Radius: 5, Velocity: v2{50, 0}})
		},
	} {
		w, ended := NewWorld(Options{Gravity: down}), 0
		build(w)
		w.OnEnd = func(Contact) { ended++ }
		if steps(w, 300); ended > 0 {
			t.Errorf("%s: a contact ended %d times", name, ended)
		}
	}
}

func TestSaveAtAnyStepGivesTheSameFutureAndEvents(t *testing.T) {
	build := func() *World {
		w := NewWorld(Options{Gravity: down, Size: v2{300, 300}})
		w.AddCapsule(Capsule{From: v2{0, 100}, To: v2{130, 180}})
		w.AddCapsule(Capsule{From: v2{300, 100}, To: v2{170, 180}})
		w.AddCapsule(Capsule{Position: v2{150, 220}, From: v2{-20, 0}, To: v2{20, 0}, Radius: 2, Spin: 2})
		w.AddBox(Box{Position: v2{150, 280}, Size: v2{200, 40}, Sensor: true})
		w.AddBox(Box{Position: v2{-20, 285}, Size: v2{20, 30}, Velocity: v2{15, 0}})
		w.AddCharacter(Character{Position: v2{250, 288}, Size: v2{12, 24}, StepHeight: 4})
		w.AddCharacter(Character{Position: v2{20, 80}, Size: v2{12, 24}, Velocity: v2{40, 0}})
		for i := range 60 {
			w.AddBall(Ball{Position: v2{40 + float64(i%15)*15, 10 + float64(i/15)*15}, Radius: 5, Bounce: 0.3, Friction: 0.4, Bullet: i%9 == 0})
		}
		return w
	}
	run := func(w *World, count int) (hash uint64) {
		hear := func(kind float64) func(Contact) {
			return func(c Contact) { hash = Hash(hash, kind, float64(c.A.ID()), float64(c.B.ID())) }
		}
		w.OnBegin, w.OnContact, w.OnEnd = hear(1), hear(2), hear(3)
		steps(w, count)
		return hash ^ w.Hash()
	}
	w := build()
	for n := range 25 {
		var saved, loaded Snapshot
		w.Save(&saved)
		data, _ := saved.MarshalBinary()
		if err := loaded.UnmarshalBinary(data); err != nil {
			t.Fatal(n, err)
		}
		other := build()
		other.Restore(&loaded)
		want := run(w, 37)
		if w.Restore(&saved); run(w, 37) != want || run(other, 37) != want {
			t.Errorf("a save at step %d differs", n*37)
		}
	}
}
