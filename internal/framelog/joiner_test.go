package framelog

import (
	"strings"
	"testing"
	"time"

	"github.com/evenstep/evenstep/loop"
)

func TestPresentationTimesGoOnTheRowOfTheFrameThatWasShown(t *testing.T) {
	const ms = time.Millisecond
	var out strings.Builder
	log := NewWriter(&out)
	rows := NewJoiner(log.Write)
	for frame := range int64(8) {
		_ = rows.Add(Row{Frame: frame + 1, Animation: time.Duration(frame) * 10 * ms})
	}
	for _, shown := range []loop.Shown{
		{Frame: 1, At: 100 * ms, ShowTimes: loop.Measured},
		{Frame: 2, At: 116 * ms, ShowTimes: loop.Measured},
		{Frame: 3, ShowTimes: loop.Measured, Discarded: true},
		// Frame 4 was not drawn.
		{Frame: 5, At: 132 * ms, ShowTimes: loop.Measured},
		{Frame: 6, At: 140 * ms},
		{Frame: 7, At: 164 * ms, ShowTimes: loop.Measured},
	} {
		_ = rows.Shown(shown)
	}
	if rows.Flush() != nil || log.Flush() != nil {
		t.Fatal("cannot write")
	}
	var got []string
	for line := range strings.Lines(out.String()) {
		got = append(got, strings.Join(strings.Split(strings.TrimSpace(line), ",")[9:], " "))
	}
	want := "MsBetweenDisplayChange MsAnimationError|NA NA|16.000000 -6.000000|NA NA|NA NA|16.000000 14.000000|NA NA|NA NA|NA NA"
	if strings.Join(got, "|") != want {
		t.Error(got)
	}
}

func TestRowsOfAHiddenWindowDoNotPileUp(t *testing.T) {
	written := 0
	rows := NewJoiner(func(Row) error { written++; return nil })
	for frame := range int64(3 * maxPending) {
		_ = rows.Add(Row{Frame: frame})
	}
	if written != 2*maxPending {
		t.Errorf("%d rows were written", written)
	}
}
