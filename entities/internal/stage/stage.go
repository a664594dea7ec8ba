// Package stage is what the stages of a step are given, and what they hand on. Each stage
// is a package of its own, keeps only scratch memory, and knows nothing of the others.
package stage

import (
	"github.com/evenstep/evenstep/entities/internal/events"
	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/solid"
	"github.com/evenstep/evenstep/entities/internal/store"
)

// Context is one step, as a stage sees it.
type Context struct {
	*store.Store
	Timestep float64 // in seconds
	Gravity  geom.Vec
	// Contacts takes what the stage finds in contact. No stage can read it back.
	Contacts *events.Log
}

// LogTouches writes down a body's hits on solids.
func (c *Context) LogTouches(slot int32, touches []solid.Touch) {
	for i := range touches {
		t := &touches[i]
		c.Contacts.Add(c.Ref(slot), c.Ref(t.Solid.Slot), events.Contact{Point: t.Point, Normal: t.Normal, Speed: t.Speed, Time: t.Time})
	}
}

// IslandMember is a ball that is near enough to others to be held up by them.
type IslandMember struct {
	Ball   int32
	Island int32 // the place in the list of its island's first member
	Pushed bool  // another ball has acted on it in this step
}

// Sleepers is the bodies that have fallen asleep in this step, by index.
type Sleepers struct{ Characters, Balls []int32 }

// StillBall is a ball that flight did not move, as it was before the step.
type StillBall struct {
	Ball     int32
	Velocity geom.Vec
	Grounded bool
}
