package cli

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/evenstep/evenstep/loop/input"
)

// Each release recorded all of its scenes in a window. A replay checks the hash of every step.
func TestReleasedRecordingsReplayWithEveryHash(t *testing.T) {
	for release, scenes := range map[string]int{"b3b3b1e": 6, "7ce947e": 10} {
		files, err := filepath.Glob("testdata/" + release + "/*.rec")
		if err != nil || len(files) != scenes {
			t.Fatal(files, err)
		}
		for _, file := range files {
			_, errs, code := run("trace --refresh 10 --replay " + file)
			if code != 0 || errs != "" {
				t.Errorf("%s: exit %d, %s", file, code, errs)
			}
		}
	}
}

func TestRecordingFromBeforeACorrectionPlaysOnAndSaysWhy(t *testing.T) {
	file, err := os.Open("testdata/b3b3b1e/bounce.rec")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	released, err := input.ReadRecording(file)
	if err != nil {
		t.Fatal(err)
	}
	var tape bytes.Buffer
	recorder, _ := input.NewRecorder(&tape, released.Header)
	for tick := range 30 {
		_ = recorder.Step(nil, uint64(tick/6)) // A hash of 0 is not checked, so the seventh is the first that is wrong.
	}
	path := filepath.Join(t.TempDir(), "old.rec")
	if err := errors.Join(recorder.Close(), os.WriteFile(path, tape.Bytes(), 0o600)); err != nil {
		t.Fatal(err)
	}
	out, errs, code := run("trace --replay " + path)
	if code != 1 || !strings.Contains(errs, "at tick 7") || !strings.Contains(errs, "corrected since, from revision 1") || strings.Count(out, "\n") < 30 {
		t.Errorf("exit %d after %d rows: %s", code, strings.Count(out, "\n"), errs)
	}
}
