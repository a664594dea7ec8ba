//go:build !linux

package connection

import "github.com/go-gl/glfw/v3.3/glfw"

// Windows and macOS have one desktop, which outlives the process.

func address() string { return "" }
func hungUp() bool    { return false }
func roundTrip()      {}
func listenForLoss()  {}
func abandon()        { glfw.Terminate() }

// OnLoss does nothing here.
func OnLoss(func()) {}
