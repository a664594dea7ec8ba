// A test rig that makes a software renderer's swap go through the X server's Present extension, as a
// GPU's does. It is a model of Mesa's DRI3 path against a real X server. tools/presentswap/run loads it.
//
//   RIG_LOG      a file that gets a line for each present: vblank, microseconds, mode, and of its
//                picture the centre of mass across, that mass, and the colour of the bottom left pixel
//   RIG_WAIT     "draw" (the default) waits for a free buffer in the next glClear, as Mesa does; "swap" in the swap
//   RIG_BUFFERS  the number of back buffers, from 1 to 3; the default is 2
//
// These spoil the events that the program receives, and not the rig's own:
//
//   RIG_SERIAL_OFF    is added to each serial
//   RIG_TIME_OFF      is added to each time, in microseconds
//   RIG_SILENT_AFTER  the last serial that is delivered
//   RIG_VERSION       takes the place of GL_VERSION

#define _GNU_SOURCE
#include <GL/glx.h>
#include <dlfcn.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/shm.h>
#include <xcb/present.h>
#include <xcb/shm.h>

enum { MOST_BUFFERS = 4, HISTORY = 64, BYTES_PER_PIXEL = 4 };

struct buffer {
    xcb_pixmap_t pixmap;
    xcb_shm_seg_t segment;
    uint32_t *pixels;
    int width, height;
    bool busy;
};

struct picture {
    double x, mass;
    uint32_t corner;
};

// What the driver keeps for a window. There is one at a time.
static struct drawable {
    xcb_connection_t *connection; // NULL until its first swap
    xcb_window_t window;
    int width, height, depth;
    struct buffer buffers[MOST_BUFFERS];
    struct picture pictures[HISTORY]; // by serial
    uint32_t sent, completed;
    uint64_t vblank;
    bool flips, unsynced;
} drawable;

static long setting(const char *name, long otherwise) {
    const char *value = getenv(name);
    return value ? atol(value) : otherwise;
}

static void *real_dlsym(void *library, const char *name) {
    static void *(*real)(void *, const char *);
    if (!real) {
        real = dlvsym(RTLD_NEXT, "dlsym", "GLIBC_2.34");
    }
    if (!real) {
        fputs("presentswap needs glibc 2.34 or later\n", stderr);
        exit(1);
    }
    return real(library, name);
}

// REAL is the function of a library that one of the rig's stands in for.
#define REAL(library, name) ((__typeof__(name) *)real_dlsym(dlopen(library, RTLD_LAZY), #name))
#define REAL_GL(name) REAL("libGL.so.1", name)

static void log_present(const xcb_present_complete_notify_event_t *done) {
    static FILE *out;
    if (!out && getenv("RIG_LOG")) {
        out = fopen(getenv("RIG_LOG"), "w");
    }
    if (out) {
        struct picture p = drawable.pictures[done->serial % HISTORY];
        fprintf(out, "%" PRIu64 " %" PRIu64 " %d %.4f %.0f %" PRIu32 "\n", done->msc, done->ust, done->mode, p.x, p.mass, p.corner);
        fflush(out);
    }
}

static void handle(xcb_generic_event_t *event) {
    int type = event->response_type == XCB_GE_GENERIC ? ((xcb_ge_generic_event_t *)event)->event_type : -1;
    if (type == XCB_PRESENT_CONFIGURE_NOTIFY) {
        xcb_present_configure_notify_event_t *configured = (void *)event;
        drawable.width = configured->width;
        drawable.height = configured->height;
    } else if (type == XCB_PRESENT_IDLE_NOTIFY) {
        for (int i = 0; i < MOST_BUFFERS; i++) {
            drawable.buffers[i].busy &= drawable.buffers[i].pixmap != ((xcb_present_idle_notify_event_t *)event)->pixmap;
        }
    } else if (type == XCB_PRESENT_COMPLETE_NOTIFY) {
        xcb_present_complete_notify_event_t *done = (void *)event;
        drawable.completed = done->serial;
        drawable.vblank = done->msc;
        drawable.flips = done->mode == XCB_PRESENT_COMPLETE_MODE_FLIP;
        log_present(done);
    }
    free(event);
}

