package entities

import (
	"testing"
)

func checksum(w *World) uint64 {
	var saved Snapshot
	w.Save(&saved)
	return saved.Checksum()
}

func TestChecksumTellsEveryDifferenceThatDecidesTheFuture(t *testing.T) {
	type level struct {
		options   Options
		ball      Ball
		box       Box
		capsule   Capsule
		character Character
	}
	seen := map[uint64]string{}
	for name, change := range map[string]func(*level){
		"nothing": func(*level) {}, "gravity": func(l *level) { l.options.Gravity[0]++ }, "walls": func(l *level) { l.options.Size[0]++ },
		"ghosts": func(l *level) { l.options.GhostBalls = true }, "radius": func(l *level) { l.ball.Radius++ }, "mass": func(l *level) { l.ball.Mass++ },
		"restitution": func(l *level) { l.ball.Bounce = 0.5 }, "friction": func(l *level) { l.ball.Friction++ }, "bullet": func(l *level) { l.ball.Bullet = true },
		"spin": func(l *level) { l.ball.Spin++ }, "angle": func(l *level) { l.ball.Angle++ }, "velocity": func(l *level) { l.ball.Velocity[1] = 1e-300 },
		"layer": func(l *level) { l.ball.Layer = 2 }, "mask": func(l *level) { l.box.Mask = 2 }, "tag": func(l *level) { l.box.Tag = 1 << 40 },
		"size": func(l *level) { l.box.Size[1]++ }, "one-way": func(l *level) { l.box.OneWay = true }, "sensor": func(l *level) { l.box.Sensor = true },
		"place": func(l *level) { l.box.Position[0]++ }, "end": func(l *level) { l.capsule.To[0]++ }, "thickness": func(l *level) { l.capsule.Radius++ },
		"kick": func(l *level) { l.capsule.Kick++ }, "turning": func(l *level) { l.capsule.Spin++ }, "slope": func(l *level) { l.character.MaxSlope = 1 },
		"step": func(l *level) { l.character.StepHeight++ }, "lift": func(l *level) { l.character.KeepLiftSpeed = true }, "weight": func(l *level) { l.character.Mass = 7 },
	} {
		l := level{Options{Size: screen}, Ball{Position: v2{50, 50}, Radius: 5, Mass: 1}, Box{Size: v2{9, 9}}, Capsule{Radius: 1}, Character{Position: v2{90, 90}, Size: v2{9, 9}}}
		change(&l)
		w := NewWorld(l.options)
		w.AddBall(l.ball)
		w.AddBox(l.box)
		w.AddCapsule(l.capsule)
		w.AddCharacter(l.character)
		if other, same := seen[checksum(w)]; same {
			t.Errorf("a change of %s gives the checksum that a change of %s does", name, other)
		}
		seen[checksum(w)] = name
	}
}

// edit changes a level in a way that depends only on the tick and a guess at the input.
func edit(w *World, tick, input int) {
	at := v2{float64((tick*37 + input*11) % 300), float64(tick * 13 % 200)}
	switch found := w.QueryBox(nil, at, v2{40, 60}, 0); (tick + input) % 7 {
	case 0:
		w.AddBox(Box{Position: at, Size: v2{8, 8}, Velocity: v2{float64(tick % 2), 0}})
	case 1:
		w.AddBall(Ball{Position: at, Radius: 4, Bounce: 0.3})
	case 2:
		for _, b := range found {
			b.SetTag(tick)
			b.SetVelocity(v2{})
		}
	case 3:
		for _, b := range found[:min(len(found), 1+tick%3)] {
			b.Remove()
		}
	}
}

// One world only goes forward. The other guesses wrong, rolls back, listens, and goes through save games.
func TestChecksumIsTheSameAfterAnyHistoryOfRollbacks(t *testing.T) {
	trials(t, 6, func(t *testing.T, r *trial) {
		build := func() *World {
			w := NewWorld(Options{Gravity: down, Size: v2{300, 220}})
			for i := range 150 {
				w.AddBox(Box{Position: v2{float64(i%30)*10 + 5, float64(i/30)*45 + 25}, Size: v2{10, 4}})
			}
			hero(w, v2{100, 50})
			return w
		}
		plain, rolled := build(), build()
		rolled.OnContact = func(Contact) {}
		var ring [8]Snapshot
		advance := func(w *World, now, input int) {
			if w == rolled {
				w.Save(&ring[now%len(ring)])
			}
			edit(w, now, input)
			w.Step(tick)
		}
		for now := 0; now < 240; {
			guesses := r.random.IntN(len(ring))
			for n := range guesses {
				advance(rolled, now+n, 1+r.random.IntN(5))
			}
			if guesses > 0 {
				rolled.Restore(&ring[now%len(ring)])
			}
			for range 1 + r.random.IntN(3) {
				advance(rolled, now, 0)
				advance(plain, now, 0)
				now++
			}
			if r.random.IntN(30) == 0 {
				rolled = load(t, marshal(t, rolled))
			}
			if checksum(rolled) != checksum(plain) || rolled.Hash() != plain.Hash() {
				t.Fatalf("at tick %d the checksums differ; the hashes do: %v", now, rolled.Hash() != plain.Hash())
			}
		}
	})
}

// tools/check-determinism runs this on each CPU type.
func TestPinnedChecksum(t *testing.T) {
	w := fairground()
	if stepFairground(w, 0, 300); checksum(w) != 0x94fc73612eab6b1c {
		t.Errorf("the checksum is %#x", checksum(w))
	}
}
