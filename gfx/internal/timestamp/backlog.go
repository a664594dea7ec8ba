package timestamp

import "slices"

// record is an event as the desktop sent it.
type record struct {
	Event
	milliseconds uint32
}

// backlog pairs the desktop's events with GLFW's callbacks. Both come in the same order, but either can have
// more: GLFW leaves out a click on the title bar, and makes up releases when the focus is lost.
type backlog struct {
	records []record
	overdue int // how many of them were already there at the end of the previous poll
}

// take returns an event's timestamp, and drops the earlier records, which GLFW has passed over.
func (b *backlog) take(e Event) (milliseconds uint32, ok bool) {
	i := slices.IndexFunc(b.records, func(r record) bool { return r.Event == e })
	if i < 0 {
		return 0, false
	}
	milliseconds = b.records[i].milliseconds
	b.drop(i + 1)
	return milliseconds, true
}

// endPoll drops the records that a whole poll has not asked for. Newer ones may have
// arrived as this poll ended, and be reported by the next.
func (b *backlog) endPoll() {
	b.drop(b.overdue)
	b.overdue = len(b.records)
}

func (b *backlog) drop(count int) {
	b.records = slices.Delete(b.records, 0, count)
	b.overdue = max(b.overdue-count, 0)
}
