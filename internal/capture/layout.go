package capture

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// column is something that a row can tell.
type column int

const (
	application column = iota
	process
	swapChain
	dropped
	steps // only our frame log has them

	// These are numbers.
	interval
	displayChange
	displayedTime // how long this frame stayed, not the one before
	untilDisplayed
	animationError
	animationTime
	inPresent
	cpuBusy
	gpuBusy
	fps

	columnCount
)

// names lists what tools call each column, the best first. Case does not matter.
var names = [columnCount][]string{
	application:    {"Application"},
	process:        {"ProcessID"},
	swapChain:      {"SwapChainAddress"},
	dropped:        {"Dropped"},
	steps:          {"Ticks"},
	interval:       {"MsBetweenPresents", "FrameTime"},
	displayChange:  {"MsBetweenDisplayChange", "MsBetweenDisplayChangeActual"},
	displayedTime:  {"DisplayedTime"},
	untilDisplayed: {"MsUntilDisplayed", "DisplayLatency"},
	animationError: {"MsAnimationError", "AnimationError"},
	animationTime:  {"AnimationTime"},
	inPresent:      {"MsInPresentAPI"},
	cpuBusy:        {"MsCPUBusy", "CPUBusy"},
	gpuBusy:        {"MsGPUBusy", "GPUBusy", "MsGPUActive", "GpuActive", "MsUntilRenderComplete", "MsRenderPresentLatency"},
	fps:            {"fps"},
}

// layout is where a file has each column.
type layout struct {
	name   string
	header []string
	at     [columnCount]int // or -1
	width  int              // the fewest cells that hold them all
	unit   float64          // of interval, in ms
	mark   byte             // the decimal point or comma, once one has been seen
}

// values is a row's numbers, with NaN for each that it lacks.
type values [columnCount]float64

func find(header []string, name string) int {
	return slices.IndexFunc(header, func(cell string) bool { return strings.EqualFold(strings.TrimSpace(cell), name) })
}

func layoutOf(header []string) *layout {
	l := &layout{name: "frame times", header: header, unit: 1}
	for c := range l.at {
		l.at[c] = -1
		for _, name := range slices.Backward(names[c]) {
			if at := find(header, name); at >= 0 {
				l.at[c] = at
			}
		}
		l.width = max(l.width, l.at[c]+1)
	}
	switch {
	case l.has(steps) && l.has(animationTime):
		l.name = frameLog
	case l.has(application) || l.has(dropped):
		l.name = "PresentMon's columns"
	case find(header, "cpu_load") >= 0:
		l.name = mangoHud
	}
	return l
}

const frameLog, mangoHud = "Evenstep frame log", "MangoHud"

func (l *layout) has(c column) bool { return l.at[c] >= 0 }

func (l *layout) cell(row []string, c column) string {
	if !l.has(c) {
		return ""
	}
	return strings.TrimSpace(row[l.at[c]])
}

// findUnit tells from some rows whether intervals are in µs, as in MangoHud 0.6.8. A rate times
// its interval is a thousand in ms, and a million in µs. The rows vote, as a rate may be smoothed.
func (l *layout) findUnit(rows [][]string) error {
	if !l.has(fps) {
		if l.name == mangoHud {
			return errors.New("it lacks MangoHud's fps column, which tells the unit of frametime")
		}
		return nil
	}
	const between, microsecond = 30_000, 1e-3
	votes := 0
	for _, row := range rows {
		if len(row) >= l.width {
			rate, _ := l.number(l.cell(row, fps))
			length, _ := l.number(l.cell(row, interval))
			if rate*length > 0 {
				votes += cmp.Compare(rate*length, between)
			}
		}
	}
	if votes > 0 {
		l.unit = microsecond
	}
	return nil
}

func (l *layout) values(row []string) (v values, err error) {
	for c := interval; c < fps; c++ {
		cell := l.cell(row, c)
		if cell == "NA" || cell == "N/A" || cell == "#N/A" || cell == "" && c != interval {
			v[c] = math.NaN()
			continue
		}
		if v[c], err = l.number(cell); err != nil {
			return v, fmt.Errorf("%s: %w", l.header[l.at[c]], err)
		}
		if c == interval {
			v[c] *= l.unit
		}
		if c == animationTime && math.Abs(v[c]) > maxTotal || c != animationTime && math.Abs(v[c]) > maxTime || c == interval && v[c] < 0 {
			return v, fmt.Errorf("%s: %.40q is not from 0 to 30 days", l.header[l.at[c]], cell)
		}
	}
	// A spreadsheet may add decimals.
	switch cell := strings.ToLower(l.cell(row, dropped)); strings.TrimRight(cell, "0.,") {
	case "", "false":
	case "1", "true", "error": // PresentMon writes the last for a present that failed.
		v[dropped] = 1
	default:
		return v, fmt.Errorf("the cell for Dropped is %.40q, and should be 0 or 1", cell)
	}
	return v, nil
}

// number reads a decimal point or comma, but not both in one file: one would be marking thousands.
func (l *layout) number(cell string) (float64, error) {
	for _, mark := range [...]byte{'.', ','} {
		if strings.IndexByte(cell, mark) < 0 {
			continue
		}
		if l.mark = cmp.Or(l.mark, mark); l.mark != mark {
			return 0, fmt.Errorf("%.40q mixes points and commas in this file's numbers; save it with no thousands separator", cell)
		}
	}
	value, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	if err != nil || math.IsNaN(value) {
		return 0, fmt.Errorf("%.40q is not a time in milliseconds, such as 16.67", cell)
	}
	return value, nil
}
