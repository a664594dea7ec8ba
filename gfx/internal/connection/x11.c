//go:build linux && !wayland

#define _GNU_SOURCE
#include <X11/Xlib.h>
#include <dlfcn.h>

#include "_cgo_export.h"

// Xlib calls its handler for a lost connection, and then ends the process.
static XIOErrorHandler xlib_handler;

static int on_loss(Display *display) {
    evenstepDisplayLost();
    return xlib_handler(display);
}

static int ignore_loss(Display *display) { return 0; }
static void carry_on(Display *display, void *data) {}

void x11_listen_for_loss(void) {
    XIOErrorHandler previous = XSetIOErrorHandler(on_loss);
    if (!xlib_handler) {
        xlib_handler = previous;
    }
}

// Lets a connection be closed whose server has gone. Before 1.7, Xlib has no way to.
void x11_survive_loss(void *display) {
    void (*set_exit_handler)(Display *, void (*)(Display *, void *), void *) = dlsym(RTLD_DEFAULT, "XSetIOErrorExitHandler");
    if (set_exit_handler) {
        XSetIOErrorHandler(ignore_loss);
        set_exit_handler(display, carry_on, NULL);
    }
}

int x11_socket(void *display) { return ConnectionNumber((Display *)display); }
void x11_round_trip(void *display) { XSync(display, False); }
