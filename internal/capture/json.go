package capture

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
)

const (
	// maxRuns bounds the work, as each run's arrays are found from the start of the file.
	maxRuns = 100
	// maxDepth is far deeper than CapFrameX nests anything.
	maxDepth = 32
)

// ErrReport is the error for a report of evenstep bench.
const ErrReport = OtherFileError("it is a report of evenstep bench, not a capture; analyze one of the frame logs beside it")

// jsonTable reads CapFrameX's JSON, which has an array for each column. To hold none of
// them in memory, it finds where each starts and then reads them side by side.
type jsonTable struct {
	file  io.ReaderAt
	setup Setup
	runs  [][]array

	layout     *layout
	columns    []*json.Decoder
	row        []string
	run, frame int // both from 1
}

type array struct {
	name   string
	offset int64 // in the decoded text
	length int
	blank  bool // it is all zeros, so its source had no such column
}

func newJSONTable(text, file io.Reader) (*jsonTable, error) {
	t := &jsonTable{}
	decoder := json.NewDecoder(text)
	decoder.UseNumber()
	if _, err := t.scan(decoder, nil); errors.Is(err, ErrReport) {
		return nil, err
	} else if err != nil {
		// Not wrapped, as an io.EOF here is no proper end.
		return nil, fmt.Errorf("its JSON is damaged or cut short after %d bytes: %s", decoder.InputOffset(), err.Error())
	}
	if len(t.runs) == 0 {
		return nil, OtherFileError("it is JSON, but has no Runs[].CaptureData as CapFrameX's does")
	}
	var ok bool
	t.file, ok = file.(io.ReaderAt)
	if !ok {
		return nil, errors.New("JSON is read more than once, so it cannot be a pipe")
	}
	return t, nil
}

// scan passes over one value, notes what is of use in it, and reports whether it is 0, false or null.
func (t *jsonTable) scan(d *json.Decoder, path []string) (blank bool, err error) {
	at := func(names ...string) bool { return slices.Equal(path, names) }
	token, err := d.Token()
	if text, ok := token.(string); ok && len(path) == 2 && path[0] == "Info" {
		t.setup.set(path[1], text)
	}
	opening, nests := token.(json.Delim)
	switch {
	case err != nil || !nests:
		return isBlank(token), err
	case at("monitors"):
		return false, ErrReport
	case len(path) > maxDepth || len(t.runs) > maxRuns:
		return false, fmt.Errorf("it nests over %d deep, or has over %d runs", maxDepth, maxRuns)
	case at("Runs", "", "CaptureData"):
		t.runs = append(t.runs, nil)
	}
	found, inner := array{offset: d.InputOffset() - 1, blank: true}, slices.Concat(path, []string{""})
	for ; d.More(); found.length++ {
		if opening == '{' {
			key, err := d.Token()
			if err != nil {
				return false, err
			}
			inner[len(path)], _ = key.(string)
		}
		blank, err := t.scan(d, inner)
		if err != nil {
			return false, err
		}
		found.blank = found.blank && blank
	}
	if len(path) == 4 && opening == '[' && found.length > 0 && at("Runs", "", "CaptureData", path[3]) && known(path[3]) {
		found.name = path[3]
		t.runs[len(t.runs)-1] = append(t.runs[len(t.runs)-1], found)
	}
	_, err = d.Token()
	return false, err
}

func isBlank(token json.Token) bool {
	if number, ok := token.(json.Number); ok {
		return strings.Trim(string(number), "-0.") == ""
	}
	return token == nil || token == false || token == "NaN"
}

func known(name string) bool {
	return slices.ContainsFunc(names[dropped:], func(names []string) bool { return find(names, name) >= 0 })
}

func (t *jsonTable) next() ([]string, *layout, error) {
	if t.layout == nil || !t.columns[0].More() {
		if t.run == len(t.runs) {
			return nil, nil, io.EOF
		}
		t.run, t.frame = t.run+1, 0
		if err := t.start(t.runs[t.run-1]); err != nil {
			return nil, nil, fmt.Errorf("run %d: %w", t.run, err)
		}
	}
	t.frame++
	for i, column := range t.columns {
		var cell json.RawMessage
		if err := column.Decode(&cell); err != nil {
			return nil, nil, fmt.Errorf("%s: %w", t.place(), err)
		}
		t.row[i] = strings.Trim(string(cell), `"`)
		if t.row[i] == "null" || t.row[i] == "NaN" {
			t.row[i] = "NA"
		}
	}
	return t.row, t.layout, nil
}

// start opens a run's arrays. The application is one more column, which never changes.
func (t *jsonTable) start(arrays []array) error {
	var header []string
	t.columns = nil
	for _, a := range arrays {
		if a.length != arrays[0].length {
			return fmt.Errorf("%s has %d values, and %s has %d", arrays[0].name, arrays[0].length, a.name, a.length)
		}
		if a.blank && find(names[interval], a.name) < 0 {
			continue
		}
		if find(header, a.name) >= 0 {
			return fmt.Errorf("it has %s twice", a.name)
		}
		text := decoded(io.NewSectionReader(t.file, 0, math.MaxInt64))
		if _, err := io.CopyN(io.Discard, text, a.offset); err != nil {
			return fmt.Errorf("JSON is read more than once, so it cannot be a pipe: %s", err.Error())
		}
		column := json.NewDecoder(text)
		if _, err := column.Token(); err != nil {
			return err
		}
		header, t.columns = append(header, a.name), append(t.columns, column)
	}
	t.layout, t.row = layoutOf(append(header, names[application][0])), append(make([]string, len(header)), t.setup.Application)
	t.layout.name, t.layout.setup, t.layout.zeroFilled = "CapFrameX JSON", t.setup, true
	if !t.layout.has(interval) {
		return errors.New("it has no MsBetweenPresents")
	}
	return nil
}

func (t *jsonTable) place() string { return fmt.Sprintf("run %d, frame %d", t.run, t.frame) }
