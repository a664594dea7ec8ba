// Package saver keeps X11's screen saver away from a fullscreen window without changing its settings.
//
// GLFW turns it off for the whole desktop, and only a clean exit turns it on again. Putting the
// settings back at once, and poking the saver instead, leaves nothing to undo however the process ends.
package saver
