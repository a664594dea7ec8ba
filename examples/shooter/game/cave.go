package game

import (
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"
)

// The sizes of the cave, in tiles, and of a tile, in units.
const (
	Side = 200
	Tile = 8
)

const (
	rockPercent = 44
	smoothings  = 5
	clearing    = 6 // tiles from the middle to the first rock
)

// Cave says which tiles are rock, by row and column.
type Cave [Side][Side]bool

// Rock is true beyond the edges too.
func (c *Cave) Rock(column, row int) bool {
	return column < 1 || row < 1 || column >= Side-1 || row >= Side-1 || c[row][column]
}

// RockAround counts the rock among a tile and its eight neighbours.
func (c *Cave) RockAround(column, row int) (count int) {
	for i := range 9 {
		if c.Rock(column+i%3-1, row+i/3-1) {
			count++
		}
	}
	return count
}

// Centre returns where a tile is in the world.
func Centre(column, row int) mgl64.Vec2 {
	return mgl64.Vec2{float64(column*Tile + Tile/2), float64(row*Tile + Tile/2)}
}

// dig smooths noise with a cellular automaton: each tile follows most of its neighbours.
func dig(random *rand.Rand) *Cave {
	cave := &Cave{}
	for i := range Side * Side {
		cave[i/Side][i%Side] = random.IntN(100) < rockPercent
	}
	for range smoothings {
		before := *cave
		for i := range Side * Side {
			column, row := i%Side, i/Side
			cave[row][column] = before.RockAround(column, row) >= 5 && !within(column, row, clearing)
		}
	}
	return cave
}

// within reports whether a tile is nearer to the middle than so many tiles.
func within(column, row, tiles int) bool {
	across, down := column-Side/2, row-Side/2
	return across*across+down*down < tiles*tiles
}
