package link

import (
	"encoding/binary"
	"hash/crc32"

	"github.com/evenstep/evenstep/examples/versus/rollback"
)

// protocol starts every packet. Its last character is the version of the layout.
var protocol = [8]byte([]byte("versus/1"))

// packet is a datagram's content, in little-endian order. A CRC-32 of it follows.
type packet struct {
	Protocol [8]byte
	Match    uint64 // a random number that the guest chose
	Seat     uint8  // the sender's
	Message  rollback.Message
}

var packetSize = binary.Size(packet{}) + crc32.Size

func (p packet) encode() []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, p) // It fails only for a type of no fixed size.
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

// decode returns false for a datagram that is damaged, or of another program.
func decode(data []byte) (p packet, ok bool) {
	if len(data) != packetSize {
		return p, false
	}
	n, err := binary.Decode(data, binary.LittleEndian, &p)
	return p, err == nil && p.Protocol == protocol && binary.LittleEndian.Uint32(data[n:]) == crc32.ChecksumIEEE(data[:n])
}
