package gfx

import "github.com/go-gl/mathgl/mgl64"

// runLength is how many parts in a row share bounds, so that they can be culled together.
const runLength = 32

// Drawing is a retained draw list with culling, for a tile map or a level. Only what the camera sees costs time, as long
// as neighbours were added one after another, such as row by row. Parts appear in the order
// added. The zero value is empty and ready, and it holds no GPU memory.
type Drawing struct {
	parts  []part
	bounds []Bounds // of each part
	runs   []Bounds // of each runLength parts
}

// part is a sprite, or else a function.
type part struct {
	texture *Texture
	sprite  Sprite
	draw    func(*Canvas)
}

// Sprite adds a sprite, and returns its index for SetSprite.
func (d *Drawing) Sprite(texture *Texture, s Sprite) int {
	d.Add(emptyBounds, nil)
	d.SetSprite(len(d.parts)-1, texture, s)
	return len(d.parts) - 1
}

// SetSprite replaces a sprite, as when a wall is broken. A nil texture hides it, and an index that Sprite did not give is ignored.
func (d *Drawing) SetSprite(index int, texture *Texture, s Sprite) {
	if index < 0 || index >= len(d.parts) {
		return
	}
	d.parts[index], d.bounds[index] = part{texture: texture, sprite: s}, emptyBounds
	if texture == nil {
		return
	}
	left, top, width, height := s.extent(texture.source(&s), 1)
	for _, across := range [2]float64{left, left + width} {
		for _, down := range [2]float64{top, top + height} {
			x, y := rotationOf(s.Angle).apply(across, down)
			d.cover(index, s.Position.Add(mgl64.Vec2{x, y}))
		}
	}
}

// Add adds anything else, such as shapes or text, as a function that is called when its bounds are in sight.
func (d *Drawing) Add(bounds Bounds, draw func(*Canvas)) {
	index := len(d.parts)
	if index%runLength == 0 {
		d.runs = append(d.runs, emptyBounds)
	}
	d.parts, d.bounds = append(d.parts, part{draw: draw}), append(d.bounds, emptyBounds)
	if draw != nil {
		d.cover(index, bounds.Min)
		d.cover(index, bounds.Max)
	}
}

func (d *Drawing) cover(index int, point mgl64.Vec2) {
	d.bounds[index] = d.bounds[index].including(point)
	d.runs[index/runLength] = d.runs[index/runLength].including(point)
}

// Drawing draws a [Drawing], and culls the parts that the camera does not see.
func (c *Canvas) Drawing(d *Drawing) {
	if d == nil || c.view.scale == 0 {
		return
	}
	// A soft edge, or a sprite that snaps, reaches up to a pixel beyond its bounds.
	seen, pixel := c.Visible(), mgl64.Vec2{1, 1}.Mul(1/c.view.scale)
	seen = seen.including(seen.Min.Sub(pixel)).including(seen.Max.Add(pixel))
	for run := range d.runs {
		if !d.runs[run].Overlaps(seen) {
			continue
		}
		for i := run * runLength; i < min((run+1)*runLength, len(d.parts)); i++ {
			switch p := &d.parts[i]; {
			case !d.bounds[i].Overlaps(seen):
			case p.draw != nil:
				p.draw(c)
			default:
				c.sprite(p.texture, &p.sprite)
			}
		}
	}
}
