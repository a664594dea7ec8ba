// Package refresh knows when the display refreshes.
//
// [Shows] follows the times at which the desktop says that frames were shown. Where there
// are none, [Smoother] fits a grid to the times at which swaps return. Both take times as
// arguments, and neither reads a clock or waits.
package refresh
