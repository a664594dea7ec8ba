package scene

import (
	"fmt"
	"testing"
	"time"

	"github.com/evenstep/evenstep/loop"
)

func swarmOf(balls int, collide bool) Scene {
	settings := Defaults(Kinds[5])
	settings.Balls, settings.Collide = balls, collide
	return settings.New()
}

func BenchmarkSwarmStep(b *testing.B) {
	for _, collide := range []bool{true, false} {
		for _, balls := range []int{1000, 10_000, 100_000, 1_000_000} {
			b.Run(fmt.Sprintf("collide=%v/%d", collide, balls), func(b *testing.B) {
				swarm, step := swarmOf(balls, collide), loop.Step{Delta: time.Second / 60}
				for range 60 {
					swarm.Step(step)
				}
				b.ReportAllocs()
				for b.Loop() {
					swarm.Step(step)
				}
			})
		}
	}
}
