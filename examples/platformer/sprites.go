package main

import (
	"image"
	"image/color"
	"strings"
)

// cell is a place on the sprite sheet. Any image.Image would do for one, such as a decoded PNG.
type cell int

const (
	grass cell = iota
	earth
	plank
	spikes
	pennant
	coin
	standing
	striding
)

const art = `
gggggggg eeeeeeee wwwwwwww ........ .wrrrr.. ........ ..aaaa.. ..aaaa..
gGgggGgg eeeeeEee WWWWWWWW ........ .wrrrrrr ...aa... .aaaaaa. .aaaaaa.
GeGGGeGG eeeeeeee .W....W. ........ .wrrrr.. ..ahaa.. .aakaka. .aakaka.
eeeeeeee eEeeeeee ........ .w...w.. .wrr.... ..ahaA.. .aakaka. .aakaka.
eeEeeeee eeeeeeee ........ .w...w.. .w...... ..aaaA.. .aaaaaa. .aaaaaa.
eeeeeeEe eeeeEeee ........ wwW.wwW. .w...... ..aaaA.. .AaaaaA. .AaaaaA.
eeeeeeee eeeeeeee ........ wwW.wwW. .w...... ...AA... ..A..A.. .A....A.
eeeEeeee eeeeeeEe ........ rrrrrrrr WWW..... ........ ..A..A.. ........`

var inks = map[rune]color.RGBA{
	'g': {0x4f, 0xd6, 0xbe, 255}, 'G': {0x2f, 0xa3, 0x96, 255}, 'e': {0x3d, 0x3a, 0x5e, 255}, 'E': {0x50, 0x4c, 0x78, 255},
	'w': {0xe9, 0xed, 0xf7, 255}, 'W': {0x87, 0x93, 0xb2, 255}, 'r': {0xff, 0x7a, 0x85, 255}, 'k': {0x10, 0x14, 0x1f, 255},
	'a': {0xff, 0xc4, 0x5c, 255}, 'A': {0xd0, 0x8f, 0x2c, 255}, 'h': {0xff, 0xf0, 0xc8, 255},
}

// bounds gives what moves a transparent border, so that its edge is smooth.
func (c cell) bounds() image.Rectangle {
	bounds := image.Rect(9*int(c), 1, 9*int(c)+8, 9)
	if c >= coin {
		return bounds.Inset(-1)
	}
	return bounds
}

func spriteSheet() image.Image {
	sheet := image.NewRGBA(image.Rect(0, 0, 72, 10))
	for y, line := range strings.Split(art, "\n") {
		for x, ink := range line {
			sheet.SetRGBA(x, y, inks[ink])
		}
	}
	return sheet
}
