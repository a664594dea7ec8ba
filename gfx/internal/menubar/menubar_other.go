//go:build !darwin

package menubar

// SetHidden does nothing here.
func SetHidden(bool) {}
