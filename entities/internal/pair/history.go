package pair

// History is the pairs of this step and of the one before. Those of sleeping bodies are
// set aside, where they cost a step nothing.
type History[T any] struct {
	Current, Previous Table[T]
	Dormant           []Entry[T]
}

// Saved is what lasts of a history between two steps.
type Saved[T any] struct{ Current, Dormant []Entry[T] }

// Begin starts a step: the current pairs become the previous ones.
func (h *History[T]) Begin() {
	h.Current, h.Previous = h.Previous, h.Current
	h.Current.Clear()
}

// Sleep moves the current pairs for which sleeps is true to the dormant ones.
func (h *History[T]) Sleep(sleeps func(*Entry[T]) bool) {
	awake := h.Current.Entries()[:0]
	for i := range h.Current.List {
		if entry := &h.Current.List[i]; sleeps(entry) {
			h.Dormant = append(h.Dormant, *entry)
		} else {
			awake = append(awake, *entry)
		}
	}
	h.Current.Fill(awake)
}

// Wake moves the dormant pairs for which sleeps is false to a table.
func (h *History[T]) Wake(to *Table[T], sleeps func(*Entry[T]) bool) {
	dormant := h.Dormant[:0]
	for i := range h.Dormant {
		if entry := &h.Dormant[i]; sleeps(entry) {
			dormant = append(dormant, *entry)
		} else {
			to.Set(entry)
		}
	}
	h.Dormant = dormant
}

// Save copies the history, reusing the memory of to.
func (h *History[T]) Save(to *Saved[T]) {
	to.Current, to.Dormant = append(to.Current[:0], h.Current.List...), append(to.Dormant[:0], h.Dormant...)
}

// Restore puts the history back as it was saved.
func (h *History[T]) Restore(from *Saved[T]) {
	h.Current.Fill(from.Current)
	h.Dormant = append(h.Dormant[:0], from.Dormant...)
}

// Renumber replaces each serial number.
func (h *History[T]) Renumber(replacement func(serial uint64) uint64) {
	for _, list := range [...][]Entry[T]{h.Current.List, h.Dormant} {
		for i := range list {
			list[i].A.Serial, list[i].B.Serial = replacement(list[i].A.Serial), replacement(list[i].B.Serial)
		}
	}
}