static void handle_pending(void) {
    for (xcb_generic_event_t *event; (event = xcb_poll_for_event(drawable.connection));) {
        handle(event);
    }
}

static struct buffer *await_free_buffer(void) {
    for (;;) {
        handle_pending();
        // A flip keeps one buffer on the screen, so it gets one more.
        for (int i = 0; i < setting("RIG_BUFFERS", 2) + drawable.flips && i < MOST_BUFFERS; i++) {
            if (!drawable.buffers[i].busy) {
                return &drawable.buffers[i];
            }
        }
        xcb_generic_event_t *event = xcb_wait_for_event(drawable.connection);
        if (!event) {
            exit(1);
        }
        handle(event);
    }
}

static void fit_to_window(struct buffer *b) {
    xcb_connection_t *c = drawable.connection;
    if (b->width == drawable.width && b->height == drawable.height) {
        return;
    }
    if (b->pixels) {
        xcb_free_pixmap(c, b->pixmap);
        xcb_shm_detach(c, b->segment);
        shmdt(b->pixels);
    }
    int id = shmget(IPC_PRIVATE, drawable.width * drawable.height * BYTES_PER_PIXEL, 0600);
    *b = (struct buffer){xcb_generate_id(c), xcb_generate_id(c), shmat(id, NULL, 0), drawable.width, drawable.height, false};
    free(xcb_request_check(c, xcb_shm_attach_checked(c, b->segment, id, 0)));
    shmctl(id, IPC_RMID, NULL);
    xcb_shm_create_pixmap(c, b->pixmap, drawable.window, b->width, b->height, drawable.depth, b->segment, 0);
}

static void read_frame(struct buffer *b) {
    uint32_t row[b->width];
    glReadPixels(0, 0, b->width, b->height, GL_BGRA, GL_UNSIGNED_BYTE, b->pixels);
    for (int y = 0; y < b->height / 2; y++) { // GL's rows run upwards.
        uint32_t *upper = b->pixels + y * b->width, *lower = b->pixels + (b->height - 1 - y) * b->width;
        memcpy(row, upper, sizeof row);
        memcpy(upper, lower, sizeof row);
        memcpy(lower, row, sizeof row);
    }
}

// A pixel weighs as much as its green differs from that of the first, which is the background.
static struct picture look_at(const struct buffer *b) {
    double mass = 0, moment = 0;
    uint32_t corner = b->pixels[0];
    for (int i = 0; i < b->width * b->height; i++) {
        if (b->pixels[i] != corner) {
            int weight = abs((int)(b->pixels[i] >> 8 & 255) - (int)(corner >> 8 & 255));
            mass += weight;
            moment += weight * (i % b->width);
        }
    }
    // Of all pixels, only GL's first is sure to be drawn in the frame in which the window grows.
    return (struct picture){mass ? moment / mass : 0, mass, b->pixels[(b->height - 1) * b->width] & 0xffffff};
}

static void connect_to_window(Display *display) {
    XSync(display, False);
    xcb_connection_t *c = drawable.connection = xcb_connect(NULL, NULL);
    xcb_present_select_input(c, xcb_generate_id(c), drawable.window,
                             XCB_PRESENT_EVENT_MASK_CONFIGURE_NOTIFY | XCB_PRESENT_EVENT_MASK_COMPLETE_NOTIFY | XCB_PRESENT_EVENT_MASK_IDLE_NOTIFY);
    xcb_get_geometry_reply_t *geometry = xcb_get_geometry_reply(c, xcb_get_geometry(c, drawable.window), NULL);
    drawable.width = geometry->width;
    drawable.height = geometry->height;
    drawable.depth = geometry->depth;
    free(geometry);
}

