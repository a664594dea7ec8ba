// Package pace is the frame pacer. It decides when a frame starts, which vblank it is drawn for, and
// when it is swapped. It takes times as arguments, and never reads a clock or waits.
//
// A vblank is the instant at which a display can begin to show a new frame, and a frame's presentation
// time is when it does. Aiming is drawing a frame for its predicted presentation time, the target, so
// that things are drawn where they will be when the player sees them. An aimed frame goes like this:
//
//	      start            submit      swapAfter     deadline    target
//	--------|===== cost ======|--- hold ---|-------------|---------|--
//	  sleep                   |-------- margin ----------|
//
// The loop sleeps until start, so that input is fresh. The cost is the CPU and GPU time that the frame
// takes. The compositor needs the frame by a deadline, some time before the target vblank, and the
// margin allows for a frame that costs more than predicted: an overrun. A frame that is ready so early
// that it would be presented before its target is held: its swap is delayed.
//
// A frame is in flight from when it is submitted until its fate is known. The cap is the game's
// frame-rate limit. Under VRR (variable refresh rate) there is no grid of vblanks, and the display
// presents each frame when it arrives.
//
// Start with pacer.go, which has the calls of a frame in order. selector.go picks one of three
// strategies, each of which can be read alone:
//
//   - presentation.go, where the desktop reports presentation times (presentation feedback);
//   - swap.go, where the only evidence of vblanks is when swaps return;
//   - timer.go, where vsync is off or does not work.
//
// A strategy returns a plan (plan.go), from predicted costs (costs.go) and the compositor's deadline
// (deadline.go). clock.go turns the plan into the frame's delta time, and vsync.go tests whether vsync works.
package pace
