package report

import (
	"cmp"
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
	"github.com/evenstep/evenstep/internal/page"
	"github.com/evenstep/evenstep/internal/safefile"
)

// Folder is where a report goes.
type Folder string

var unsafeInName = regexp.MustCompile(`[^A-Za-z0-9.]+`)

// logName is safe on any file system, whatever the monitor is called.
func logName(index int, m *Monitor, take *Take) string {
	repeat := ""
	if take.Round > 0 {
		repeat = fmt.Sprint("-", take.Round+1)
	}
	return fmt.Sprintf("frames-%d-%.40s-%s%s.csv", index+1, strings.Trim(unsafeInName.ReplaceAllString(m.Name, "-"), "-."), take.Interpolation, repeat)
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
	if err := page.CheckAbsent(path, "report.json", "report.html", "frames-*.csv"); err != nil {
		return "", err
	}
	return Folder(path), safefile.Check(filepath.Join(path, "report.json"))
}

// Write writes the frame logs, report.json and report.html.
func (f Folder) Write(r *Report) error {
	var errs []error
	for i := range r.Monitors {
		for _, take := range r.Monitors[i].Takes {
			if !take.ForLatency {
				errs = append(errs, safefile.Write(filepath.Join(string(f), logName(i, &r.Monitors[i], take)), take.writeLog))
			}
		}
	}
	return cmp.Or(append(errs, page.Write(string(f), "report", template, r))...)
}

func (t *Take) writeLog(w io.Writer) error {
	log := framelog.NewWriter(w)
	for _, row := range t.Rows {
		_ = log.Write(row) // Flush repeats any error.
	}
	return log.Flush()
}
