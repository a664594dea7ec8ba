package capture

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

// column is a kind of value that a row can hold.
type column int

const (
	// These describe the setup, and OCAT has them in its first row only.
	gpuName column = iota
	resolution
	width
	height

	application
	process
	swapChain
	dropped
	steps // only our frame log has them
	presentMode
	frameType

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
	simulationStep

	// These are numbers too, but no row is bad for want of them.
	fps
	elapsed // in ns in the file
	multiplier

	columnCount
)

// names lists what tools call each column, the best first. Case does not matter.
var names = [columnCount][]string{
	gpuName:        {"GPU"},
	resolution:     {"Resolution"},
	width:          {"Width"},
	height:         {"Height"},
	presentMode:    {"PresentMode"},
	frameType:      {"FrameType"},
	simulationStep: {"MsBetweenSimulationStart"},
	elapsed:        {"elapsed"},
	multiplier:     {"Frame Gen Multiplier"},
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
	cpuBusy:        {"MsCPUBusy", "CPUBusy", "CpuActive"},
	gpuBusy:        {"MsGPUBusy", "GPUBusy", "MsGPUActive", "GpuActive", "MsUntilRenderComplete"},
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

	setup     Setup   // what the file says outside its rows
	sampleGap float64 // the ms between rows if they are samples, or 0
	// zeroFilled is true of CapFrameX's JSON, which has a zero wherever its source had no value.
	zeroFilled bool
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
		if column(c) >= application {
			l.width = max(l.width, l.at[c]+1)
		}
	}
	switch {
	case l.has(steps) && l.has(animationTime):
		l.name = frameLog
	case l.has(gpuName) && l.has(resolution) && l.has(application) || l.has(multiplier):
		l.name = "FrameView"
	case l.has(application) || l.has(dropped):
		l.name = "PresentMon's columns"
	case find(header, "cpu_load") >= 0 || l.has(fps) && l.has(elapsed):
		l.name = mangoHud
	}
	return l
}

const frameLog, mangoHud = "Evenstep frame log", "MangoHud"

func (l *layout) has(c column) bool { return l.at[c] >= 0 }

func (l *layout) cell(row []string, c column) string {
	if !l.has(c) || l.at[c] >= len(row) {
		return ""
	}
	return strings.TrimSpace(row[l.at[c]])
}

// values returns a badRow for a cell that is no time, or an impossible one.
func (l *layout) values(row []string) (v values, err error) {
	for c := interval; c < fps; c++ {
		if v[c], err = l.time(row, c); err == nil {
			continue
		}
		err = fmt.Errorf("%s: %w", strings.TrimSpace(l.header[l.at[c]]), err)
		if errors.Is(err, errMixedMarks) { // Only the longest frames have thousands, and they must not be skipped.
			return v, err
		}
		return v, badRow{error: err}
	}
	v[elapsed], v[multiplier] = math.NaN(), l.optional(row, multiplier)
	if l.name == mangoHud {
		v[elapsed] = l.optional(row, elapsed) / float64(time.Millisecond)
	}
	// A spreadsheet may add decimals.
	switch cell := strings.ToLower(l.cell(row, dropped)); strings.TrimRight(cell, "0.,") {
	case "", "false":
	case "1", "true", "error": // PresentMon writes the last for a present that failed.
		v[dropped] = 1
	default:
		return v, badRow{error: fmt.Errorf("the cell for Dropped is %.40q, and should be 0 or 1", cell)}
	}
	return v, nil
}

func isNA(cell string) bool { return cell == "NA" || cell == "N/A" || cell == "#N/A" }

// time reads a cell in ms.
func (l *layout) time(row []string, c column) (float64, error) {
	cell := l.cell(row, c)
	if isNA(cell) || cell == "" && c != interval {
		return math.NaN(), nil
	}
	ms, err := l.number(cell)
	limit := maxTime
	switch c {
	case interval:
		ms *= l.unit
	case animationTime:
		limit = maxTotal
	default:
	}
	switch {
	case err != nil:
		return 0, err
	case math.Abs(ms) > limit || c == interval && ms < 0:
		return 0, fmt.Errorf("%.40q is not from 0 to 30 days", cell)
	case ms == 0 && l.zeroFilled && c != animationError && c != inPresent: // Those two can really be 0.
		return math.NaN(), nil
	}
	return ms, nil
}

// optional returns NaN for a cell that is no number.
func (l *layout) optional(row []string, c column) float64 {
	if cell := strings.TrimRight(l.cell(row, c), "xX"); cell != "" {
		if value, err := l.number(cell); err == nil && !math.IsInf(value, 0) {
			return value
		}
	}
	return math.NaN()
}

var errMixedMarks = errors.New("mixes points and commas in this file's numbers; save it with no thousands separator")

// number reads a decimal point or comma, but not both in one file: one would be marking thousands.
func (l *layout) number(cell string) (float64, error) {
	if strings.Trim(cell, "0123456789.,+-eE") == "" { // Other text says nothing of the file's marks.
		for _, mark := range [...]byte{'.', ','} {
			if strings.IndexByte(cell, mark) < 0 {
				continue
			}
			l.mark = cmp.Or(l.mark, mark)
			if l.mark != mark {
				return 0, fmt.Errorf("%.40q %w", cell, errMixedMarks)
			}
		}
	}
	value, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	if err != nil || math.IsNaN(value) {
		return 0, fmt.Errorf("%.40q is not a time in milliseconds, such as 16.67", cell)
	}
	return value, nil
}
