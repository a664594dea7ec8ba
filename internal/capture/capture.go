// Package capture reads recorded frame intervals: our frame log, a plain list
// of milliseconds, or PresentMon's CSV. It streams, so length costs no memory.
package capture

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxInterval is far past any suspension, and keeps a time.Duration from overflowing.
const maxInterval = 30 * 24 * time.Hour

// maxRow keeps a file with no line ends out of memory.
const maxRow = 1 << 20

// Filter picks one swap chain out of a capture. Its zero value takes them all.
type Filter struct {
	Process   string // a name or an ID
	SwapChain *uint64
}

// Reader yields the intervals of the rows that pass a filter.
type Reader struct {
	text   *io.LimitedReader
	rows   *csv.Reader
	filter Filter
	width  int

	interval, application, process, address int // columns, or -1

	chain chain // of the latest row
	all   chains
}

// Open checks the whole file, so that a bad one is refused before anything is
// played, and returns a reader at its start.
func Open(file io.ReadSeeker, filter Filter) (*Reader, error) {
	r := newReader(file, filter)
	var picked chains
	var total time.Duration
	for {
		interval, err := r.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		if total += interval; total > 100*365*24*time.Hour {
			return nil, errors.New("its intervals add up to over a century")
		}
		picked.add(r.chain)
	}
	switch {
	case len(picked.list) > 1:
		return nil, fmt.Errorf("it holds several swap chains; pick one with --process and --swapchain:%s", picked.String())
	case len(picked.list) == 0 && len(r.all.list) > 0 && filter != Filter{}:
		return nil, fmt.Errorf("no frame matches --process and --swapchain; it holds:%s", r.all.String())
	case len(picked.list) == 0:
		return nil, errors.New("it holds no frame times")
	}
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return nil, fmt.Errorf("it is read twice, so it cannot be a pipe: %w", err)
	}
	return newReader(file, filter), nil
}

func newReader(file io.Reader, filter Filter) *Reader {
	text := &io.LimitedReader{R: transform.NewReader(file, unicode.BOMOverride(transform.Nop))}
	rows := csv.NewReader(text)
	rows.ReuseRecord, rows.FieldsPerRecord, rows.TrimLeadingSpace = true, -1, true
	return &Reader{text: text, rows: rows, filter: filter}
}

// Next returns the next interval, or io.EOF. A cell of NA is no interval, and is skipped.
func (r *Reader) Next() (time.Duration, error) {
	for {
		r.text.N = maxRow
		row, err := r.rows.Read()
		if r.text.N == 0 {
			return 0, errors.New("a row is over a megabyte long; is a quote left open, or do lines end in a bare CR?")
		}
		if err != nil {
			return 0, err
		}
		for i := range row {
			row[i] = strings.TrimSpace(row[i])
		}
		if !slices.ContainsFunc(row, func(cell string) bool { return cell != "" }) {
			continue
		}
		interval, ok, err := r.parse(row)
		if err != nil {
			line, _ := r.rows.FieldPos(0)
			return 0, fmt.Errorf("line %d: %w", line, err)
		}
		if ok {
			return interval, nil
		}
	}
}

func (r *Reader) parse(row []string) (interval time.Duration, ok bool, err error) {
	if r.width == 0 {
		if strings.Contains(strings.Join(row, ""), "\r") {
			return 0, false, errors.New("its lines end in a bare CR; save it with LF or CRLF")
		}
		if isHeader, err := r.findColumns(row); isHeader || err != nil {
			return 0, false, err
		}
	}
	if len(row) != r.width {
		return 0, false, fmt.Errorf("it has %d cells where %d were expected; is it cut short, or is a comma used for decimals?", len(row), r.width)
	}
	if r.chain, err = r.chainOf(row); err != nil {
		return 0, false, err
	}
	r.all.add(r.chain)
	cell := row[r.interval]
	if !r.chain.passes(r.filter) || cell == "NA" {
		return 0, false, nil
	}
	ms, err := strconv.ParseFloat(cell, 64)
	if ns := ms * float64(time.Millisecond); err == nil && ns >= 0 && ns <= float64(maxInterval) {
		return time.Duration(math.Round(ns)), true, nil
	}
	return 0, false, fmt.Errorf("%.40q is not a time in milliseconds, such as 16.67, from 0 to 30 days", cell)
}

// findColumns reads the first row, which is a header unless the file is a plain list.
func (r *Reader) findColumns(row []string) (isHeader bool, err error) {
	column := func(name string) int {
		return slices.IndexFunc(row, func(cell string) bool { return strings.EqualFold(cell, name) })
	}
	r.application, r.process, r.address = column("Application"), column("ProcessID"), column("SwapChainAddress")
	if r.interval = column("MsBetweenPresents"); r.interval < 0 {
		r.interval = column("FrameTime")
	}
	isHeader, r.width = r.interval >= 0, len(row)
	if !isHeader {
		if _, err := strconv.ParseFloat(row[0], 64); err != nil && row[0] != "NA" {
			return false, fmt.Errorf("%.40q is neither a time in milliseconds nor a comma-separated header with MsBetweenPresents or FrameTime", strings.Join(row, ","))
		}
		r.interval, r.width = 0, 1
	}
	if r.filter.Process != "" && r.application < 0 && r.process < 0 || r.filter.SwapChain != nil && r.address < 0 {
		return false, errors.New("there is no column for --process or --swapchain to pick by")
	}
	return isHeader, nil
}
