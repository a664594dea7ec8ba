//go:build !linux || !wayland

package appid

import "github.com/go-gl/glfw/v3.3/glfw"

// Hint gives an id to the next window that is created, or with "" leaves it none. On X11 that is its WM_CLASS.
func Hint(id string) {
	glfw.WindowHintString(glfw.X11ClassName, id)
	glfw.WindowHintString(glfw.X11InstanceName, id)
}
