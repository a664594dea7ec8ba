package gfx

import "image"

// Grid is the layout of a sprite sheet, in texels, with the margin and spacing that Tiled and Aseprite export.
type Grid struct {
	Width, Height int // of a cell
	Margin        int // before the first row and column
	Spacing       int // between cells
}

// Cell returns the [Sprite.Source] of one frame or tile of a sprite sheet, counted along each row from 0.
func (t *Texture) Cell(width, height, index int) image.Rectangle {
	return t.GridCell(Grid{Width: width, Height: height}, index)
}

// GridCell is Cell for a sheet that has a margin or spacing.
func (t *Texture) GridCell(grid Grid, index int) image.Rectangle {
	pitch := image.Pt(grid.Width+grid.Spacing, grid.Height+grid.Spacing)
	columns := max((t.Bounds().Dx()-grid.Margin+grid.Spacing)/max(pitch.X, 1), 1)
	corner := image.Pt(grid.Margin+index%columns*pitch.X, grid.Margin+index/columns*pitch.Y)
	return image.Rect(0, 0, grid.Width, grid.Height).Add(t.Bounds().Min).Add(corner)
}
