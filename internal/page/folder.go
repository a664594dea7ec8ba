package page

import (
	"cmp"
	"fmt"
	"html/template"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/evenstep/evenstep/internal/safefile"
)

// CheckAbsent makes sure that a folder holds no file that matches a pattern.
func CheckAbsent(folder string, patterns ...string) error {
	for _, pattern := range patterns {
		if old, _ := fs.Glob(os.DirFS(folder), pattern); len(old) > 0 {
			return fmt.Errorf("%s already holds %s; give another --out, or move the earlier report", folder, old[0])
		}
	}
	return nil
}

// Write stores a value as name.json and, through a page, as name.html.
func Write[T any](folder, name string, page *template.Template, value T) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return fmt.Errorf("cannot make a folder for the report: %w", err)
	}
	return cmp.Or(
		safefile.Write(filepath.Join(folder, name+".json"), JSON(value)),
		safefile.Write(filepath.Join(folder, name+".html"), func(w io.Writer) error { return page.Execute(w, value) }),
	)
}

// WriteNew is Write for a folder that holds neither file. If it fails it leaves neither, as one would block the next try.
func WriteNew[T any](folder, name string, page *template.Template, value T) error {
	if err := CheckAbsent(folder, name+".json", name+".html"); err != nil {
		return err
	}
	err := Write(folder, name, page, value)
	if err != nil {
		_ = os.Remove(filepath.Join(folder, name+".json"))
		_ = os.Remove(filepath.Join(folder, name+".html"))
	}
	return err
}
