package store

import "github.com/evenstep/evenstep/entities/internal/geom"

// IndexAwakeBalls must come before a search for balls between two steps. Steps leave the index
// of the awake balls behind, so that a game that asks nothing pays nothing.
func (s *Store) IndexAwakeBalls() {
	if s.awakeIndexed {
		return
	}
	s.awakeIndexed = true
	for i := range int32(s.Balls.Len()) {
		if !s.Balls.Core[i].Asleep {
			s.reindexBall(i)
		}
	}
}

// reindexBall keeps searches true to a ball that has changed between steps.
func (s *Store) reindexBall(i int32) {
	if s.awakeIndexed {
		s.awake.Set(s.Balls.Detail[i].Slot, s.Balls.Bounds(i))
	}
}

// IndexPath lets an awake ball be found anywhere on its way through the step, and returns that way's bounds.
func (s *Store) IndexPath(i int32) geom.Bounds {
	var room [1]geom.Leg
	bounds := s.BallPath(i, &room).Bounds(s.Solids.Delta, s.Balls.Radius[i])
	s.awake.Set(s.Balls.Detail[i].Slot, bounds)
	return bounds
}

// BallsNear appends the slots of the balls that may overlap bounds.
func (s *Store) BallsNear(found []int32, bounds geom.Bounds) []int32 {
	return s.SleepersNear(s.awake.Near(found, bounds), bounds)
}

// SleepersNear appends the slots of the sleeping balls that may overlap bounds.
func (s *Store) SleepersNear(found []int32, bounds geom.Bounds) []int32 {
	return s.sleepers.Near(found, bounds)
}

// BallsAlong calls visit with the slot of each ball that a ray may hit. See [broad.Index.Along].
func (s *Store) BallsAlong(ray *geom.Ray, limit float64, visit func(slot int32) (limit float64)) {
	s.awake.Along(ray, limit, visit)
	s.sleepers.Along(ray, limit, visit)
}
