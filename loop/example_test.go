package loop_test

import (
	"context"
	"fmt"
	"time"

	"github.com/evenstep/evenstep/loop"
	"github.com/evenstep/evenstep/loop/input"
)

// A game runs on a simulated display with no window, no cgo and no waiting.
func Example() {
	display := &loop.Simulated{Refresh: 144}
	display.Send(500*time.Millisecond, input.Press(input.KeyD))

	x := 0.0
	l, err := loop.New(display, loop.Game{
		FixedUpdate: func(s loop.Step) { x += s.Input.Direction(input.KeyA, input.KeyD) },
	}, loop.Options{Duration: time.Second})
	if err == nil {
		err = l.Run(context.Background())
	}
	fmt.Println(x, err)
	// Output: 31 <nil>
}

func ExampleLoop_RequestFrame() {
	l, _ := loop.New(&loop.Simulated{Refresh: 50}, loop.Game{}, loop.Options{Duration: time.Second})
	var fade func(time.Duration)
	fade = func(now time.Duration) {
		fmt.Println(now)
		if now < 60*time.Millisecond {
			l.RequestFrame(fade)
		}
	}
	l.RequestFrame(fade)
	_ = l.Run(context.Background())
	// Output:
	// 20ms
	// 40ms
	// 60ms
}
