package virtual

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// Mutter gives the test GNOME's own compositor, with one virtual monitor of 60 Hz.
func Mutter(t testing.TB) {
	t.Helper()
	// The shell lets go of both the bus and mutter when its input closes.
	desktop(t, "dbus-run-session", "sh", "-c", `
		mutter --headless --wayland --no-x11 --wayland-display "$WAYLAND_DISPLAY" --virtual-monitor 640x360@60 &
		read -r _; kill $!; wait`)
}

// Weston gives the test Weston in an X server. With no X server it has no seat, and GLFW cannot start.
func Weston(t testing.TB) {
	t.Helper()
	Xvfb(t)
	desktop(t, "sh", "-c", `
		weston --no-config --backend=x11-backend.so --use-pixman --width=640 --height=360 --socket="$WAYLAND_DISPLAY" &
		read -r _; kill $!; wait`)
}

// SeatlessWeston gives the test a Wayland desktop on which GLFW crashes.
func SeatlessWeston(t testing.TB) {
	t.Helper()
	desktop(t, "sh", "-c", `
		weston --no-config --backend=headless-backend.so --socket="$WAYLAND_DISPLAY" &
		read -r _; kill $!; wait`)
}

// desktop starts a compositor, and waits for its socket.
func desktop(t testing.TB, name string, args ...string) {
	t.Helper()
	SkipIfShort(t)
	dir, err := os.MkdirTemp("", "desktop") //nolint:usetesting // The path of a socket must be short.
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("XDG_RUNTIME_DIR", dir)
	t.Setenv("WAYLAND_DISPLAY", "wayland-0")
	var said strings.Builder
	server := exec.Command(name, args...)
	server.Env, server.Stderr, server.WaitDelay = append(os.Environ(), "HOME="+dir), &said, time.Second
	stdin, err := server.StdinPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatalf("no virtual desktop (make test installs one): %v", err)
	}
	stop := func() { _, _, _ = stdin.Close(), server.Wait(), os.RemoveAll(dir) }
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(50 * time.Millisecond) {
		if _, err := os.Stat(filepath.Join(dir, "wayland-0")); err == nil {
			t.Cleanup(stop)
			return
		}
		if time.Now().After(deadline) {
			stop()
			t.Fatalf("no virtual desktop: %s", &said)
		}
	}
}
