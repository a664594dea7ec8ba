//go:build linux && !wayland

// The one request and the one event of X11's Present extension that are needed, so that a game needs
// no library for it. Nothing else is ever sent: NotifyMSC has crashed the X server on NVIDIA's driver.

#include "x11.h"

#include <poll.h>
#include <stdlib.h>
#include <sys/uio.h>
#include <time.h>
#include <xcb/xcbext.h>

enum { REQUEST_SELECT_INPUT = 3, MASK_COMPLETE_NOTIFY = 2 };
enum { EVENT_COMPLETE_NOTIFY = 1, KIND_PIXMAP = 0, MODE_SKIP = 2 };

static xcb_extension_t present_extension = {"Present"};

// The event as xcb hands it over, with full_sequence put in after its first 32 bytes.
struct __attribute__((packed)) complete_notify {
    uint8_t response_type, extension;
    uint16_t sequence;
    uint32_t length;
    uint16_t event_type;
    uint8_t kind, mode;
    uint32_t event_id, window, serial;
    uint64_t microseconds;
    uint32_t full_sequence;
    uint64_t vblank;
};

static int select_input(xcb_connection_t *connection, uint32_t window) {
    const xcb_query_extension_reply_t *extension = xcb_get_extension_data(connection, &present_extension);
    if (!extension || !extension->present) {
        return 0;
    }
    // xcb fills in the first word, and needs two spare parts before the request's own.
    uint32_t words[] = {0, xcb_generate_id(connection), window, MASK_COMPLETE_NOTIFY};
    struct iovec parts[3] = {[2] = {words, sizeof words}};
    xcb_protocol_request_t request = {.count = 1, .ext = &present_extension, .opcode = REQUEST_SELECT_INPUT, .isvoid = 1};
    xcb_void_cookie_t cookie = {xcb_send_request(connection, XCB_REQUEST_CHECKED, &parts[2], &request)};
    xcb_generic_error_t *error = xcb_request_check(connection, cookie);
    int selected = !error && !xcb_connection_has_error(connection);
    free(error);
    return selected;
}

xcb_connection_t *present_listen(uint32_t window) {
    xcb_connection_t *connection = xcb_connect(NULL, NULL);
    if (xcb_connection_has_error(connection) || !select_input(connection, window)) {
        xcb_disconnect(connection);
        return NULL;
    }
    return connection;
}

void present_await(xcb_connection_t *connection, int milliseconds) {
    struct pollfd readable = {xcb_get_file_descriptor(connection), POLLIN, 0};
    poll(&readable, 1, milliseconds);
}

struct completion present_next(xcb_connection_t *connection) {
    struct completion next = {0};
    while (!next.found) {
        struct complete_notify *event = (void *)xcb_poll_for_event(connection);
        if (!event) {
            break;
        }
        if (event->response_type == XCB_GE_GENERIC && event->event_type == EVENT_COMPLETE_NOTIFY && event->kind == KIND_PIXMAP) {
            struct timespec now;
            clock_gettime(CLOCK_MONOTONIC, &now);
            next = (struct completion){
                .found = true,
                .skipped = event->mode == MODE_SKIP,
                .serial = event->serial,
                .at = (int64_t)(event->microseconds * 1000),
                .arrived = (int64_t)now.tv_sec * 1000000000 + now.tv_nsec,
                .vblank = event->vblank,
            };
        }
        free(event);
    }
    return next;
}
