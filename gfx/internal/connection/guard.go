package connection

/*
#include <stdio.h>

typedef void (*error_callback)(int code, const char *description);
extern error_callback glfwSetErrorCallback(error_callback);

static char first_error[1024];

static void keep_first(int code, const char *description) {
	if (!first_error[0]) {
		snprintf(first_error, sizeof first_error, "%s", description);
	}
}

static error_callback catch_errors(void) {
	first_error[0] = 0;
	return glfwSetErrorCallback(keep_first);
}

static const char *release_errors(error_callback previous) {
	glfwSetErrorCallback(previous);
	return first_error;
}
*/
import "C"

import (
	"cmp"
	"errors"
)

// Guard runs GLFW calls that may fail, and returns GLFW's first complaint if they say
// that they did. Left to itself, go-gl returns some errors, logs some, and panics on the rest.
func Guard(call func() (ok bool)) (err error) {
	previous, ok := C.catch_errors(), false
	defer func() {
		if reason := C.GoString(C.release_errors(previous)); !ok {
			err = errors.New(cmp.Or(reason, "the platform gave no reason"))
		}
	}()
	ok = call()
	return nil
}
