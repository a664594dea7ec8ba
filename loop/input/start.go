package input

// Start is the initial tick and input state of a recording that begins in mid-run, as after a menu.
type Start struct {
	Tick int64            `json:"tick"` // the steps before its first
	Held []Button         `json:"held,omitempty"`
	Axes map[Axis]float64 `json:"axes,omitempty"`
}

// StartAfter returns the Start of a recording that begins after a tick. last is the input of that tick's step.
func StartAfter(tick int64, last State) *Start {
	start := &Start{Tick: tick, Axes: map[Axis]float64{}}
	last.Next()
	for b := range buttonCount {
		if last.Held(b) {
			start.Held = append(start.Held, b)
		}
	}
	for a, value := range last.axes {
		if value != 0 {
			start.Axes[Axis(a)] = value
		}
	}
	return start
}

// State returns the input before the first step.
func (s *Start) State() (state State) {
	for _, b := range s.Held {
		state.Apply(Press(b))
	}
	for a, value := range s.Axes {
		state.Apply(Move(a, value))
	}
	state.Next()
	return state
}
