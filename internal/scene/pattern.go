package scene

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities"
	"github.com/evenstep/evenstep/loop"
)

const (
	// Repeats is how many bars or objects are on the screen at once.
	Repeats = 3
	// maxPatternSpeed keeps them from passing any spot three times a second, WCAG 2.3.1's limit for flashes.
	maxPatternSpeed = 1200

	// SkipColumns by SkipRows is more cells than an exposure of a second lights at 240 Hz.
	SkipColumns = 25
	// SkipRows goes with SkipColumns.
	SkipRows = 10
	// invalidFor outlasts any exposure that saw the fault.
	invalidFor = 2 * time.Second
)

// Pattern is what the test patterns share. They are for an eye or a camera, so they follow
// frames and not steps, and are laid out in whole pixels.
type Pattern struct {
	// PixelsPerUnit is how large the canvas is shown. Set it before Update.
	PixelsPerUnit float64
	// Frames counts those that were not paused.
	Frames int64

	steps            uint64
	lastPresentation time.Duration
}

// Patterned is a scene that has a Pattern.
type Patterned interface{ Base() *Pattern }

// Base implements Patterned.
func (p *Pattern) Base() *Pattern { return p }

// Step only counts, so that a recording has something to check.
func (p *Pattern) Step(loop.Step) { p.steps++ }

// Hash is never 0, which a recording takes for no hash.
func (p *Pattern) Hash() uint64 { return p.steps + 1 }

// advance returns the seconds between the last frame's presentation time and this one's. The time scale
// can slow a pattern down, but not take it past its limit.
func (p *Pattern) advance(f loop.Frame) float64 {
	elapsed := min(f.Delta, max(f.ShowTime-p.lastPresentation, 0))
	p.lastPresentation = f.ShowTime
	if f.Delta > 0 {
		p.Frames++
	}
	return elapsed.Seconds()
}

// Tear is tall bars, whose edges break where a frame is changed in mid-scan.
type Tear struct {
	Pattern
	speed, travel float64
}

func newTear(s Settings) Scene { return &Tear{Pattern: Pattern{PixelsPerUnit: 1}, speed: s.Speed} }

// Update implements Scene.
func (t *Tear) Update(f loop.Frame, _ entities.Interpolation) { t.travel += t.speed * t.advance(f) }

// Offset is how far the bars have come, in pixels.
func (t *Tear) Offset() int64 { return int64(math.Round(t.travel * t.PixelsPerUnit)) }

// Lead is the first bar.
func (t *Tear) Lead(loop.Frame) mgl64.Vec2 { return t.lead(t.Offset()) }

func (p *Pattern) lead(offset int64) mgl64.Vec2 {
	return mgl64.Vec2{math.Mod(float64(offset)/p.PixelsPerUnit, Size[0]), Size[1] / 2}
}

// Pursuit is objects that move by the same whole number of pixels in every frame.
type Pursuit struct {
	Pattern
	Stride, Offset int64 // in pixels

	speed   float64
	allowed float64 // how many pixels the limit on speed has room for
}

func newPursuit(s Settings) Scene {
	return &Pursuit{Pattern: Pattern{PixelsPerUnit: 1}, speed: s.Speed}
}

// Update implements Scene.
func (p *Pursuit) Update(f loop.Frame, _ entities.Interpolation) {
	// The stride changes only when it is this many pixels off, so noise in the measured rate does not change it.
	const slack = 0.75
	elapsed, rate := p.advance(f), f.Loop.MaxFPS()
	if refresh := f.Loop.Stats().Refresh; rate == 0 || refresh > 0 && refresh < rate && f.Loop.Stats().RefreshMeasured {
		rate = refresh
	}
	if rate == 0 || p.speed == 0 {
		return
	}
	limit := maxPatternSpeed * p.PixelsPerUnit
	longest := max(1, int64(limit/rate+0.01))
	if ideal := p.speed * p.PixelsPerUnit / rate; p.Stride == 0 || p.Stride > longest || math.Abs(ideal-float64(p.Stride)) > slack {
		p.Stride = min(max(int64(math.Round(ideal)), 1), longest)
	}
	// Where even one pixel a frame is too fast, some frames stand still.
	stride := float64(p.Stride)
	p.allowed = min(p.allowed+1.02*limit*elapsed, 3*stride)
	if p.allowed > 0 && elapsed > 0 {
		p.Offset, p.allowed = p.Offset+p.Stride, p.allowed-stride
	}
}

// Lead is the first object.
func (p *Pursuit) Lead(loop.Frame) mgl64.Vec2 { return p.lead(p.Offset) }

// Skip lights one cell in each frame. A gap in a long exposure is a frame that the monitor
// skipped, unless the pattern is Invalid.
type Skip struct {
	Pattern
	// Invalid is true for a while after Evenstep itself has missed a vblank.
	Invalid bool

	now, until time.Duration
	missed     int64
}

func newSkip(Settings) Scene { return &Skip{Pattern: Pattern{PixelsPerUnit: 1}} }

// Update implements Scene.
func (s *Skip) Update(f loop.Frame, _ entities.Interpolation) {
	s.advance(f)
	stats := f.Loop.Stats()
	missed, unsynced := stats.Missed > s.missed, stats.Settled && !stats.VSync
	if limit := f.Loop.MaxFPS(); limit > 0 {
		// A cap skips vblanks on purpose, and may hide whether vsync works.
		missed, unsynced = f.Real.Seconds() > 1/limit+lateness(stats, limit), f.Loop.Pacing() == loop.Timer || f.Loop.Pacing() == loop.Uncapped
	}
	s.now, s.missed = f.Now, stats.Missed
	if missed || unsynced {
		s.until = f.Now + invalidFor
	}
	s.Invalid = f.Now < s.until || !stats.Settled
}

// lateness is how many seconds longer than a cap's period a frame must take to have missed a vblank.
func lateness(stats loop.Stats, limit float64) float64 {
	const ofRefresh, ofFrame = 0.9, 0.4
	if stats.RefreshMeasured {
		return ofRefresh / stats.Refresh
	}
	return ofFrame / limit
}

// Shown invalidates the pattern when the compositor discards a frame.
func (s *Skip) Shown(shown loop.Shown) {
	if shown.Discarded {
		s.until = s.now + invalidFor
	}
}

// Cell returns the column and row that are lit.
func (s *Skip) Cell() (column, row int) {
	return int(s.Frames % SkipColumns), int(s.Frames / SkipColumns % SkipRows)
}

// Lead is the lit cell.
func (s *Skip) Lead(loop.Frame) mgl64.Vec2 {
	column, row := s.Cell()
	return mgl64.Vec2{float64(column), float64(row)}
}
