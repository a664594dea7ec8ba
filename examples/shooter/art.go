package main

import (
	"image"
	"image/color"
	"strings"

	"github.com/evenstep/evenstep/gfx"
)

var night, mist, amber, rose, teal = gfx.RGB(0x0b0d1a), gfx.RGB(0xa9b4d6), gfx.RGB(0xffc45c), gfx.RGB(0xff5f8f), gfx.RGB(0x4fe6c8)

// The cells of the sheet. Each creature has two poses.
const (
	floorCell = iota
	pebbleCell
	mossCell
	rockCell
	rimCell
	cliffCell
	crawlerCell
	spitterCell = crawlerCell + 2
	heroCell    = spitterCell + 2
)

const art = `
ffffffff ffffffff ffffffff dddddddd rrrrrrrr RRRRRRRR ........ ........ ..vvvv.. ........ ........
ffffFfff ffFFffff fffffmff dddddddd rrRrrrrr cccccccc .t....t. .t....t. .vVVVVv. ..vvvv.. ..aaaa..
ffffffff ffccffff fmfffmff ddddDddd rrrrrrDr cCccccCc ..tttt.. ..tttt.. vVVwwVVv .vVVVVv. .ahhaaa.
ffffffff ffffffff fmfmffff dddddddd rrrrrrrr cCccCcCc .twttwt. .twttwt. vVwppwVv vVwppwVv .ahaaaa.
fFffffff fffffFFf fffmffff dddddddd rDrrrrrr ccccCccc .tttttt. .tttttt. vVwppwVv vVwppwVv .aaaaaA.
ffffffff fffffccf ffffffmf dDdddddd rrrrrRrr cCcccccc T.TTTT.T .TTTTTT. .vVwwVv. .vVVVVv. .aaaaAA.
ffffffFf ffffffff ffffffmf dddddddd rrrrrrrr CCcCCcCC T.T..T.T .T.TT.T. ..vvvv.. .vvvvvv. ..AAAA..
ffffffff ffffffff ffffffff dddddddd rrrrrrrr CCCCCCCC ........ ........ .v.vv.v. v..vv..v ........`

var inks = map[rune]color.RGBA{
	'f': {0x58, 0x52, 0x74, 255}, 'F': {0x6a, 0x63, 0x88, 255}, 'm': {0x58, 0xa0, 0x8c, 255},
	'd': {0x26, 0x28, 0x48, 255}, 'D': {0x32, 0x35, 0x5a, 255}, 'r': {0x74, 0x80, 0xb8, 255}, 'R': {0x9a, 0xa6, 0xdc, 255},
	'c': {0x42, 0x44, 0x74, 255}, 'C': {0x2e, 0x2e, 0x54, 255},
	't': {0x4f, 0xe6, 0xc8, 255}, 'T': {0x2a, 0x9a, 0x90, 255}, 'w': {0xff, 0xff, 0xff, 255},
	'v': {0x8a, 0x3c, 0xb0, 255}, 'V': {0xc8, 0x6c, 0xf0, 255}, 'p': {0xff, 0x2f, 0x6f, 255},
	'a': {0xff, 0xc4, 0x5c, 255}, 'A': {0xd0, 0x8f, 0x2c, 255}, 'h': {0xff, 0xf6, 0xdc, 255},
}

func spriteSheet() image.Image {
	sheet := image.NewRGBA(image.Rect(0, 0, 8*(heroCell+1), 8))
	for y, line := range strings.Split(strings.ReplaceAll(art, " ", ""), "\n")[1:] {
		for x, ink := range line {
			sheet.SetRGBA(x, y, inks[ink])
		}
	}
	return sheet
}
