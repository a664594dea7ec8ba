package page

import (
	"os"
	"testing"
)

func TestFailedWriteLeavesNothingThatBlocksTheNextTry(t *testing.T) {
	const title = `{{define "title"}}{{end}}`
	dir := t.TempDir()
	if err := WriteNew(dir, "a", New(title+`{{define "body"}}{{.Missing}}{{end}}`), 1); err == nil {
		t.Fatal("a page that cannot be made was written")
	}
	good := New(title + `{{define "body"}}{{.}}{{end}}`)
	if err := WriteNew(dir, "a", good, 1); err != nil {
		t.Fatal(err)
	}
	err := WriteNew(dir, "a", good, 2)
	if files, _ := os.ReadDir(dir); err == nil || len(files) != 2 {
		t.Errorf("an earlier page was replaced or removed: %v, %v", err, files)
	}
}
