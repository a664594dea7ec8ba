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

// Error is the mean and the 99th percentile of an error's size.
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
	sampledRates                     bin // in frames a second, if the frames are samples
}

func (p *part) distributions() [4]*distribution {
	return [...]*distribution{&p.interval, &p.shown, &p.error, &p.estimate}
}

func (p *part) merge(other *part) {
	p.frames, p.dropped = p.frames+other.frames, p.dropped+other.dropped
	p.sampledRates = p.sampledRates.plus(other.sampledRates)
	for i, d := range p.distributions() {
		d.merge(other.distributions()[i])
	}
}

// Add records the next frame.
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

// AddSample records the time of the frame that was the latest at a tick of a timer.
// Samples give the average frame rate and a median, and no other figure.
func (t *Tally) AddSample(interval float64) {
	f := capture.Unknown()
	f.Interval = interval
	t.Add(&f)
	if p := &t.parts[len(t.parts)-1]; interval > 0 {
		p.sampledRates = p.sampledRates.plus(bin{1, 1000 / interval})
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
		p.merge(&t.parts[i])
		if i == len(t.parts)-2 && t.parts[i+1].frames < p.frames/2 {
			i++
			p.merge(&t.parts[i])
		}
		summaries = append(summaries, p.summary())
	}
	return summaries
}

// MedianWork returns the median time for which the CPU and the GPU were busy with a frame.
func (t *Tally) MedianWork() (cpu, gpu Figure) {
	return t.cpu.percentile(50), t.gpu.percentile(50)
}

func (p *part) waits(onScreen bool) *distribution {
	if onScreen {
		return &p.shown
	}
	return &p.interval
}

// CountOver counts the frame times, or the times on screen, that are over a limit.
func (t *Tally) CountOver(limit Figure, onScreen bool) (count int) {
	for i := range t.parts {
		count += t.parts[i].waits(onScreen).countOver(limit)
	}
	return count
}

// CurvePercents are the points of a percentile curve. They crowd towards the slowest frames.
var CurvePercents = []float64{1, 10, 20, 30, 40, 50, 60, 70, 75, 80, 85, 90, 92, 94, 95, 96, 97, 98, 98.5, 99, 99.2, 99.4, 99.5, 99.6, 99.7, 99.8, 99.85, 99.9}

// Pace is the distribution of frame times, or of times on screen.
type Pace struct {
	Times       Times
	Low1, Low01 Figure
	Curve       []Figure // at each of [CurvePercents]
}

// Pace returns the distribution of the frame times, or of the times on screen.
func (t *Tally) Pace(onScreen bool) Pace {
	d := t.whole().waits(onScreen)
	return Pace{d.times(), d.low(100), d.low(1000), d.percentiles(CurvePercents...)}
}

// sampledSummary averages rates, not times: each sample stands for as long a time, however many frames that held.
func (p *part) sampledSummary() Summary {
	summary := (&part{frames: p.frames}).summary()
	summary.FPS, summary.FrameTime.P50 = p.sampledRates.mean(), p.interval.percentile(50)
	return summary
}

func (p *part) summary() Summary {
	if p.sampledRates.count > 0 {
		return p.sampledSummary()
	}
	errors, dropped := &p.error, Figure(p.dropped)
	if p.shown.count == 0 {
		errors, dropped = &p.estimate, Unknown()
	}
	return Summary{
		Frames: p.frames, Dropped: dropped,
		FPS: 1000 / p.interval.mean(), FrameTime: p.interval.times(), Low1: p.interval.low(100), Low01: p.interval.low(1000),
		ShownFPS: 1000 / p.shown.mean(), ShownTime: p.shown.times(), ShownLow1: p.shown.low(100),
		Error: Error{errors.mean(), errors.percentile(99)},
	}
}
