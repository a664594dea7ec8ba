//go:build linux && wayland

// The client's side of Wayland's wp_presentation. The answers arrive on a
// queue of their own, so reading them never runs GLFW's callbacks.

#include "wayland.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <wayland-client.h>

// The protocol, as wayland-scanner would describe it.

// Version 2 has the same messages. It lets a compositor give the mode's period under variable
// refresh, where GNOME tells version 1 a period of 0 even for a window on a fixed grid.
enum { HIGHEST_VERSION = 2 };
enum { REQUEST_DESTROY, REQUEST_FEEDBACK };

static const struct wl_interface *no_objects[7];
static const struct wl_interface *output_argument[] = {&wl_output_interface};
static const struct wl_message feedback_events[] = {
    {"sync_output", "o", output_argument},
    {"presented", "uuuuuuu", no_objects},
    {"discarded", "", no_objects},
};
static const struct wl_interface feedback_interface = {"wp_presentation_feedback", HIGHEST_VERSION, 0, NULL, 3, feedback_events};

static const struct wl_interface *feedback_arguments[] = {&wl_surface_interface, &feedback_interface};
static const struct wl_message presentation_requests[] = {
    {"destroy", "", no_objects},
    {"feedback", "on", feedback_arguments},
};
static const struct wl_message presentation_events[] = {{"clock_id", "u", no_objects}};
static const struct wl_interface presentation_interface = {"wp_presentation", HIGHEST_VERSION, 2, presentation_requests, 1, presentation_events};

static int64_t read_clock(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static void on_sync_output(void *data, struct wl_proxy *feedback, struct wl_output *output) {}

static void on_presented(void *data, struct wl_proxy *feedback, uint32_t seconds_high, uint32_t seconds_low,
                         uint32_t nanoseconds, uint32_t refresh, uint32_t count_high, uint32_t count_low, uint32_t flags) {
    struct request *request = data;
    request->answer = ANSWER_PRESENTED;
    request->at = (int64_t)(((uint64_t)seconds_high << 32 | seconds_low) * 1000000000 + nanoseconds);
    request->period = refresh;
    request->vblank = (uint64_t)count_high << 32 | count_low;
    clockid_t clock = request->owner->clock;
    if (clock != CLOCK_MONOTONIC) {
        request->at += read_clock(CLOCK_MONOTONIC) - read_clock(clock);
    }
}

static void on_discarded(void *data, struct wl_proxy *feedback) {
    struct request *request = data;
    request->answer = ANSWER_DISCARDED;
}

static void on_clock_id(void *data, struct wl_proxy *proxy, uint32_t clock) {
    struct presentation *p = data;
    p->clock = clock;
}

typedef void (*listener)(void);
static listener feedback_listener[] = {(listener)on_sync_output, (listener)on_presented, (listener)on_discarded};
static listener presentation_listener[] = {(listener)on_clock_id};

static void on_global(void *data, struct wl_registry *registry, uint32_t name, const char *interface, uint32_t version) {
    struct presentation *p = data;
    if (!p->proxy && strcmp(interface, presentation_interface.name) == 0) {
        p->proxy = wl_registry_bind(registry, name, &presentation_interface, version < HIGHEST_VERSION ? version : HIGHEST_VERSION);
        wl_proxy_add_listener(p->proxy, presentation_listener, p);
    }
}

static void on_global_remove(void *data, struct wl_registry *registry, uint32_t name) {}

static const struct wl_registry_listener registry_listener = {on_global, on_global_remove};

struct presentation *presentation_open(void *display, void *surface) {
    struct presentation *p = calloc(1, sizeof *p);
    if (!p) {
        return NULL;
    }
    p->display = display;
    p->surface = surface;
    p->clock = CLOCK_MONOTONIC;
    p->queue = wl_display_create_queue(display);

    struct wl_display *wrapper = wl_proxy_create_wrapper(display);
    wl_proxy_set_queue((struct wl_proxy *)wrapper, p->queue);
    struct wl_registry *registry = wl_display_get_registry(wrapper);
    wl_proxy_wrapper_destroy(wrapper);
    wl_registry_add_listener(registry, &registry_listener, p);
    wl_display_roundtrip_queue(display, p->queue);
    wl_registry_destroy(registry);

    if (!p->proxy) {
        presentation_close(p);
        return NULL;
    }
    return p;
}

void presentation_request(struct presentation *p, int slot) {
    struct request *request = &p->requests[slot];
    presentation_forget(p, slot);
    request->owner = p;
    request->proxy = wl_proxy_marshal_constructor(p->proxy, REQUEST_FEEDBACK, &feedback_interface, p->surface, NULL);
    if (request->proxy) {
        wl_proxy_add_listener(request->proxy, feedback_listener, request);
    }
}

void presentation_forget(struct presentation *p, int slot) {
    struct request *request = &p->requests[slot];
    if (request->proxy) {
        wl_proxy_destroy(request->proxy);
    }
    *request = (struct request){0};
}

void presentation_read(struct presentation *p) {
    while (wl_display_prepare_read_queue(p->display, p->queue) != 0) {
        if (wl_display_dispatch_queue_pending(p->display, p->queue) < 0) {
            return;
        }
    }
    struct pollfd socket = {wl_display_get_fd(p->display), POLLIN, 0};
    if (poll(&socket, 1, 0) > 0) {
        wl_display_read_events(p->display);
    } else {
        wl_display_cancel_read(p->display);
    }
    wl_display_dispatch_queue_pending(p->display, p->queue);
}

void presentation_close(struct presentation *p) {
    for (int slot = 0; slot < REQUEST_SLOTS; slot++) {
        presentation_forget(p, slot);
    }
    if (p->proxy) {
        wl_proxy_marshal(p->proxy, REQUEST_DESTROY);
        wl_proxy_destroy(p->proxy);
    }
    wl_event_queue_destroy(p->queue);
    free(p);
}
