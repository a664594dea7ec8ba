package gfx

import (
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/evenstep/evenstep/internal/virtual"
	"github.com/evenstep/evenstep/loop"
)

// rigged is a window whose swaps go through tools/presentswap. It colours each frame with
// its number, by which the rig's log then tells when that frame was really presented.
type rigged struct {
	*Window
	t           *testing.T
	frames      map[uint64]uint32        // by ID
	presentedAt map[uint32]time.Duration // presentation times, on the rig's clock
}

// riggedFrames numbers the frames of all windows, as the rig has one log.
var riggedFrames uint32

func openRigged(t *testing.T) *rigged {
	t.Helper()
	win := mustOpen(t, "linux", Options{Size: vec{320, 180}, Width: 160, Height: 90})
	return &rigged{win, t, map[uint64]uint32{}, map[uint32]time.Duration{}}
}

func (r *rigged) Submit() uint64 {
	riggedFrames++
	r.Clear(RGB(riggedFrames))
	id := r.Window.Submit()
	r.frames[id] = riggedFrames
	return id
}

func (r *rigged) Feedback() []loop.Feedback {
	feedback := r.Window.Feedback()
	for _, f := range feedback {
		if f.Kind == loop.FeedbackShown {
			r.presentedAt[r.frames[f.ID]] = f.At + time.Duration(r.epoch)
		}
	}
	return feedback
}

// play runs a loop until so many frames in a row have had times of one source. It calls each
// event in turn at the end of such a streak, and then waits for another streak.
func (r *rigged) play(want loop.ShowTimes, events ...func()) {
	r.t.Helper()
	// A frame that is waited for in vain is reported 15 frames late or more.
	const length, mostLate = 20, 6
	streak, drawn := 0, int64(0)
	l, err := loop.New(r, loop.Game{
		Shown: func(s loop.Shown) {
			streak++
			if s.ShowTimes != want || drawn-s.Frame > mostLate {
				streak = 0
			}
		},
		Update: func(f loop.Frame) {
			drawn = f.Number
			switch {
			case f.Now > 30*time.Second:
				r.t.Fatalf("the times are not %v and prompt, with %d events to go", want, len(events))
			case streak < length:
			case len(events) > 0:
				events[0]()
				streak, events = 0, events[1:]
			default:
				f.Loop.Stop()
			}
		},
	}, loop.Options{})
	if err == nil {
		err = l.Run(r.t.Context())
	}
	if err != nil {
		r.t.Fatal(err)
	}
}

// closeAndCheck fails the test for any presentation time that is not the X server's own for that frame.
func (r *rigged) closeAndCheck() {
	r.t.Helper()
	r.Close()
	log, err := os.ReadFile(os.Getenv("RIG_LOG"))
	if err != nil {
		r.t.Fatal(err)
	}
	truth := map[uint32]time.Duration{}
	for line := range strings.Lines(string(log)) {
		var microseconds time.Duration
		var frame uint32
		var other float64
		if _, err := fmt.Sscan(line, &other, &microseconds, &other, &other, &other, &frame); err != nil {
			r.t.Fatal(err)
		}
		truth[frame] = microseconds * time.Microsecond
	}
	for frame, at := range r.presentedAt {
		if at != truth[frame] {
			r.t.Fatalf("frame %d was presented at %v, not %v", frame, truth[frame], at)
		}
	}
}

func TestPresentationTimesOnX11AreRightOrLeftOut(t *testing.T) {
	virtual.SkipIfShort(t)
	if os.Getenv("RIG_LOG") == "" { // The rig must be loaded when the process starts.
		again := exec.Command("../tools/presentswap/run", "60", os.Args[0], "-test.run", t.Name(), "-test.timeout", "5m")
		again.Env = append(os.Environ(), "RIG_LOG="+filepath.Join(t.TempDir(), "rig.log"))
		if out, err := again.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		return
	}

	for _, setting := range []string{"RIG_WAIT=draw", "RIG_WAIT=swap", "RIG_BUFFERS=3"} {
		t.Run("one window after another, "+setting, func(t *testing.T) {
			name, value, _ := strings.Cut(setting, "=")
			t.Setenv(name, value)
			r := openRigged(t)
			r.play(loop.Measured)
			r.closeAndCheck()
		})
	}
	t.Run("a resize and fullscreen", func(t *testing.T) {
		r := openRigged(t)
		r.play(loop.Measured,
			func() { r.handle.SetSize(320, 180) },
			func() { _ = r.SetFullscreen(true) },
			func() { _ = r.SetFullscreen(false) })
		r.closeAndCheck()
		if r.placement.pixels != image.Pt(320, 180) {
			t.Error("the size is", r.placement.pixels)
		}
	})
	t.Run("a resize before the first frame", func(t *testing.T) {
		r := openRigged(t)
		r.handle.SetSize(320, 180)
		r.play(loop.Measured)
		r.closeAndCheck()
	})
	t.Run("events that stop", func(t *testing.T) {
		r := openRigged(t)
		r.play(loop.Measured)
		t.Setenv("RIG_SILENT_AFTER", "0")
		r.play(loop.Estimated)
		r.closeAndCheck()
	})
	for _, setting := range []string{
		"RIG_SILENT_AFTER=0", "RIG_SERIAL_OFF=1", "RIG_SERIAL_OFF=-1", "RIG_TIME_OFF=-5000000", "RIG_TIME_OFF=60000000",
		"RIG_VERSION=4.6.0 NVIDIA 550.120", "EVENSTEP_NO_PRESENT=1",
	} {
		t.Run(setting, func(t *testing.T) {
			name, value, _ := strings.Cut(setting, "=")
			t.Setenv(name, value)
			r := openRigged(t)
			r.play(loop.Estimated)
			r.closeAndCheck()
			if len(r.presentedAt) > 0 {
				t.Errorf("%d frames have a time", len(r.presentedAt))
			}
		})
	}
}
