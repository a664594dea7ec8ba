package game

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/evenstep/evenstep/entities"
	"github.com/evenstep/evenstep/examples/versus/rollback"
	"github.com/evenstep/evenstep/loop"
)

const ticksAMinute = 3600

func TestBallsStayInTheRinkAndGoalsKeepComing(t *testing.T) {
	for seed := range uint64(4) {
		g, random := New(), rand.New(rand.NewPCG(seed, 0))
		lastGoal, goals := int64(0), 0
		for tick := int64(1); tick <= 5*ticksAMinute; tick++ {
			inputs := [2]rollback.Input{g.Bot(0), g.Bot(1)}
			if random.IntN(10) == 0 {
				inputs[random.IntN(2)] = rollback.Input(random.Uint32())
			}
			g.step(loop.Step{Tick: tick, Delta: time.Second / 60}, inputs)
			for body := range g.World.Bodies() {
				at := body.Position()
				if body.Kind() == entities.KindBall && (math.Abs(at[0]) > HalfLength+GoalDepth || math.Abs(at[1]) > HalfWidth) {
					t.Fatalf("seed %d, tick %d: body %d is at %v", seed, tick, body.Tag(), at)
				}
			}
			if g.Goals > goals {
				lastGoal, goals = tick, g.Goals
			}
			if tick-lastGoal > 2*ticksAMinute || max(g.Players[0].Score, g.Players[1].Score) > WinningScore || g.World.Err() != nil {
				t.Fatalf("seed %d: %+v, with the puck at %v: %v", seed, g.Match, g.Puck.Position(), g.World.Err())
			}
		}
		t.Logf("seed %d: %d goals", seed, goals)
	}
}
