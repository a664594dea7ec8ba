#include <stdbool.h>
#include <stdint.h>
#include <xcb/xcb.h>

// A completion is a PresentCompleteNotify event. Times are nanoseconds on CLOCK_MONOTONIC.
struct completion {
    bool found, skipped;
    uint32_t serial;
    int64_t at, arrived;
    uint64_t vblank;
};

// Returns a connection of its own that receives a window's completions, or NULL if the server lacks Present.
xcb_connection_t *present_listen(uint32_t window);
// Waits until there is something to read, once present_next has found nothing.
void present_await(xcb_connection_t *connection, int milliseconds);
// Never waits.
struct completion present_next(xcb_connection_t *connection);
