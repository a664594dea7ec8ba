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
)

const (
	signature = "evenstep-world\n"
	version   = 1
	// MaxSize is the longest file, in bytes: room for two million balls.
	MaxSize = 512 << 20
	sumSize = 4
)

var order = binary.LittleEndian

// File is a whole world.
type File struct {
	World            World
	Slots            []Slot
	Free             []int32
	Balls            []Ball
	Solids           []Solid
	Touches, Dormant []Touch
}

// World is what there is one of.
type World struct {
	Gravity, Size         geom.Vec
	Delta                 float64
	LastSerial            uint64
	GhostBalls, Inelastic bool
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

// Touch is a pair of bodies in touch.
type Touch struct {
	SlotA, SlotB     int32
	SerialA, SerialB uint64
	Point, Normal    geom.Vec
	Force, Friction  float64
}

type header struct {
	Version                                      uint32
	Slots, Free, Balls, Solids, Touches, Dormant uint32
}

// size is that of the whole file.
func (h *header) size() int64 {
	each := func(count uint32, size int) int64 { return int64(count) * int64(size) }
	return int64(len(signature)+binary.Size(h)+binary.Size(World{})+sumSize) +
		each(h.Slots, binary.Size(Slot{})) + each(h.Free, binary.Size(int32(0))) +
		each(h.Balls, binary.Size(Ball{})) + each(h.Solids, binary.Size(Solid{})) +
		each(h.Touches, binary.Size(Touch{})) + each(h.Dormant, binary.Size(Touch{}))
}

func (f *File) sections() []any {
	return []any{&f.World, f.Slots, f.Free, f.Balls, f.Solids, f.Touches, f.Dormant}
}

// Encode returns the file's bytes. It refuses what Decode would.
func (f *File) Encode() (data []byte, err error) {
	h := header{version, uint32(len(f.Slots)), uint32(len(f.Free)), uint32(len(f.Balls)), uint32(len(f.Solids)), uint32(len(f.Touches)), uint32(len(f.Dormant))}
	if h.size() > MaxSize {
		return nil, tooLong(h.size())
	}
	if err := f.check(); err != nil {
		return nil, fmt.Errorf("the world cannot be saved: %w", err)
	}
	data = append(make([]byte, 0, h.size()), signature...)
	for _, section := range append([]any{&h}, f.sections()...) {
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
	var h header
	used, err := binary.Decode(rest, order, &h)
	switch {
	case err != nil:
		return nil, errors.New("the saved world is damaged: it ends within its header")
	case h.Version != version:
		return nil, fmt.Errorf("the saved world has format %d, and this release reads format %d", h.Version, version)
	case h.size() != int64(len(data)):
		return nil, fmt.Errorf("the saved world is damaged: it is %d bytes, and should be %d", len(data), h.size())
	case crc32.ChecksumIEEE(data[:len(data)-sumSize]) != order.Uint32(data[len(data)-sumSize:]):
		return nil, errors.New("the saved world is damaged: it does not match its checksum")
	}
	f := &File{
		Slots: make([]Slot, h.Slots), Free: make([]int32, h.Free), Balls: make([]Ball, h.Balls),
		Solids: make([]Solid, h.Solids), Touches: make([]Touch, h.Touches), Dormant: make([]Touch, h.Dormant),
	}
	for _, section := range f.sections() {
		rest = rest[used:]
		if used, err = binary.Decode(rest, order, section); err != nil {
			return nil, err
		}
	}
	if err := f.check(); err != nil {
		return nil, fmt.Errorf("the saved world is damaged: %w", err)
	}
	return f, nil
}
