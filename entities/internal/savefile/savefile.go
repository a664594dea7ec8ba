// Package savefile is the stored form of a world: its layout, checksum and limits.
// docs/formats.md describes it. A change to any of these structs is a new version.
package savefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"

	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/pair"
)

const (
	signature = "evenstep-world\n"
	version   = 2
	// MaxSize is the longest file, in bytes: room for two million balls.
	MaxSize              = 512 << 20
	versionSize, sumSize = 4, 4
)

var order = binary.LittleEndian

// File is a whole world.
type File struct {
	World                     World
	Slots                     []Slot
	Free                      []int32
	Balls                     []Ball
	Solids                    []Solid
	Contacts, DormantContacts []Contact
	Impulses, DormantImpulses []Impulse
	Arrivals                  []int32
}

// World is what there is one of.
type World struct {
	Gravity, Size geom.Vec
	Delta         float64
	LastSerial    uint64
	GhostBalls    bool
	_             bool // Version 1 kept here whether a ball with a restitution below 1 had been added.
}

// Slot is what every kind of body has.
type Slot struct {
	Serial                  uint64
	Tag                     int64
	Generation, Layer, Mask uint32
}

// Ball is a ball.
type Ball struct {
	Slot                                                int32
	Previous, Position, Velocity                        geom.Vec
	Radius, Bounce, Mass, Friction, Angle, Turned, Spin float64
	Calm                                                uint16
	Jams                                                uint8
	Asleep, Grounded, Squeezed, Bullet, Spins           bool
}

// Solid is a box, capsule or character.
type Solid struct {
	Slot                                                       int32
	Kind                                                       uint8
	Previous, Position, Velocity, Travel, Half, From, To       geom.Vec
	Radius, Angle, Spin, Turn, Kick                            float64
	Mass, StepHeight, SlopeCosine, Drift                       float64
	OneWay, Sensor, KeepsLiftSpeed, Asleep, Grounded, Squeezed bool
}

// Pair is two bodies.
type Pair struct {
	SlotA, SlotB     int32
	SerialA, SerialB uint64
}

// PairOf returns two bodies in their stored form.
func PairOf(a, b pair.Ref) Pair { return Pair{a.Slot, b.Slot, a.Serial, b.Serial} }

// Refs returns the two bodies.
func (p Pair) Refs() (a, b pair.Ref) {
	return pair.Ref{Serial: p.SerialA, Slot: p.SlotA}, pair.Ref{Serial: p.SerialB, Slot: p.SlotB}
}

// Contact is a pair that touched in the last step, for the events of the next.
type Contact struct {
	Pair
	Point, Normal geom.Vec
	Speed         float64
}

// Impulse is an entry of the solver's warm-start cache.
type Impulse struct {
	Pair
	Force, Friction float64
}

// list is one of a file's lists. Its length is in the header.
type list interface {
	length() int
	entrySize() int
	// resize replaces the entries with a number of zero ones.
	resize(length int)
	// entries returns the slice, for encoding/binary.
	entries() any
}

type listOf[T any] struct{ slice *[]T }

func (l listOf[T]) length() int       { return len(*l.slice) }
func (l listOf[T]) entrySize() int    { return binary.Size(new(T)) }
func (l listOf[T]) resize(length int) { *l.slice = make([]T, length) }
func (l listOf[T]) entries() any      { return *l.slice }

// bodies returns the lists that every version begins with.
func (f *File) bodies() []list {
	return []list{listOf[Slot]{&f.Slots}, listOf[int32]{&f.Free}, listOf[Ball]{&f.Balls}, listOf[Solid]{&f.Solids}}
}

func (f *File) lists() []list {
	return append(f.bodies(), listOf[Contact]{&f.Contacts}, listOf[Contact]{&f.DormantContacts},
		listOf[Impulse]{&f.Impulses}, listOf[Impulse]{&f.DormantImpulses}, listOf[int32]{&f.Arrivals})
}

// sizeOf returns the size of a whole file whose lists have these lengths.
func sizeOf(lists []list, lengths []uint32) int64 {
	size := int64(len(signature) + versionSize + binary.Size(lengths) + binary.Size(World{}) + sumSize)
	for i, l := range lists {
		size += int64(lengths[i]) * int64(l.entrySize())
	}
	return size
}

// Encode returns the file's bytes. It refuses what Decode would.
func (f *File) Encode() (data []byte, err error) {
	var lengths []uint32
	var entries []any
	for _, l := range f.lists() {
		lengths, entries = append(lengths, uint32(l.length())), append(entries, l.entries())
	}
	size := sizeOf(f.lists(), lengths)
	if size > MaxSize {
		return nil, tooLong(size)
	}
	if err := f.check(); err != nil {
		return nil, fmt.Errorf("the world cannot be saved: %w", err)
	}
	data = order.AppendUint32(append(make([]byte, 0, size), signature...), version)
	for _, section := range append([]any{lengths, &f.World}, entries...) {
		if data, err = binary.Append(data, order, section); err != nil {
			return nil, err
		}
	}
	return order.AppendUint32(data, crc32.ChecksumIEEE(data)), nil
}

func tooLong(size int64) error {
	return fmt.Errorf("the saved world is %d bytes; the limit is %d", size, MaxSize)
}

// Decode reads and checks a file.
func Decode(data []byte) (*File, error) {
	if len(data) > MaxSize {
		return nil, tooLong(int64(len(data)))
	}
	rest, signed := bytes.CutPrefix(data, []byte(signature))
	if !signed {
		return nil, fmt.Errorf("not a saved world: it should start with %q, and be copied as binary", signature)
	}
	if len(rest) < versionSize {
		return nil, errShortHeader
	}
	f := &File{}
	var err error
	switch format := order.Uint32(rest); format {
	case 1:
		err = f.decodeVersion1(data)
	case version:
		err = f.decode(data, f.lists())
	default:
		return nil, fmt.Errorf("the saved world has format %d, and this release reads formats 1 to %d", format, version)
	}
	if err != nil {
		return nil, err
	}
	if err := f.check(); err != nil {
		return nil, fmt.Errorf("the saved world is damaged: %w", err)
	}
	return f, nil
}

var errShortHeader = errors.New("the saved world is damaged: it ends within its header")

// decode reads all that follows the version.
func (f *File) decode(data []byte, lists []list) error {
	rest, lengths := data[len(signature)+versionSize:], make([]uint32, len(lists))
	used, err := binary.Decode(rest, order, lengths)
	switch size := sizeOf(lists, lengths); {
	case err != nil:
		return errShortHeader
	case size != int64(len(data)):
		return fmt.Errorf("the saved world is damaged: it is %d bytes, and should be %d", len(data), size)
	case crc32.ChecksumIEEE(data[:len(data)-sumSize]) != order.Uint32(data[len(data)-sumSize:]):
		return errors.New("the saved world is damaged: it does not match its checksum")
	}
	sections := []any{&f.World}
	for i, l := range lists {
		l.resize(int(lengths[i]))
		sections = append(sections, l.entries())
	}
	for _, section := range sections {
		rest = rest[used:]
		if used, err = binary.Decode(rest, order, section); err != nil {
			return err
		}
	}
	return nil
}
