//go:build !linux

package presentation

import "github.com/go-gl/glfw/v3.3/glfw"

// Open returns a feed that gives no feedback.
func Open(*glfw.Window, string) Feed { return noFeedback{} }
