#include <stdint.h>

#define REQUEST_SLOTS 256

enum answer { ANSWER_NONE, ANSWER_PRESENTED, ANSWER_DISCARDED };

// A request for one frame's feedback, and then its result. Times are nanoseconds.
struct request {
    struct presentation *owner;
    struct wl_proxy *proxy;
    enum answer answer;
    int64_t at; // on CLOCK_MONOTONIC, whichever clock the compositor uses
    int64_t period;
    uint64_t vblank;
};

struct presentation {
    struct wl_display *display;
    struct wl_surface *surface;
    struct wl_event_queue *queue;
    struct wl_proxy *proxy;
    int clock;
    struct request requests[REQUEST_SLOTS];
};

// Returns NULL if the compositor does not offer the protocol.
struct presentation *presentation_open(void *display, void *surface);
// Requests feedback on the surface's next commit.
void presentation_request(struct presentation *p, int slot);
void presentation_forget(struct presentation *p, int slot);
// Reads the feedback that has arrived, and never waits.
void presentation_read(struct presentation *p);
void presentation_close(struct presentation *p);
