package input

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"strconv"
	"strings"
)

// maxLine bounds the memory that a file which is no recording can take.
const maxLine = 1 << 20

// maxStart leaves room to count on from a first tick.
const maxStart int64 = 1 << 53

// Recording is the input of every step of a run. Play it with loop.Options.Replay.
type Recording struct {
	Header
	// Cut is true if the recording is truncated: it stops without its end mark, as after a crash.
	Cut bool

	events []Event
	steps  []recordedStep
}

type recordedStep struct {
	from, to int // in events
	hash     uint64
}

// Steps returns how many steps were recorded.
func (r *Recording) Steps() int64 { return int64(len(r.steps)) }

// Step returns the events of a step, from 1 to Steps, and the hash of the state that it left.
func (r *Recording) Step(tick int64) ([]Event, uint64) {
	s := r.steps[tick-1]
	return r.events[s.from:s.to], s.hash
}

// OpenRecording is [ReadRecording] for a file.
func OpenRecording(path string) (*Recording, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	r, err := ReadRecording(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return r, nil
}

// ReadRecording reads and checks a whole recording. One that was cut short is
// returned up to its last whole step; a damaged one is an error that names the line.
func ReadRecording(in io.Reader) (*Recording, error) {
	lines := bufio.NewReaderSize(in, maxLine)
	if err := readSignature(lines); err != nil {
		return nil, err
	}
	r := &Recording{Cut: true}
	var sum uint32
	for number, last := 2, false; !last; number++ {
		line, err := lines.ReadSlice('\n')
		last = errors.Is(err, io.EOF)
		if err != nil && !last {
			return nil, fmt.Errorf("cannot read line %d of the recording: %w", number, err)
		}
		line = bytes.TrimSpace(line)
		if len(line) == 0 {
			continue
		}
		split := bytes.LastIndex(line, []byte(" *"))
		if last && r.Cut && (split < 0 || len(line)-split < len(" *00000000")) {
			break
		}
		sum = crc32.Update(sum, crc32.IEEETable, line[:max(split, 0)])
		if split < 0 || !bytes.Equal(line[split+1:], appendSum(nil, sum)) {
			return nil, fmt.Errorf("the recording is damaged: line %d does not match its checksum", number)
		}
		if err := r.add(string(line[:split])); err != nil {
			return nil, fmt.Errorf("the recording is damaged: line %d: %w", number, err)
		}
	}
	if r.Rate == 0 {
		return nil, errors.New("the recording ends before its settings")
	}
	if r.Start != nil && (r.Start.Tick < 0 || r.Start.Tick > maxStart) {
		return nil, fmt.Errorf("the recording starts at tick %d; that must be from 0 to %d", r.Start.Tick, maxStart)
	}
	return r, nil
}

func readSignature(lines *bufio.Reader) error {
	line, err := lines.ReadSlice('\n')
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, bufio.ErrBufferFull) {
		return err
	}
	if bytes.ContainsRune(bytes.TrimSpace(line), '\r') && bytes.Contains(line, []byte(signature)) {
		return errors.New("the recording's lines end in a bare CR; save it with LF or CRLF")
	}
	var got int
	if _, err := fmt.Sscanf(strings.TrimPrefix(string(line), "\ufeff"), signature+" %d", &got); err != nil {
		return fmt.Errorf("not a recording: line 1 should be %q, in UTF-8", fmt.Sprint(signature, " ", firstFormat))
	}
	if got != firstFormat && got != startFormat {
		return fmt.Errorf("the recording has format %d, and this release reads formats %d and %d", got, firstFormat, startFormat)
	}
	return nil
}

func (r *Recording) add(line string) error {
	switch {
	case !r.Cut:
		return errors.New("it follows the end mark")
	case r.Rate == 0:
		return json.Unmarshal([]byte(line), &r.Header)
	case line == endMark:
		r.Cut = false
		return nil
	}
	first, rest, _ := strings.Cut(line, " ")
	hash, err := strconv.ParseUint(first, 16, 64)
	if err != nil {
		return err
	}
	from := len(r.events)
	for field := range strings.FieldsSeq(rest) {
		var e Event
		if strings.Contains(field, "=") {
			_, err = fmt.Sscanf(field, "%d=%g", &e.Axis, &e.Value)
		} else {
			e.Down = field[0] == '+'
			_, err = fmt.Sscanf(field[1:], "%d", &e.Button)
		}
		if err != nil {
			return fmt.Errorf("%q is no event", field)
		}
		r.events = append(r.events, e)
	}
	r.steps = append(r.steps, recordedStep{from, len(r.events), hash})
	return nil
}
