package link

import (
	"math/rand/v2"
	"net"
	"net/netip"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/evenstep/evenstep/examples/versus/rollback"
)

// anyPort lets the system choose a free port on loopback.
const anyPort = "127.0.0.1:0"

func TestSimulatedLinkDelaysLosesAndReorders(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const sent = 5000
		ends := Simulate(Conditions{Latency: 75 * time.Millisecond, Loss: 0.1})
		var ticks []int64
		var total int64
		for now := range int64(sent + 100) {
			if now < sent {
				ends[0].Send(rollback.Message{Tick: now})
			}
			time.Sleep(time.Millisecond)
			for _, m := range ends[1].Receive(nil) {
				ticks, total = append(ticks, m.Tick), total+now-m.Tick
			}
		}
		mean := total / int64(len(ticks))
		if len(ticks) < 0.88*sent || len(ticks) > 0.92*sent || mean < 74 || mean > 75 || slices.IsSorted(ticks) {
			t.Errorf("%d of %d arrived, after a mean of %d ms", len(ticks), sent, mean)
		}
	})
}

func TestAnyFlippedBitOrOtherLengthIsRefused(t *testing.T) {
	good := packet{protocol, 7, GuestSeat, rollback.Message{Tick: 3, Newest: 5}}
	data := good.encode()
	if got, ok := decode(data); !ok || got != good {
		t.Fatal(got, ok)
	}
	for bit := range 8 * len(data) {
		damaged := slices.Clone(data)
		damaged[bit/8] ^= 1 << (bit % 8)
		if _, ok := decode(damaged); ok {
			t.Errorf("bit %d was flipped unnoticed", bit)
		}
	}
	for length := range 2 * len(data) {
		_, ok := decode(slices.Concat(data, data)[:length])
		if ok && length != len(data) {
			t.Errorf("%d bytes were accepted", length)
		}
	}
}

func TestDefaultAddressIsLoopback(t *testing.T) {
	if !netip.MustParseAddrPort(DefaultAddress).Addr().IsLoopback() {
		t.Error(DefaultAddress)
	}
}

func open(t *testing.T, how func(string) (*UDP, error), address string) *UDP {
	t.Helper()
	u, err := how(address)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = u.Close() })
	return u
}

// expect fails unless the next message is of a tick. Loopback keeps the order, so all that was sent before it was ignored.
func expect(t *testing.T, u *UDP, tick int64) {
	t.Helper()
	select {
	case m := <-u.inbox:
		if m.Tick != tick || m.Newest != 0 {
			t.Fatalf("got %+v, want tick %d", m, tick)
		}
	case <-time.After(10 * time.Second):
		t.Fatalf("tick %d did not arrive", tick)
	}
}

func TestUDPIgnoresDamagedAndForeignPackets(t *testing.T) {
	host := open(t, Host, anyPort)
	guest, stranger := open(t, Join, host.HostAddress()), open(t, Join, host.HostAddress())
	match, marked := guest.other.Load().match, rollback.Message{Newest: 1}
	noise := make([]byte, packetSize)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	junk := func(seat uint8) [][]byte {
		good := packet{protocol, match, seat, marked}.encode()
		return [][]byte{
			{}, noise, good[:packetSize-1], slices.Concat(good, noise), slices.Concat(good[:packetSize-1], []byte{^good[packetSize-1]}),
			packet{[8]byte([]byte("versus/2")), match, seat, marked}.encode(), packet{protocol, match, 1 - seat, marked}.encode(),
		}
	}
	write := func(from *UDP, datagrams ...[]byte) {
		t.Helper()
		for _, data := range datagrams {
			var err error
			if from == host {
				_, err = host.conn.WriteToUDP(data, guest.conn.LocalAddr().(*net.UDPAddr))
			} else {
				_, err = from.conn.Write(data)
			}
			if err != nil {
				t.Fatal(err)
			}
		}
	}

	// Neither junk nor a guest of an earlier match takes the seat.
	write(stranger, junk(GuestSeat)...)
	stranger.Send(rollback.Message{Tick: 500})
	guest.Send(rollback.Message{})
	expect(t, host, 0)

	stranger.Send(marked)
	write(stranger, packet{protocol, match, GuestSeat, marked}.encode())
	write(guest, append(junk(GuestSeat), packet{protocol, match + 1, GuestSeat, marked}.encode())...)
	guest.Send(rollback.Message{Tick: 1})
	expect(t, host, 1)

	write(host, append(junk(HostSeat), packet{protocol, match + 1, HostSeat, marked}.encode())...)
	host.Send(rollback.Message{Tick: 2})
	expect(t, guest, 2)
}

func TestHostSaysThatItsAddressIsTaken(t *testing.T) {
	if second, err := Host(open(t, Host, anyPort).HostAddress()); err == nil {
		t.Error("two hosts listen on ", second.HostAddress())
	}
}
