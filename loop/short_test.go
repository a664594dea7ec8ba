package loop

import "testing"

// cases returns how many of n seeded cases to try: all of them, or a sixth under -short.
func cases(n int) int {
	if testing.Short() {
		return max(n/6, 1)
	}
	return n
}
