package input

// Event is one change of input: of an axis if Axis is set, and otherwise of a button.
// [Type] and [Repeat] have axes of their own.
type Event struct {
	Button Button
	Down   bool
	Axis   Axis
	Value  float64
}

// Press returns the event of a button going down.
func Press(b Button) Event { return Event{Button: b, Down: true} }

// Release returns the event of a button coming up.
func Release(b Button) Event { return Event{Button: b} }

// Move returns the event of an axis taking a value.
func Move(a Axis, value float64) Event { return Event{Axis: a, Value: value} }

// Type returns the event of a character being typed.
func Type(character rune) Event { return Move(typing, float64(character)) }

// Repeat returns the event of a held key repeating.
func Repeat(b Button) Event { return Move(repeating, float64(b)) }

// Stands reports whether an event sets persistent state, which outlasts its step or frame: a button is then held, or an axis has a position.
func (e Event) Stands() bool {
	if e.Axis == 0 {
		return e.Down
	}
	return !e.Axis.relative() && e.Axis != typing && e.Axis != repeating
}

// Merge returns one event that does the work of e and a later one, if there is such an event.
func (e Event) Merge(later Event) (merged Event, ok bool) {
	if e.Axis.relative() {
		later.Value += e.Value
	}
	return later, e.Axis != 0 && e.Axis == later.Axis && (e.Stands() || e.Axis.relative())
}

// Types reports whether the event is text input: a typed character, as [Type] makes.
func (e Event) Types() bool { return e.Axis == typing }
