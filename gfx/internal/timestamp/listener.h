// A listener notes the desktop's key and button events as they reach the process.
// x11.c and wayland.c each implement it.

#include <stdbool.h>
#include <stdint.h>

// Enough for a freeze of many seconds with a key repeating. Later events get no timestamp.
enum { MAX_NOTES = 1024 };

struct note {
    bool mouse, down;
    int code; // as GLFW's callbacks number it
    uint32_t milliseconds;
};

void listener_open(void *display);
// Moves the notes since the last call into an array of MAX_NOTES, and returns how many there were.
int listener_read(struct note *into);
void listener_close(void);
