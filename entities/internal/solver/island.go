package solver

// Islands sorts balls into groups that are joined by pairs. It is a union-find.
type Islands struct{ parent []int32 }

// Reset makes each of n balls an island.
func (s *Islands) Reset(n int) {
	s.parent = s.parent[:0]
	for i := range int32(n) {
		s.parent = append(s.parent, i)
	}
}

// Join merges the islands of two balls.
func (s *Islands) Join(a, b int32) {
	a, b = s.Of(a), s.Of(b)
	s.parent[max(a, b)] = min(a, b)
}

// Of returns the first ball of a ball's island.
func (s *Islands) Of(ball int32) int32 {
	for s.parent[ball] != ball {
		s.parent[ball] = s.parent[s.parent[ball]]
		ball = s.parent[ball]
	}
	return ball
}
