//go:build linux

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// inRoot runs a line of shell in the project's folder.
func inRoot(line string) (string, error) {
	cmd := exec.Command("sh", "-c", line)
	cmd.Dir = "../.."
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func TestSetupNamesTheGoThatIsNeeded(t *testing.T) {
	for version, enough := range map[string]bool{"go1.19.8": false, "go1.9": false, "go1.25.12": false, "go1.26.0": true, "go1.100.1": true} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "go"), []byte("#!/bin/sh\necho go version "+version+" linux/amd64\n"), 0o777); err != nil {
			t.Fatal(err)
		}
		out, err := inRoot("PATH=" + dir + ":$PATH tools/setup")
		if (err == nil) != enough || !enough && !strings.Contains(out, "needs Go 1.26.0 or later, and the one on the PATH is "+version[2:]) {
			t.Errorf("%s: %v, %q", version, err, out)
		}
	}
}

func TestArchivesAreNamedForTheirSystem(t *testing.T) {
	for system, want := range map[string][2]string{
		"linux":   {"/evenstep ./tools/launcher", "evenstep-linux-arm64.tar.gz"},
		"windows": {"/evenstep.exe .", "evenstep-windows-arm64.tar.gz"},
		"darwin":  {"/evenstep .", "evenstep-darwin-arm64.tar.gz"},
	} {
		out, err := inRoot("make -n dist BACKEND=x11 GOARCH=arm64 GOOS=" + system)
		if err != nil || !strings.Contains(out, want[0]) || !strings.Contains(out, want[1]) {
			t.Errorf("%s: %v\n%s", system, err, out)
		}
	}
}

func TestOtherSystemsAreToldWhichTestsAreLeftOut(t *testing.T) {
	for system, drawing := range map[string]bool{"windows": false, "darwin": true} {
		out, err := inRoot("GOOS=" + system + " tools/left-out")
		if err != nil || !strings.Contains(out, "internal/e2e/x11_test.go") || strings.Contains(out, "gfx/draw_test.go") != drawing {
			t.Errorf("%s: %v\n%s", system, err, out)
		}
	}
}
