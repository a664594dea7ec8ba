package savefile

import "github.com/evenstep/evenstep/entities/internal/geom"

// touch is a contact and its cached impulse, which version 1 kept as one.
type touch struct {
	Pair
	Point, Normal   geom.Vec
	Force, Friction float64
}

func (f *File) decodeVersion1(data []byte) error {
	var awake, dormant []touch
	err := f.decode(data, append(f.bodies(), listOf[touch]{&awake}, listOf[touch]{&dormant}))
	f.Contacts, f.Impulses = split(awake)
	f.DormantContacts, f.DormantImpulses = split(dormant)
	return err
}

func split(touches []touch) (contacts []Contact, impulses []Impulse) {
	for _, t := range touches {
		contacts = append(contacts, Contact{Pair: t.Pair, Point: t.Point, Normal: t.Normal})
		impulses = append(impulses, Impulse{t.Pair, t.Force, t.Friction})
	}
	return contacts, impulses
}
