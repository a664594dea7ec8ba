// Package e2e runs the built programs on real X11 and Wayland servers. Its waits are
// for events, and its bounds are loose: timing itself is tested on a fake clock.
package e2e
