//go:build linux && wayland

package appid

// #cgo LDFLAGS: -lwayland-client -ldl
// void appid_hint(char *id);
import "C"

// Hint gives an id to the next window that is created, or with "" leaves it none.
func Hint(id string) { C.appid_hint(C.CString(id)) }
