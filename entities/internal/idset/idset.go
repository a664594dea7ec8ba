// Package idset is a sparse set of small numbers, in which every operation takes constant time.
package idset

import "slices"

// Set is a set of ids. The zero value is empty.
type Set struct {
	list  []int32
	place []int32 // by id: its place in list, counted from 1
}

// List returns the ids, in no set order. It is valid until the set changes.
func (s *Set) List() []int32 { return s.list }

// Has reports whether an id is in the set.
func (s *Set) Has(id int32) bool { return int(id) < len(s.place) && s.place[id] != 0 }

// Add adds an id, unless it is in the set.
func (s *Set) Add(id int32) {
	for int(id) >= len(s.place) {
		s.place = append(s.place, 0)
	}
	if s.place[id] == 0 {
		s.list = append(s.list, id)
		s.place[id] = int32(len(s.list))
	}
}

// Remove takes an id out, if it is in the set. The last of the list takes its place.
func (s *Set) Remove(id int32) {
	if !s.Has(id) {
		return
	}
	last := s.list[len(s.list)-1]
	s.list[s.place[id]-1], s.place[last] = last, s.place[id]
	s.list, s.place[id] = s.list[:len(s.list)-1], 0
}

// Clear empties the set.
func (s *Set) Clear() {
	for _, id := range s.list {
		s.place[id] = 0
	}
	s.list = s.list[:0]
}

// Sort puts the list in rising order.
func (s *Set) Sort() {
	slices.Sort(s.list)
	for i, id := range s.list {
		s.place[id] = int32(i + 1)
	}
}
