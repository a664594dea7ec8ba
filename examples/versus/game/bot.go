package game

import (
	"math"

	"github.com/evenstep/evenstep/entities"
	"github.com/evenstep/evenstep/examples/versus/rollback"
)

const (
	botLookAhead = 0.15 // seconds of the puck's travel that the bot allows for
	botRunUp     = 90   // how far behind the puck it lines up
	botDeadZone  = 14   // how near to its target it stops steering
	botLinedUp   = 0.8  // the cosine of the widest angle, off the line to the goal, at which it attacks
	botGuard     = 0.3  // the share of the way from its goal to the puck at which it waits
)

// The bot does nothing for a part of each period, in ticks, as it could otherwise hardly be beaten.
const botLapseTicks = 40

var botLapsePeriods = [...]int64{131, 149}

// Bot returns the buttons that a simple player would press in a seat. It guards its goal until the puck
// is in its half, and then gets behind the puck and attacks.
func (g *Game) Bot(seat int) rollback.Input {
	if g.Tick%botLapsePeriods[seat] < botLapseTicks {
		return 0
	}
	striker, ownGoal := g.Strikers[seat].Position(), vec{Side(seat) * HalfLength, 0}
	if g.ServeIn > 0 {
		return towards(entities.Scale(ownGoal, 1-botGuard).Sub(striker))
	}
	puck := entities.AddScaled(g.Puck.Position(), g.Puck.Velocity(), botLookAhead)
	if inOtherHalf := puck[0]*Side(seat) < -puckRadius; inOtherHalf {
		return towards(entities.BlendVec2(ownGoal, puck, botGuard).Sub(striker))
	}
	toGoal := entities.Normalize(entities.Scale(ownGoal, -1).Sub(puck))
	behind := entities.AddScaled(puck, toGoal, -botRunUp)
	linedUp := entities.Dot(entities.Normalize(puck.Sub(striker)), toGoal) > botLinedUp
	noRoomBehind := math.Abs(behind[0]) > HalfLength-CornerRadius/2 || math.Abs(behind[1]) > HalfWidth-strikerRadius
	if linedUp || noRoomBehind {
		return towards(puck.Sub(striker)) | Fire
	}
	return towards(behind.Sub(striker))
}

func towards(offset vec) (in rollback.Input) {
	for axis, buttons := range [...][2]rollback.Input{{Left, Right}, {Up, Down}} {
		switch {
		case offset[axis] < -botDeadZone:
			in |= buttons[0]
		case offset[axis] > botDeadZone:
			in |= buttons[1]
		}
	}
	return in
}
