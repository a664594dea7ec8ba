package scene

import (
	"math"
	"runtime"
	"testing"
	"time"

	"github.com/evenstep/evenstep/entities"
	"github.com/evenstep/evenstep/loop"
	"github.com/evenstep/evenstep/loop/input"
)

func run(s Scene, steps int64) {
	var in input.State
	for tick := int64(1); tick <= steps; tick++ {
		in.Next()
		if tick%37 == 0 {
			key := []input.Button{input.KeyW, input.KeyD, input.KeyS, input.KeyA, input.KeyD}[tick/37%5]
			in.Apply(input.Event{Button: key, Down: !in.Held(key)})
		}
		s.Step(loop.Step{Tick: tick, Delta: 16666667, Input: &in})
	}
}

func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("it simulates for too long for -short")
	}
}

// tools/check-determinism runs the pinned tests on each CPU type. Recordings hold
// these hashes, so a change that moves one breaks every recording that users have.
func TestPinnedHashesAfter100000Steps(t *testing.T) {
	for i, want := range []uint64{0xf302893772f2cdbe, 0x564c64167bedde30, 0xf9dd468d2d7fe678, 0x5fc9076676b3c896, 0x5aa616e694cd63e6, 0x2e1633d9d8312824} {
		settings := Defaults(Kinds[i])
		settings.Balls = 100
		s := settings.New()
		if run(s, 100_000); s.Hash() != want {
			t.Errorf("%s: the hash is %#x", Kinds[i].Name, s.Hash())
		}
	}
}

func TestPinnedSwarmHashOnAnyNumberOfCores(t *testing.T) {
	skipIfShort(t)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, cores := range []int{1, 2, 8} {
		runtime.GOMAXPROCS(cores)
		s := swarmOf(30_000, true)
		if run(s, 60); s.Hash() != 0x1eb884c43cbb599b {
			t.Errorf("%d cores: the hash is %#x", cores, s.Hash())
		}
	}
}

func TestSwarmKeepsItsEnergyAndItsBoxForAMinute(t *testing.T) {
	skipIfShort(t)
	s := swarmOf(10_000, true).(*Swarm)
	energy := func() (total float64) {
		for ball := range s.World.Bodies() {
			total += ball.Velocity().Dot(ball.Velocity())
		}
		return total
	}
	start, first := energy(), s.Body.Velocity().Len()
	for range 3600 {
		run(s, 1)
		_, positions, _ := s.World.Balls()
		for _, p := range positions {
			if !(p[0] >= 3 && p[0] <= 1277 && p[1] >= 3 && p[1] <= 717) {
				t.Fatalf("a ball is at %v", p)
			}
		}
	}
	if t.Logf("energy changed by %.1e", energy()/start-1); math.Abs(energy()/start-1) > 1e-9 || s.Body.Velocity().Len() == first {
		t.Error("it should be kept, and shared out")
	}
}

func TestMillionBallsTakeAtMost256BytesEach(t *testing.T) {
	skipIfShort(t)
	s := swarmOf(1_000_000, true)
	run(s, 20)
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	runtime.KeepAlive(s)
	if t.Logf("%d bytes a ball", memory.HeapAlloc/1e6); memory.HeapAlloc > 256e6 {
		t.Error("that is too many")
	}
}

func TestSimulatedDayAllocatesNothing(t *testing.T) {
	skipIfShort(t)
	for _, kind := range Kinds {
		settings := Defaults(kind)
		settings.Balls = 4
		s := settings.New()
		var hour, day runtime.MemStats
		l, _ := loop.New(&loop.Simulated{Refresh: 10}, loop.Game{FixedUpdate: s.Step, Update: func(f loop.Frame) {
			if s.Update(f, entities.Path); f.Now == time.Hour {
				runtime.ReadMemStats(&hour)
			}
		}}, loop.Options{Duration: 24 * time.Hour, Rate: 20})
		err := l.Run(t.Context())
		if runtime.ReadMemStats(&day); err != nil || day.TotalAlloc-hour.TotalAlloc > 16<<10 {
			t.Errorf("%s: %d bytes after the first hour; %v", kind.Name, day.TotalAlloc-hour.TotalAlloc, err)
		}
	}
}
