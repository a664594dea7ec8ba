//go:build wayland

package gfx

import (
	"fmt"
	"os"

	"github.com/evenstep/evenstep/internal/probe"
)

// The launcher asks in a process of its own, as GLFW crashes on some desktops, such as one with no seat.
func init() {
	if os.Getenv(probe.Variable) == "" {
		return
	}
	err := connect()
	if err == nil {
		_, err = createWindow(Options{Width: 1, Height: 1}, nil, creation{})
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}
