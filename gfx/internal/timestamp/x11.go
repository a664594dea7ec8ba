//go:build linux && !wayland

package timestamp

// #cgo LDFLAGS: -lX11
import "C"

import (
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"
)

func display() unsafe.Pointer { return unsafe.Pointer(glfw.GetX11Display()) }
