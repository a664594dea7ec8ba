package opengl

import "testing"

func TestEachDriversLogNamesFileAndLine(t *testing.T) {
	for _, log := range []string{"0(12) : bad", "ERROR: 0:12: bad", "0:12(3): bad"} {
		if got := nameLines("f", log); got != "f:12: bad" {
			t.Errorf("%q became %q", log, got)
		}
	}
}
