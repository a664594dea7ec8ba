package game

import "github.com/evenstep/evenstep/entities"

// Tag names a body across rollbacks. An entities.ID cannot: ids are given out in the order in which
// bodies are added, so a predicted shot's id passes to another shot that a rollback puts before it.
type Tag int

// All walls share a tag. After the puck's come the two strikers', and then each seat's shots in turn.
const (
	WallTag Tag = iota
	PuckTag
	firstStrikerTag
	firstShotTag = firstStrikerTag + 2
)

// TagOf returns a body's tag.
func TagOf(b entities.Body) Tag { return Tag(b.Tag()) }

// StrikerTag returns the tag of a seat's striker.
func StrikerTag(seat int) Tag { return firstStrikerTag + Tag(seat) }

// shotTag depends on nothing that the other seat does.
func shotTag(seat, number int) Tag { return firstShotTag + Tag(2*number+seat) }

// IsShot reports whether the tag is a shot's.
func (t Tag) IsShot() bool { return t >= firstShotTag }

// Seat returns whose striker or shot the tag names, and false for the puck and the walls.
func (t Tag) Seat() (int, bool) { return int(t-firstStrikerTag) % 2, t >= firstStrikerTag }

// EventKind is what happened.
type EventKind int

// The kinds of event.
const (
	Fired EventKind = iota // a striker fired a shot
	Hit                    // two bodies met
	Goal                   // a striker's seat scored; the game leaves this one to whoever knows that it is final
)

// Event is something that is worth an effect or a sound.
type Event struct {
	Kind     EventKind
	Tick     int64  // of the match
	Tags     [2]Tag // the bodies in it, the lower first
	Position vec
	Speed    float64 // of a hit
}
