//go:build wayland

package gfx

// wayland is true where a window can neither know nor choose its position.
const wayland = true
