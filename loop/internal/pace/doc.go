// Package pace decides when a frame starts, which refresh it is for, and when it is
// handed to the display. It takes times as arguments, and never reads a clock or waits.
//
//	      Start      Begin         Submit       hand over    deadline   shown
//	--------|----------|==== cost ====|--- hold ---|-------------|--------|--
//	  sleep                           |------- margin -----------|
//
// pacer.go is the order of a frame, and regime.go says what paces it. schedule.go picks
// the refresh, from what cost.go, margin.go and deadline.go have learned; cadence.go
// does so where there are no show times. flight.go and outcome.go follow each frame until
// it is shown. vsync.go and probe.go find out whether swaps wait at all.
package pace