static void swap_buffers(Display *display, GLXDrawable unused) {
    if (!drawable.connection) {
        connect_to_window(display);
    }
    struct buffer *b = await_free_buffer();
    fit_to_window(b);
    read_frame(b);
    b->busy = true;
    drawable.sent++;
    drawable.pictures[drawable.sent % HISTORY] = look_at(b);

    uint32_t options = drawable.unsynced ? XCB_PRESENT_OPTION_ASYNC : 0;
    uint64_t target = drawable.vblank + (drawable.unsynced ? 0 : drawable.sent - drawable.completed);
    xcb_present_pixmap(drawable.connection, drawable.window, b->pixmap, drawable.sent, 0, 0, 0, 0, 0, 0, 0, options, target, 0, 0, 0, NULL);
    xcb_flush(drawable.connection);
    if (getenv("RIG_WAIT") && strcmp(getenv("RIG_WAIT"), "swap") == 0) {
        await_free_buffer();
    }
}

static void clear(GLbitfield mask) {
    if (drawable.connection) {
        await_free_buffer();
    }
    glClear(mask);
}

static GLXWindow create_window(Display *display, GLXFBConfig config, Window window, const int *attributes) {
    drawable = (struct drawable){.window = window};
    return REAL_GL(glXCreateWindow)(display, config, window, attributes);
}

static void destroy_window(Display *display, GLXWindow window) {
    if (drawable.connection) {
        handle_pending();
        xcb_disconnect(drawable.connection);
    }
    for (int i = 0; i < MOST_BUFFERS; i++) {
        shmdt(drawable.buffers[i].pixels);
    }
    drawable = (struct drawable){0};
    REAL_GL(glXDestroyWindow)(display, window);
}

static void swap_interval(Display *display, GLXDrawable unused, int interval) { drawable.unsynced = interval == 0; }

static const char *extensions(Display *display, int screen) {
    static char *list;
    if (!list && asprintf(&list, "%s GLX_EXT_swap_control", REAL_GL(glXQueryExtensionsString)(display, screen)) < 0) {
        exit(1);
    }
    return list;
}

static const GLubyte *get_string(GLenum name) {
    const char *version = getenv("RIG_VERSION");
    return name == GL_VERSION && version ? (const GLubyte *)version : glGetString(name);
}

static void *proc_address(const char *name) {
    if (strcmp(name, "glXSwapIntervalEXT") == 0) return swap_interval;
    if (strcmp(name, "glClear") == 0) return clear;
    if (strcmp(name, "glGetString") == 0) return get_string;
    return REAL_GL(glXGetProcAddress)((const GLubyte *)name);
}

// GLFW takes GLX from dlsym, so exporting functions of these names would not be enough.
void *dlsym(void *library, const char *name) {
    if (strcmp(name, "glXSwapBuffers") == 0) return swap_buffers;
    if (strcmp(name, "glXCreateWindow") == 0) return create_window;
    if (strcmp(name, "glXDestroyWindow") == 0) return destroy_window;
    if (strcmp(name, "glXQueryExtensionsString") == 0) return extensions;
    if (strcmp(name, "glXGetProcAddress") == 0 || strcmp(name, "glXGetProcAddressARB") == 0) return proc_address;
    return real_dlsym(library, name);
}

xcb_generic_event_t *xcb_poll_for_event(xcb_connection_t *connection) {
    static __typeof__(xcb_poll_for_event) *real;
    if (!real) {
        real = REAL("libxcb.so.1", xcb_poll_for_event);
    }
    for (;;) {
        xcb_generic_event_t *event = real(connection);
        xcb_present_complete_notify_event_t *done = (void *)event;
        if (!done || connection == drawable.connection || done->response_type != XCB_GE_GENERIC ||
            done->extension != xcb_get_extension_data(connection, &xcb_present_id)->major_opcode) {
            return event;
        }
        if (done->serial <= setting("RIG_SILENT_AFTER", INT32_MAX)) {
            done->serial += setting("RIG_SERIAL_OFF", 0);
            done->ust += setting("RIG_TIME_OFF", 0);
            return event;
        }
        free(event);
    }
}
