package link

import (
	"errors"
	"math/rand/v2"
	"net"
	"net/netip"
	"sync/atomic"

	"github.com/evenstep/evenstep/examples/versus/rollback"
)

// DefaultAddress is on loopback, which no other machine can reach.
const DefaultAddress = "127.0.0.1:7777"

// The seats of the two ends.
const (
	HostSeat = iota
	GuestSeat
)

// UDP is a [Link] to another process. It ignores every datagram that is not a whole packet of its own match from the
// other end's address. That guards against accidents, not attackers: nothing is encrypted or signed.
type UDP struct {
	inbox
	conn  *net.UDPConn
	seat  uint8
	other atomic.Pointer[remote] // nil until a host has its guest
}

// remote identifies the other end.
type remote struct {
	address netip.AddrPort
	match   uint64
}

// Host listens on an address, and takes the first guest that asks for a new match.
func Host(address string) (*UDP, error) {
	conn, err := net.ListenPacket("udp", address)
	if err != nil {
		return nil, err
	}
	u := &UDP{inbox: make(inbox, inboxSize), conn: conn.(*net.UDPConn), seat: HostSeat}
	go u.read()
	return u, nil
}

// Join sends to a host, which need not be running yet.
func Join(address string) (*UDP, error) {
	conn, err := net.Dial("udp", address)
	if err != nil {
		return nil, err
	}
	u := &UDP{inbox: make(inbox, inboxSize), conn: conn.(*net.UDPConn), seat: GuestSeat}
	u.other.Store(&remote{unmapped(conn.RemoteAddr().(*net.UDPAddr).AddrPort()), rand.Uint64()})
	go u.read()
	return u, nil
}

// unmapped gives an IPv4 address one form, so that two can be compared.
func unmapped(a netip.AddrPort) netip.AddrPort { return netip.AddrPortFrom(a.Addr().Unmap(), a.Port()) }

// HostAddress returns where the host listens.
func (u *UDP) HostAddress() string {
	if u.seat == GuestSeat {
		return u.conn.RemoteAddr().String()
	}
	return u.conn.LocalAddr().String()
}

// Close closes the socket.
func (u *UDP) Close() error { return u.conn.Close() }

// Send implements [Link]. A packet that cannot be sent counts as lost, and the next makes up for it.
func (u *UDP) Send(m rollback.Message) {
	other := u.other.Load()
	if other == nil {
		return
	}
	data := packet{protocol, other.match, u.seat, m}.encode()
	if u.seat == GuestSeat {
		_, _ = u.conn.Write(data)
	} else {
		_, _ = u.conn.WriteToUDPAddrPort(data, other.address)
	}
}

func (u *UDP) read() {
	buffer := make([]byte, packetSize+1) // The spare byte shows a datagram that is too long.
	for {
		// Any other error is about one datagram, such as one that was sent before the host listened.
		n, from, err := u.conn.ReadFromUDPAddrPort(buffer)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if p, ok := decode(buffer[:n]); ok && u.accept(p, unmapped(from)) {
			u.put(p.Message)
		}
	}
}

// accept reports whether a packet is from the other end. A guest that has already run steps is of an earlier match.
func (u *UDP) accept(p packet, from netip.AddrPort) bool {
	if p.Seat != 1-u.seat {
		return false
	}
	sender := remote{from, p.Match}
	if p.Message.Tick == 0 {
		u.other.CompareAndSwap(nil, &sender)
	}
	other := u.other.Load()
	return other != nil && *other == sender
}
