// Package refresh knows when the display's vblanks come.
//
// [Presentations] follows the presentation times that a desktop reports, and tells fixed from
// variable refresh (VRR). Where there are none, [Grid] fits the vblanks to the times at which
// swaps return. Both take times as arguments, and neither reads a clock or waits.
package refresh
