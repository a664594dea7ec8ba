// Package pace is the frame pacer. It decides when a frame starts, which vblank it is drawn for, and
// when it is swapped. It takes times as arguments, and never reads a clock or waits.
//
// A vblank is the instant at which a display can begin to show a new frame, and a frame's presentation
// time is when it does. Aiming is drawing a frame for its predicted presentation time, the target, so
// that the game moves on by just the time that passes on the screen. A fast frame goes like this:
//
//	        start        ready          due        target
//	--sleep---|=== cost ===|-- margin ---|--- lead ---|--
//
// The loop sleeps until start, so that input is fresh. The cost is the CPU and GPU time that the frame
// takes. The frame is due at the compositor's deadline, which is some lead before the target vblank, and the
// margin allows for a frame that costs more than predicted: an overrun. A slow frame, whose target is
// several vblanks away, may be ready in time for an earlier one. Its swap is then held until that is out of reach:
//
//	start        ready     swapAfter                  due        target
//	  |=== cost ===|- hold -|---- almost a period -----|--- lead ---|--
//
// A swap queue is the finished frames that a driver keeps waiting for their vblanks. After each swap the
// loop waits on a fence, until the GPU has finished every frame but the latest.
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
