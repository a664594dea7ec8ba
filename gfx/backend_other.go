//go:build !wayland

package gfx

const wayland = false
