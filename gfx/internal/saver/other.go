//go:build !linux || wayland

package saver

// Settings is empty here: what GLFW asks of these desktops ends with the process.
type Settings struct{}

// Read does nothing here.
func Read() Settings { return Settings{} }

// Restore does nothing here.
func (Settings) Restore() {}

// ResetIdleTimer does nothing here.
func ResetIdleTimer() {}
