//go:build linux && wayland

// GLFW 3.3 neither sets an app id nor hands out its xdg_toplevel, which may even be libdecor's. But each of them
// adds a listener to the toplevel before the window is first shown. So the program defines that function of
// libwayland's itself, which the dynamic linker prefers, sets the id there, and passes every call on.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <wayland-client-core.h>

enum { XDG_TOPLEVEL_SET_APP_ID = 3 };

// Only the thread that creates the window has an id.
static __thread char *pending_id;

// Takes over id, which is from malloc.
void appid_hint(char *id) {
    free(pending_id);
    pending_id = id;
}

int wl_proxy_add_listener(struct wl_proxy *proxy, void (**listener)(void), void *data) {
    if (pending_id && *pending_id && strcmp(wl_proxy_get_class(proxy), "xdg_toplevel") == 0) {
        wl_proxy_marshal(proxy, XDG_TOPLEVEL_SET_APP_ID, pending_id);
        appid_hint(NULL);
    }
    static __thread int (*add_listener)(struct wl_proxy *, void (**)(void), void *);
    if (!add_listener) {
        add_listener = dlsym(RTLD_NEXT, "wl_proxy_add_listener");
    }
    return add_listener(proxy, listener, data);
}
