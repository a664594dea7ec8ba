// Package probe is what tools/launcher and a Wayland build agree on.
package probe

// Variable names the environment variable that makes a Wayland build try the desktop, and exit before its main
// function. It exits with 0 if it could open a window, and otherwise prints the reason.
const Variable = "EVENSTEP_PROBE_WAYLAND"
