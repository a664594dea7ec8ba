package report

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/evenstep/evenstep/internal/framelog"
	"github.com/evenstep/evenstep/internal/safefile"
)

// Folder is where a report goes.
type Folder string

var unsafeInName = regexp.MustCompile(`[^A-Za-z0-9.]+`)

// logName is safe on any file system, whatever the monitor is called.
func logName(index int, m *Monitor, run *Run) string {
	return fmt.Sprintf("frames-%d-%.40s-%s.csv", index+1, strings.Trim(unsafeInName.ReplaceAllString(m.Name, "-"), "-."), run.Interpolation)
}

// Claim makes sure, before anything is measured, that a report can be written to
// path and would replace no other. An empty path makes a new folder named for the time.
func Claim(path string, now time.Time) (Folder, error) {
	if path == "" {
		stamp := "evenstep-bench-" + now.Format("20060102-150405")
		path = stamp
		for n := 2; errors.Is(os.Mkdir(path, 0o777), fs.ErrExist); n++ {
			path = fmt.Sprint(stamp, "-", n)
		}
	}
	if err := os.MkdirAll(path, 0o777); err != nil {
		return "", fmt.Errorf("cannot make a folder for the report: %w", err)
	}
	for _, pattern := range []string{"report.json", "report.html", "frames-*.csv"} {
		if old, _ := fs.Glob(os.DirFS(path), pattern); len(old) > 0 {
			return "", fmt.Errorf("%s already holds %s; give another --out, or move the earlier report", path, old[0])
		}
	}
	return Folder(path), safefile.Check(filepath.Join(path, "report.json"))
}

// Write writes the frame logs, report.json and report.html.
func (f Folder) Write(r *Report) error {
	var errs []error
	write := func(name string, fill func(io.Writer) error) {
		errs = append(errs, safefile.Write(filepath.Join(string(f), name), fill))
	}
	for _, m := range r.Monitors {
		for _, run := range m.Runs {
			write(run.Log, func(w io.Writer) error {
				log := framelog.NewWriter(w)
				for _, row := range run.Samples.Rows {
					_ = log.Write(row) // Flush repeats any error.
				}
				return log.Flush()
			})
		}
	}
	write("report.json", func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(r)
	})
	write("report.html", func(w io.Writer) error { return page.Execute(w, r) })
	return cmp.Or(errs...)
}
