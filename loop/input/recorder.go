package input

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"strconv"
)

// The format is described in docs/formats.md.
const (
	signature = "evenstep-recording"
	endMark   = "end"
	// Only a recording with a Start has the second format, so that older releases can play all others.
	firstFormat, startFormat = 1, 2
)

// Header is what a replay must know before its first step.
type Header struct {
	Rate     float64           `json:"rate"`               // steps a second
	Settings map[string]string `json:"settings,omitempty"` // the game's own: level, seed
	// PhysicsRevision is loop.Game's, or 0 if the game named none.
	PhysicsRevision int `json:"physics,omitempty"`
	// Start is nil if the recording begins with its run.
	Start *Start `json:"start,omitempty"`
}

// Recorder writes a recording. Games get one by setting loop.Options.Record.
type Recorder struct {
	out  io.Writer
	line []byte
	sum  uint32
}

// NewRecorder starts a recording on out. It writes each step at once, so that a
// crash loses nothing.
func NewRecorder(out io.Writer, header Header) (*Recorder, error) {
	line, err := json.Marshal(header)
	if err != nil {
		return nil, err
	}
	if len(line) > maxLine/2 {
		return nil, fmt.Errorf("the settings take %d bytes; the limit is %d", len(line), maxLine/2)
	}
	format := firstFormat
	if header.Start != nil {
		format = startFormat
	}
	if _, err := fmt.Fprintln(out, signature, format); err != nil {
		return nil, err
	}
	r := &Recorder{out: out}
	return r, r.write(line)
}

// Step records the events that a step saw and the hash of the state that it left.
func (r *Recorder) Step(events []Event, hash uint64) error {
	line := strconv.AppendUint(r.line[:0], hash, 16)
	for _, e := range events {
		switch {
		case e.Axis != 0:
			line = strconv.AppendUint(append(line, ' '), uint64(e.Axis), 10)
			line = strconv.AppendFloat(append(line, '='), e.Value, 'g', -1, 64)
		case e.Down:
			line = strconv.AppendUint(append(line, " +"...), uint64(e.Button), 10)
		default:
			line = strconv.AppendUint(append(line, " -"...), uint64(e.Button), 10)
		}
	}
	return r.write(line)
}

// Close marks the recording as whole. It does not close the writer.
func (r *Recorder) Close() error { return r.write(append(r.line[:0], endMark...)) }

func (r *Recorder) write(line []byte) error {
	r.sum = crc32.Update(r.sum, crc32.IEEETable, line)
	r.line = append(appendSum(append(line, ' '), r.sum), '\n')
	_, err := r.out.Write(r.line)
	return err
}

// appendSum always writes eight digits, so that a cut inside a sum can be told from damage.
func appendSum(line []byte, sum uint32) []byte {
	line = append(line, '*')
	for shift := 28; shift >= 0; shift -= 4 {
		line = strconv.AppendUint(line, uint64(sum>>shift&15), 16)
	}
	return line
}
