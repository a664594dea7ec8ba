package figures

import (
	"github.com/evenstep/evenstep/internal/capture"
)

// A tally cuts its frames into parts of one length: half of maxParts or more, where there are enough.
const maxParts, firstPartFrames = 16, 8

// Summary is the figures of some frames. Times are in milliseconds.
type Summary struct {
	Frames    int    `json:"frames"`
	Dropped   Figure `json:"dropped"`
	FPS       Figure `json:"fps"`
	FrameTime Times  `json:"frame_time_ms"`
	Low1      Figure `json:"low_1_percent_fps"`
	Low01     Figure `json:"low_0_1_percent_fps"`
	ShownFPS  Figure `json:"shown_fps"`
	ShownTime Times  `json:"shown_time_ms"`
	ShownLow1 Figure `json:"shown_low_1_percent_fps"`
	Error     Error  `json:"animation_error_ms"`
}

// Times is the distribution of some intervals.
type Times struct {
	P50 Figure `json:"p50"`
	P95 Figure `json:"p95"`
	P99 Figure `json:"p99"`
	Max Figure `json:"max"`
}

// Error is the usual and the bad case of an error's size.
type Error struct {
	Mean Figure `json:"mean"`
	P99  Figure `json:"p99"`
}

// Tally adds frames up. The zero value is empty.
type Tally struct {
	parts     []part
	doublings int // of a part's length
	cpu, gpu  distribution
}

type part struct {
	frames, dropped                  int
	interval, shown, error, estimate distribution
}

func (p *part) distributions() [4]*distribution {
	return [...]*distribution{&p.interval, &p.shown, &p.error, &p.estimate}
}

func (p *part) merge(other *part) {
	p.frames, p.dropped = p.frames+other.frames, p.dropped+other.dropped
	for i, d := range p.distributions() {
		d.merge(other.distributions()[i])
	}
}

// Add takes in the next frame.
func (t *Tally) Add(f *capture.Frame) {
	if len(t.parts) == 0 || t.parts[len(t.parts)-1].frames == firstPartFrames<<t.doublings {
		t.startPart()
	}
	t.cpu.add(f.CPU)
	t.gpu.add(f.GPU)
	p := &t.parts[len(t.parts)-1]
	p.frames, p.dropped = p.frames+1, p.dropped+f.Dropped
	for i, value := range [...]float64{f.Interval, f.Shown, f.Error, f.Estimate} {
		p.distributions()[i].add(value)
	}
}

func (t *Tally) startPart() {
	if len(t.parts) == maxParts {
		for i := range maxParts / 2 {
			joined := t.parts[2*i]
			joined.merge(&t.parts[2*i+1])
			for _, d := range joined.distributions() {
				d.trim()
			}
			t.parts[i] = joined
		}
		t.parts, t.doublings = t.parts[:maxParts/2], t.doublings+1
	}
	t.parts = append(t.parts, part{})
}

func (t *Tally) whole() *part {
	var whole part
	for i := range t.parts {
		whole.merge(&t.parts[i])
	}
	return &whole
}

// Summary returns the figures of all the frames.
func (t *Tally) Summary() Summary { return t.whole().summary() }

// Parts returns the figures of each part. A last one that is short is joined to the one before.
func (t *Tally) Parts() (summaries []Summary) {
	for i := 0; i < len(t.parts); i++ {
		var p part
		if p.merge(&t.parts[i]); i == len(t.parts)-2 && t.parts[i+1].frames < p.frames/2 {
			i++
			p.merge(&t.parts[i])
		}
		summaries = append(summaries, p.summary())
	}
	return summaries
}

// UsualWork returns the median time for which the CPU and the GPU were busy with a frame.
func (t *Tally) UsualWork() (cpu, gpu Figure) {
	return t.cpu.percentile(50), t.gpu.percentile(50)
}

func (p *part) summary() Summary {
	times := func(d *distribution) Times {
		return Times{d.percentile(50), d.percentile(95), d.percentile(99), d.longest()}
	}
	errors, dropped := &p.error, Figure(p.dropped)
	if p.shown.count == 0 {
		errors, dropped = &p.estimate, Unknown()
	}
	return Summary{
		Frames: p.frames, Dropped: dropped,
		FPS: 1000 / p.interval.mean(), FrameTime: times(&p.interval), Low1: p.interval.low(100), Low01: p.interval.low(1000),
		ShownFPS: 1000 / p.shown.mean(), ShownTime: times(&p.shown), ShownLow1: p.shown.low(100),
		Error: Error{errors.mean(), errors.percentile(99)},
	}
}
