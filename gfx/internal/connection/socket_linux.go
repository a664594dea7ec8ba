package connection

/*
#define _GNU_SOURCE
#include <poll.h>

static int hung_up(int socket) {
	struct pollfd watch = {socket, POLLRDHUP, 0};
	return poll(&watch, 1, 0) > 0;
}
*/
import "C"

func hungUp() bool { return C.hung_up(C.int(socket())) != 0 }
