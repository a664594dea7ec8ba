package cli

import (
	"path/filepath"
	"testing"
)

// The release recorded each of its six scenes in a window. A replay checks the hash of every step.
func TestReleasedRecordingsReplayWithEveryHash(t *testing.T) {
	files, err := filepath.Glob("testdata/b3b3b1e/*.rec")
	if err != nil || len(files) != 6 {
		t.Fatal(files, err)
	}
	for _, file := range files {
		if _, errs, code := run("trace --refresh 10 --replay " + file); code != 0 || errs != "" {
			t.Errorf("%s: exit %d, %s", file, code, errs)
		}
	}
}
