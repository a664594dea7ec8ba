//go:build linux && !wayland

// Xlib decodes each event of GLFW's connection with a function that can be replaced.
// That function has no argument for state of ours, but only one window is open at a time.

#include <X11/Xlib.h>
#include <X11/Xproto.h>
#include <string.h>

#include "listener.h"

typedef Bool (*decoder)(Display *, XEvent *, xEvent *);
extern decoder XESetWireToEvent(Display *, int, decoder);

static Display *display;
static decoder replaced[ButtonRelease + 1];
static struct note notes[MAX_NOTES];
static int count;

// Returns GLFW's number for a button, or -1 for the four that X11 uses for the wheel.
static int glfw_button(int button) {
    enum { FIRST_EXTRA = 8, GLFW_FIRST_EXTRA = 3 };
    switch (button) {
    case Button1: return 0;
    case Button3: return 1;
    case Button2: return 2;
    default: return button < FIRST_EXTRA ? -1 : button - FIRST_EXTRA + GLFW_FIRST_EXTRA;
    }
}

static Bool decode(Display *from, XEvent *event, xEvent *wire) {
    enum { SENT_BY_A_CLIENT = 0x80 };
    int type = wire->u.u.type & ~SENT_BY_A_CLIENT;
    bool mouse = type == ButtonPress || type == ButtonRelease;
    int code = mouse ? glfw_button(wire->u.u.detail) : wire->u.u.detail;
    if (code >= 0 && count < MAX_NOTES) {
        notes[count++] = (struct note){mouse, type == KeyPress || type == ButtonPress, code, wire->u.keyButtonPointer.time};
    }
    return replaced[type](from, event, wire);
}

void listener_open(void *opened) {
    display = opened;
    count = 0;
    for (int type = KeyPress; type <= ButtonRelease; type++) {
        replaced[type] = XESetWireToEvent(display, type, decode);
    }
}

int listener_read(struct note *into) {
    XLockDisplay(display); // A driver's thread can read the connection too.
    int read = count;
    memcpy(into, notes, read * sizeof *notes);
    count = 0;
    XUnlockDisplay(display);
    return read;
}

void listener_close(void) {
    for (int type = KeyPress; type <= ButtonRelease; type++) {
        XESetWireToEvent(display, type, replaced[type]);
    }
}
