// Package pace decides when a frame starts, which vblank it is drawn for, and when it is
// swapped. It takes times as arguments, and never reads a clock or waits.
//
//	      start            submit       release      deadline    target
//	--------|===== cost ======|--- hold ---|-------------|---------|--
//	  sleep                   |-------- margin ----------|
//
// pacer.go is the order of a frame. selector.go picks one of three strategies, each of
// which can be read alone: presentation.go, swap.go and timer.go.
package pace
