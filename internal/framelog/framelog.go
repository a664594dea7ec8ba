// Package framelog writes the frame log: CSV, a row a frame.
package framelog

import (
	"bufio"
	"encoding/binary"
	"encoding/hex"
	"io"
	"strconv"
	"time"
)

// header also serves as the format's version: a later one only adds columns at the end.
const header = "Frame,MsBetweenPresents,AnimationTime,Steps,Ticks,Alpha,X,Y,Hash,MsBetweenDisplayChange,MsAnimationError\n"

// Row is one frame.
type Row struct {
	Frame     int64
	Interval  time.Duration // the raw clock's, before this frame
	Animation time.Duration // the simulated instant drawn
	Steps     int
	Ticks     int64
	Alpha     float64
	X, Y      float64
	Hash      uint64
	Hashed    bool

	// DisplayChange is how long the frame before this one was on the screen, or 0 if that was not measured.
	DisplayChange time.Duration
	// AnimationError is how much further than that the simulation moved.
	AnimationError time.Duration
	// Discarded is true for a frame that was never shown. The file does not hold it.
	Discarded bool
}

// Writer buffers rows. It formats them itself, as encoding/csv would allocate in every frame.
type Writer struct {
	out  *bufio.Writer
	line []byte
}

// NewWriter starts a log.
func NewWriter(out io.Writer) *Writer {
	w := &Writer{out: bufio.NewWriterSize(out, 1<<16), line: make([]byte, 0, 256)}
	_, _ = w.out.WriteString(header) // Flush repeats any error.
	return w
}

// Write adds a row.
func (w *Writer) Write(r Row) error {
	w.line = w.line[:0]
	w.whole(r.Frame)
	w.fraction(Milliseconds(r.Interval))
	w.fraction(Milliseconds(r.Animation))
	w.whole(int64(r.Steps))
	w.whole(r.Ticks)
	w.fraction(min(r.Alpha, 0.999999)) // Rounding must not make it 1.
	w.fraction(r.X)
	w.fraction(r.Y)
	if r.Hashed {
		var hash [8]byte
		binary.BigEndian.PutUint64(hash[:], r.Hash)
		w.line = hex.AppendEncode(w.line, hash[:])
	}
	w.line = append(w.line, ',')
	if r.DisplayChange > 0 {
		w.fraction(Milliseconds(r.DisplayChange))
		w.fraction(Milliseconds(r.AnimationError))
	} else {
		w.line = append(w.line, "NA,NA,"...)
	}
	w.line[len(w.line)-1] = '\n'
	if w.out.Available() < len(w.line) {
		_ = w.out.Flush() // Only whole rows reach the file, even if the program is killed.
	}
	_, err := w.out.Write(w.line)
	return err
}

// Flush writes out what is buffered.
func (w *Writer) Flush() error { return w.out.Flush() }

func (w *Writer) whole(n int64) { w.line = append(strconv.AppendInt(w.line, n, 10), ',') }

func (w *Writer) fraction(v float64) {
	w.line = append(strconv.AppendFloat(w.line, v, 'f', 6, 64), ',')
}

// Milliseconds is the unit of every time that the app writes.
func Milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
