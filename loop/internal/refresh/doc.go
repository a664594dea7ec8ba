// Package refresh predicts the display's vblanks: the instants at which it can begin to show a new frame.
//
// [Presentations] follows the presentation times that a desktop reports, and tells fixed from
// variable refresh (VRR). Where there are none, [Grid] fits the vblanks to the times at which
// swaps return. Both take times as arguments, and neither reads a clock or waits.
package refresh
