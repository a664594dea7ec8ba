// Package modal keeps a game running while Windows holds its thread. Dragging a title
// bar, or opening the window's menu, runs a message loop of Windows' own inside one poll.
package modal
