package game

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities"
)

// Tile is the side of a tile, in world units.
const Tile = 16

// Level is the map: # ground, = a one-way ledge, o a coin, ^ spikes, H and V
// platforms that move across and up, P the start and F the flag.
var Level = []string{
	"#                                                                              #",
	"#                                                                              #",
	"#                                                     o o                      #",
	"#                                                    #####    o                #",
	"#                                                    #####   ===               #",
	"#             o o                                    #####          o          #",
	"#            =====                                   #####         ===         #",
	"#                            o  o                    #####                     #",
	"#        o                                           #####                 F   #",
	"#       ====       ###                    o          #####               #######",
	"#  P               ###                            V  #####               #######",
	"################^^#######  H         ####^^^####     #####^^^^^^^^^^^^^^^#######",
	"#########################            ###########     ###########################",
	"#########################            ###########     ###########################",
	"#########################            ###########     ###########################",
}

// Platform is a moving platform, which goes to and fro from where it starts.
type Platform struct {
	entities.Body
	velocity mgl64.Vec2
}

// Centre returns the middle of a tile.
func Centre(column, row int) mgl64.Vec2 {
	return mgl64.Vec2{float64(column*Tile + Tile/2), float64(row*Tile + Tile/2)}
}

func (g *Game) build() {
	for row, line := range Level {
		for column, tile := range line {
			g.place(tile, Centre(column, row))
		}
	}
}

func (g *Game) place(tile rune, at mgl64.Vec2) {
	add := func(down, width, height float64, box entities.Box) entities.Body {
		box.Position, box.Size = at.Add(mgl64.Vec2{0, down}), mgl64.Vec2{width, height}
		return g.world.AddBox(box)
	}
	switch tile {
	case '#':
		add(0, Tile, Tile, entities.Box{})
	case '=':
		add(-5, Tile, 6, entities.Box{OneWay: true})
	case 'H':
		g.Platforms = append(g.Platforms, Platform{add(-5, 3*Tile, 6, entities.Box{}), mgl64.Vec2{48, 0}})
	case 'V':
		g.Platforms = append(g.Platforms, Platform{add(11, 3*Tile, 6, entities.Box{OneWay: true}), mgl64.Vec2{0, -44}})
	case 'o':
		g.Coins = append(g.Coins, add(0, 10, 10, entities.Box{Sensor: true}))
	case '^':
		g.spikes[add(4, 12, 8, entities.Box{Sensor: true})] = true
	case 'F':
		g.flag = add(0, 8, Tile, entities.Box{Sensor: true})
	case 'P':
		g.start = at
	}
}
