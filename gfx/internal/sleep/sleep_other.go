//go:build !linux

package sleep

import "time"

// For sleeps for d. Go uses a high-resolution timer on Windows, where GLFW's waits have a grain of 15.6 ms.
func For(d time.Duration) { time.Sleep(d) }
