// Package menubar hides macOS's menu bar and Dock, which float above any window without a border.
package menubar
