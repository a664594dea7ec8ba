//go:build !windows

package modal

import "github.com/go-gl/glfw/v3.3/glfw"

// PollEvents is GLFW's. macOS holds it only for a resize, and sends refresh callbacks meanwhile.
func PollEvents(func()) { glfw.PollEvents() }
