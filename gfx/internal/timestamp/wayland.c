//go:build linux && wayland

// A compositor sends each event to all of a client's keyboards or pointers. These second
// ones are on a queue of their own, so reading them never runs GLFW's callbacks.

#include <linux/input-event-codes.h>
#include <string.h>
#include <unistd.h>
#include <wayland-client.h>

#include "listener.h"

// The events that are read, by their place in the protocol.
enum { KEYBOARD_KEYMAP = 0, KEYBOARD_KEY = 3, POINTER_BUTTON = 3 };

// Only one window is open at a time.
static struct listener {
    struct wl_display *display;
    struct wl_event_queue *queue;
    struct wl_seat *seat;
    struct wl_keyboard *keyboard;
    struct wl_pointer *pointer;
    struct note *notes; // set during a read
    int count;
} listener;

// A key and a button have the same arguments: serial, time, code and state.
static void add_note(bool mouse, const union wl_argument *arguments) {
    int code = mouse ? arguments[2].u - BTN_LEFT : arguments[2].u;
    if (listener.notes && listener.count < MAX_NOTES) {
        listener.notes[listener.count++] = (struct note){mouse, arguments[3].u != 0, code, arguments[1].u};
    }
}

static int on_keyboard(const void *data, void *keyboard, uint32_t event, const struct wl_message *message, union wl_argument *arguments) {
    if (event == KEYBOARD_KEYMAP) {
        close(arguments[1].h);
    } else if (event == KEYBOARD_KEY) {
        add_note(false, arguments);
    }
    return 0;
}

static int on_pointer(const void *data, void *pointer, uint32_t event, const struct wl_message *message, union wl_argument *arguments) {
    if (event == POINTER_BUTTON) {
        add_note(true, arguments);
    }
    return 0;
}

// An object from before its release request existed can only be forgotten.
static void release(void *object, uint32_t request, uint32_t since_version) {
    if (wl_proxy_get_version(object) >= since_version) {
        wl_proxy_marshal(object, request);
    }
    wl_proxy_destroy(object);
}

// Asking for a device that the seat lacks is a fatal protocol error.
static void on_capabilities(void *data, struct wl_seat *seat, uint32_t capabilities) {
    bool has_keyboard = capabilities & WL_SEAT_CAPABILITY_KEYBOARD, has_pointer = capabilities & WL_SEAT_CAPABILITY_POINTER;
    if (has_keyboard && !listener.keyboard) {
        listener.keyboard = wl_seat_get_keyboard(seat);
        wl_proxy_add_dispatcher((struct wl_proxy *)listener.keyboard, on_keyboard, NULL, NULL);
    } else if (!has_keyboard && listener.keyboard) {
        release(listener.keyboard, WL_KEYBOARD_RELEASE, WL_KEYBOARD_RELEASE_SINCE_VERSION);
        listener.keyboard = NULL;
    }
    if (has_pointer && !listener.pointer) {
        listener.pointer = wl_seat_get_pointer(seat);
        wl_proxy_add_dispatcher((struct wl_proxy *)listener.pointer, on_pointer, NULL, NULL);
    } else if (!has_pointer && listener.pointer) {
        release(listener.pointer, WL_POINTER_RELEASE, WL_POINTER_RELEASE_SINCE_VERSION);
        listener.pointer = NULL;
    }
}

static void on_seat_name(void *data, struct wl_seat *seat, const char *name) {}

static const struct wl_seat_listener seat_listener = {on_capabilities, on_seat_name};

// GLFW uses the first seat.
static void on_global(void *data, struct wl_registry *registry, uint32_t name, const char *interface, uint32_t version) {
    const uint32_t highest = WL_SEAT_RELEASE_SINCE_VERSION;
    if (!listener.seat && strcmp(interface, wl_seat_interface.name) == 0) {
        listener.seat = wl_registry_bind(registry, name, &wl_seat_interface, version < highest ? version : highest);
        wl_seat_add_listener(listener.seat, &seat_listener, NULL);
    }
}

static void on_global_remove(void *data, struct wl_registry *registry, uint32_t name) {}

static const struct wl_registry_listener registry_listener = {on_global, on_global_remove};

void listener_open(void *display) {
    listener = (struct listener){.display = display, .queue = wl_display_create_queue(display)};
    struct wl_display *wrapper = wl_proxy_create_wrapper(display);
    wl_proxy_set_queue((struct wl_proxy *)wrapper, listener.queue);
    struct wl_registry *registry = wl_display_get_registry(wrapper);
    wl_proxy_wrapper_destroy(wrapper);
    wl_registry_add_listener(registry, &registry_listener, NULL);
    wl_display_roundtrip_queue(display, listener.queue); // The seat is announced,
    wl_display_roundtrip_queue(display, listener.queue); // and then its devices.
    wl_registry_destroy(registry);
}

// GLFW has read the socket, which fills this queue too.
int listener_read(struct note *into) {
    listener.notes = into;
    listener.count = 0;
    wl_display_dispatch_queue_pending(listener.display, listener.queue);
    listener.notes = NULL;
    return listener.count;
}

void listener_close(void) {
    if (listener.seat) {
        on_capabilities(NULL, listener.seat, 0);
        release(listener.seat, WL_SEAT_RELEASE, WL_SEAT_RELEASE_SINCE_VERSION);
    }
    wl_event_queue_destroy(listener.queue);
}
