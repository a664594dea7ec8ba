package input_test

import (
	"fmt"

	"github.com/evenstep/evenstep/loop/input"
)

// A step can be given input by hand, as rollback networking must.
func ExampleState() {
	var state input.State
	state.Apply(input.Press(input.KeySpace))
	fmt.Println(state.Pressed(input.KeySpace), state.Held(input.KeySpace))
	state.Next()
	fmt.Println(state.Pressed(input.KeySpace), state.Held(input.KeySpace))
	// Output:
	// true true
	// false true
}
