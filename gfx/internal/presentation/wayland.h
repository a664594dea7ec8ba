#include <stdint.h>

#define QUESTION_SLOTS 256

enum answer { ANSWER_NONE, ANSWER_SHOWN, ANSWER_DISCARDED };

// A question is one request for feedback, and then its answer. Times are nanoseconds.
struct question {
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
    struct question questions[QUESTION_SLOTS];
};

// Returns NULL if the compositor does not offer the protocol.
struct presentation *presentation_open(void *display, void *surface);
// Asks about the surface's next commit.
void presentation_ask(struct presentation *p, int slot);
void presentation_forget(struct presentation *p, int slot);
// Takes in the answers that have arrived, and never waits.
void presentation_read(struct presentation *p);
void presentation_close(struct presentation *p);
