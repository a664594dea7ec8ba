package batch

import "slices"

// maxSheets is how many textures one draw call samples.
const maxSheets = 8

// group is streaks that one program draws together.
type group struct {
	first, end int32
	effect     *Program
	needs      abilities
	sheets     [maxSheets]*Sheet
	mipmapped  [maxSheets]bool
}

func (g *group) slotOf(sheet *Sheet) int { return slices.Index(g.sheets[:g.needs.sheets], sheet) }

func (g *group) fits(s *streak) bool {
	room := maxSheets
	if g.effect != nil {
		room = 1
	}
	return s.Effect == g.effect && (s.Sheet == nil || g.needs.sheets < room || g.slotOf(s.Sheet) >= 0)
}

// take adds a streak, and tells its quads which of the group's sheets is theirs.
func (g *group) take(s *streak, quads []Quad) {
	g.end = s.end
	if s.Sheet == nil {
		g.needs.shapes = true
		return
	}
	slot := g.slotOf(s.Sheet)
	if slot < 0 {
		slot = g.needs.sheets
		g.sheets[slot] = s.Sheet
		g.needs.sheets++
	}
	g.needs.rich = g.needs.rich || s.Rich
	g.mipmapped[slot] = g.mipmapped[slot] || s.Mipmapped
	for i := s.first; i < s.end; i++ {
		quads[i].slot = uint8(slot + 1)
	}
}
