// Package virtual starts displays for tests. A test that cannot have one fails.
// Under -short, a test that asks for one is skipped.
package virtual

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
)

// Xvfb gives the test an X display of its own, which has no vsync. Off Linux it leaves the test the real desktop.
func Xvfb(t testing.TB) {
	t.Helper()
	SkipIfShort(t)
	if runtime.GOOS == "linux" {
		XvfbWith(t, "-noreset")
	}
}

// XvfbWith starts an X server with further flags, and returns it.
func XvfbWith(t testing.TB, flags ...string) *os.Process {
	t.Helper()
	SkipIfShort(t)
	server := exec.Command("Xvfb", append([]string{"-displayfd", "1", "-screen", "0", "1400x900x24"}, flags...)...)
	t.Setenv("DISPLAY", ":"+firstLine(t, server, func() error { return server.Process.Signal(syscall.SIGTERM) }))
	return server.Process
}

// Sway gives the test Wayland monitors of the given rates, such as "60,144", whose swaps really wait.
func Sway(t testing.TB, rates string) {
	t.Helper()
	SkipIfShort(t)
	_, file, _, _ := runtime.Caller(0)
	script := filepath.Join(filepath.Dir(file), "..", "..", "tools", "with-monitors")
	server := exec.Command(script, rates, "sh", "-c", `echo "$XDG_RUNTIME_DIR $WAYLAND_DISPLAY $SWAYSOCK"; cat`)
	stdin, err := server.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	for i, value := range strings.Fields(firstLine(t, server, stdin.Close)) {
		t.Setenv([]string{"XDG_RUNTIME_DIR", "WAYLAND_DISPLAY", "SWAYSOCK"}[i], value)
	}
}

// SkipIfShort skips a test under -short. Only a test that starts a display by itself needs to call it.
func SkipIfShort(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("-short leaves out the tests that need a display")
	}
}

func firstLine(t testing.TB, server *exec.Cmd, stop func() error) string {
	t.Helper()
	var stderr strings.Builder
	server.Stderr = &stderr
	out, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatalf("no virtual display (make test installs one): %v", err)
	}
	t.Cleanup(func() { _, _ = stop(), server.Wait() })
	line, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		_ = server.Wait()
		t.Fatalf("no virtual display: %s", &stderr)
	}
	return strings.TrimSpace(line)
}
