//go:build !(linux && wayland)

package presentation

import "github.com/go-gl/glfw/v3.3/glfw"

// Open returns a feed that never asks.
func Open(*glfw.Window) Feed { return Feed{} }
