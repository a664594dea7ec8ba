package gamepad

import (
	"encoding/binary"
	"encoding/hex"
	"maps"
	"slices"
	"strings"
)

// newerDriver is the bit of a version by which Linux marks a driver that numbers the buttons otherwise.
const newerDriver = 0x8000

// platforms has SDL's name for each system.
var platforms = map[string]string{"linux": "Linux", "windows": "Windows", "darwin": "Mac OS X"}

// controls are the bindings that GLFW reads.
var controls = strings.Fields(`a b x y back start guide leftshoulder rightshoulder leftstick rightstick
	dpup dpright dpdown dpleft lefttrigger righttrigger leftx lefty rightx righty`)

// identity is a GUID, less its checksum of the pad's name, which changes no button.
type identity struct {
	model   [6]uint16
	version uint16
}

func identify(guid string) (d identity, ok bool) {
	var id struct{ Bus, Checksum, Vendor, AfterVendor, Product, AfterProduct, Version, Driver uint16 }
	raw, err := hex.DecodeString(guid)
	if err == nil {
		_, err = binary.Decode(raw, binary.LittleEndian, &id)
	}
	return identity{[6]uint16{id.Bus, id.Vendor, id.AfterVendor, id.Product, id.AfterProduct, id.Driver}, id.Version}, err == nil
}

// borrow finds a mapping for a GUID that GLFW, which wants every digit to match, has none for. It takes that of
// the same version or else of others, but only if they all agree: versions of one pad can differ in layout.
func borrow(mappings []Mapping, guid, system string) (Mapping, bool) {
	pad, ok := identify(guid)
	if !ok {
		return Mapping{}, false
	}
	byVersion := map[uint16]Mapping{} // A later one wins.
	for _, m := range mappings {
		other, _ := identify(m.guid)
		if other.model == pad.model && other.version&newerDriver == pad.version&newerDriver && m.isFor(system) {
			byVersion[other.version] = m
		}
	}
	if m, found := byVersion[pad.version]; found {
		return m, true
	}
	others := slices.Collect(maps.Values(byVersion))
	if len(others) == 0 || slices.ContainsFunc(others, others[0].disagrees) {
		return Mapping{}, false
	}
	return others[0], true
}

// binding returns the value of one of the mapping's fields, or "".
func (m Mapping) binding(name string) string {
	_, after, _ := strings.Cut(m.rest, ","+name+":")
	value, _, _ := strings.Cut(after, ",")
	return value
}

func (m Mapping) isFor(system string) bool {
	platform := m.binding("platform")
	return platform == "" || platform == platforms[system]
}

func (m Mapping) disagrees(other Mapping) bool {
	return slices.ContainsFunc(controls, func(control string) bool { return m.binding(control) != other.binding(control) })
}
