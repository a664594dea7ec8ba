package menubar

/*
#cgo LDFLAGS: -framework AppKit -lobjc

extern void *NSApp;
extern void *sel_registerName(const char *name);
extern void objc_msgSend(void);

static void set_presentation_options(unsigned long options) {
	void (*send)(void *, void *, unsigned long) = (void (*)(void *, void *, unsigned long))objc_msgSend;
	send(NSApp, sel_registerName("setPresentationOptions:"), options);
}
*/
import "C"

// These are NSApplicationPresentationHideDock and NSApplicationPresentationHideMenuBar.
const hideDock, hideMenuBar = 1 << 1, 1 << 3

// SetHidden hides or shows both, for as long as the app is in front.
func SetHidden(hidden bool) {
	if hidden {
		C.set_presentation_options(hideDock | hideMenuBar)
	} else {
		C.set_presentation_options(0)
	}
}
