package batch

import "slices"

// maxTextures is how many textures one draw call samples.
const maxTextures = 8

// group is runs that one program draws together.
type group struct {
	first, end int32
	effect     *Program
	needs      features
	textures   [maxTextures]*Texture
	mipmapped  [maxTextures]bool
}

func (g *group) slotOf(texture *Texture) int {
	return slices.Index(g.textures[:g.needs.textures], texture)
}

func (g *group) fits(s *run) bool {
	room := maxTextures
	if g.effect != nil {
		room = 1
	}
	return s.Effect == g.effect && (s.Texture == nil || g.needs.textures < room || g.slotOf(s.Texture) >= 0)
}

// take adds a run, and tells its quads which of the group's textures is theirs.
func (g *group) take(s *run, quads []Quad) {
	g.end = s.end
	if s.Texture == nil {
		g.needs.shapes = true
		return
	}
	slot := g.slotOf(s.Texture)
	if slot < 0 {
		slot = g.needs.textures
		g.textures[slot] = s.Texture
		g.needs.textures++
	}
	g.needs.rich = g.needs.rich || s.Rich
	g.mipmapped[slot] = g.mipmapped[slot] || s.Mipmapped
	for i := s.first; i < s.end; i++ {
		quads[i].slot = uint8(slot + 1)
	}
}
