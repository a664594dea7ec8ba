package entities

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/evenstep/evenstep/entities/internal/geom"
)

// The tags of the bodies that fairground's steps steer.
const (
	flipperTag = iota + 1
	walkerTag
	bulletTag
)

// fairground has a little of everything. stepFairground needs nothing but the world, so it can go on from a save.
func fairground() *World {
	w := NewWorld(Options{Gravity: down, Size: v2{620, 420}})
	w.AddBox(Box{Position: v2{421, 210}, Size: v2{2, 420}})
	scatter(w, 30, 20, Ball{Bounce: 0.5, Friction: 0.3})
	for i := range 6 { // These go to sleep behind the wall.
		w.AddBall(Ball{Position: v2{500 + float64(i), 400 - 20*float64(i)}, Radius: 8, Friction: 0.5, Mass: float64(1 + i)})
	}
	w.AddBall(Ball{Position: v2{200, 90}, Radius: 2, Bounce: 0.9, Bullet: true, Tag: bulletTag})
	w.AddCapsule(Capsule{From: v2{0, 330}, To: v2{150, 420}})
	w.AddCapsule(Capsule{Position: v2{200, 200}, Radius: 20, Kick: 200})
	w.AddCapsule(Capsule{Position: v2{330, 380}, To: v2{-70, 0}, Radius: 5, Tag: flipperTag})
	w.AddBox(Box{Position: v2{200, 417}, Size: v2{40, 6}})
	w.AddBox(Box{Position: v2{100, 350}, Size: v2{90, 90}, Sensor: true, Layer: 2})
	w.AddCharacter(Character{Position: v2{60, 250}, Size: v2{12, 24}, StepHeight: 8, KeepLiftSpeed: true, Tag: walkerTag})
	w.AddBall(Ball{Radius: 1}).Remove()
	return w
}

func stepFairground(w *World, from, to int) {
	for i := from; i < to; i++ {
		sin, cos := Sincos(float64(i) / 40)
		for b := range w.Bodies() {
			switch b.Tag() {
			case flipperTag:
				b.SetSpin(geom.Mul(2, cos))
			case walkerTag:
				b.SetVelocity(v2{geom.Mul(200, sin), b.Velocity()[1]})
			case bulletTag:
				if hit, ok := w.CastRay(b.Position(), v2{200, 420}, DefaultLayer); ok && i%50 == 0 {
					b.ApplyImpulse(Scale(Rotate(hit.Normal, Atan2(sin, 9)), -20_000))
				}
			}
		}
		w.Step(tick)
	}
}

// tools/check-determinism runs this on each CPU type.
func TestPinnedHashOfEveryFeature(t *testing.T) {
	w := fairground()
	if stepFairground(w, 0, 5000); w.Hash() != 0xadc399524978070e {
		t.Errorf("the hash is %#x", w.Hash())
	}
}

func marshal(t testing.TB, w *World) []byte {
	t.Helper()
	var saved Snapshot
	w.Save(&saved)
	data, err := saved.MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func load(t *testing.T, data []byte) *World {
	t.Helper()
	var saved Snapshot
	if err := saved.UnmarshalBinary(data); err != nil {
		t.Fatal(err)
	}
	w := NewWorld(Options{})
	w.Restore(&saved)
	return w
}

func readFile(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestGameSavedAtAnyStepGoesOnTheSame(t *testing.T) {
	w := fairground()
	var began, loadedBegan int
	w.OnBegin = func(Contact) { began++ }
	for i := 0; i < 1200; i += 15 {
		loaded := load(t, marshal(t, w))
		loaded.OnBegin = func(Contact) { loadedBegan++ }
		for b := range w.Bodies() {
			if twin := loaded.Body(b.ID()); twin.Pose() != b.Pose() || twin.Tag() != b.Tag() || twin.Asleep() != b.Asleep() {
				t.Fatalf("step %d: id %d means another body", i, b.ID())
			}
		}
		stepFairground(w, i, i+15)
		if stepFairground(loaded, i, i+15); loaded.Hash() != w.Hash() || began != loadedBegan {
			t.Fatalf("saved at step %d, it went on differently; %d contacts began, not %d", i, loadedBegan, began)
		}
	}
}

func TestWorldCanBeSavedAndLoadedAnyNumberOfTimes(t *testing.T) {
	w := fairground()
	for range 100 {
		var saved Snapshot
		if err := saved.UnmarshalBinary(marshal(t, w)); err != nil {
			t.Fatal(err)
		}
		w.Restore(&saved)
	}
}

// Release 7ce947e doubled its count of bodies at each load. The sample is the last fairground that it could save.
func TestSaveGameWithAHugeCountLoadsAndSavesAgain(t *testing.T) {
	var saved Snapshot
	if err := saved.UnmarshalBinary(readFile(t, "testdata/v1-huge-count.world")); err != nil {
		t.Fatal(err)
	}
	w := fairground()
	want := w.Hash()
	for range 3 {
		w.Restore(&saved)
	}
	if got := load(t, marshal(t, w)).Hash(); got != want {
		t.Errorf("the hash is %#x, and should be %#x", got, want)
	}
}

func TestIDOfARemovedBodyIsNotReused(t *testing.T) {
	w := NewWorld(Options{})
	ball := w.AddBall(Ball{Radius: 1})
	id := ball.ID()
	ball.Remove()
	loaded := load(t, marshal(t, w))
	if next := loaded.AddBall(Ball{Radius: 1}).ID(); next == id || loaded.Body(id).Alive() || next != w.AddBall(Ball{Radius: 1}).ID() {
		t.Errorf("after %d came %d", id, next)
	}
}

func TestSaveGameGoesOnTheSameInAnotherProcess(t *testing.T) {
	const variable = "EVENSTEP_TEST_SAVE"
	if path := os.Getenv(variable); path != "" {
		w := load(t, readFile(t, path))
		stepFairground(w, 300, 900)
		fmt.Printf("hash %x\n", w.Hash())
		return
	}
	w, path := fairground(), filepath.Join(t.TempDir(), "world")
	stepFairground(w, 0, 300)
	if err := os.WriteFile(path, marshal(t, w), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv(variable, path)
	out, err := exec.CommandContext(t.Context(), os.Args[0], "-test.run", t.Name()).CombinedOutput()
	if stepFairground(w, 300, 900); err != nil || !bytes.Contains(out, fmt.Appendf(nil, "hash %x\n", w.Hash())) {
		t.Errorf("%v: %s", err, out)
	}
}

// The sample is the fairground after 300 steps.
func TestPinnedSaveGameOfFormat1(t *testing.T) {
	w := load(t, readFile(t, "testdata/v1.world"))
	if w.Hash() != 0xe8658b48c1b824e9 || w.store.Sleepers() == 0 {
		t.Errorf("the hash is %#x, and %d balls sleep", w.Hash(), w.store.Sleepers())
	}
}

// The sample is the fairground after 300 steps, with a box that has just been added.
func TestPinnedSaveGameOfFormat2(t *testing.T) {
	w := load(t, readFile(t, "testdata/v2.world"))
	loaded := w.Hash()
	if stepFairground(w, 300, 400); loaded != 0xbaee4827debf54f2 || w.Hash() != 0x2a20806d18d478d {
		t.Errorf("the hash is %#x, and 100 steps later %#x", loaded, w.Hash())
	}
}

// resealed gives data the checksum that it would have had.
func resealed(data []byte) []byte {
	body := bytes.Clone(data[:max(0, len(data)-4)])
	return binary.LittleEndian.AppendUint32(body, crc32.ChecksumIEEE(body))
}

func TestDamagedSaveGameIsRefusedByCause(t *testing.T) {
	const versionAt, gravityAt = 15, 43
	good := readFile(t, "testdata/v1.world")
	with := func(at int, change ...byte) []byte {
		data := bytes.Clone(good)
		copy(data[at:], change)
		return data
	}
	var saved Snapshot
	if err := saved.UnmarshalBinary(good); err != nil {
		t.Fatal(err)
	}
	before, _ := saved.MarshalBinary()
	for want, data := range map[string][]byte{
		"not a saved world":      nil,
		"copied as binary":       bytes.ReplaceAll(good, []byte("\n"), []byte("\r\n")),
		"ends within its header": good[:20],
		"and should be":          good[:len(good)-1],
		"checksum":               with(500, good[500]+1),
		"has format 3":           with(versionAt, 3),
		"gravity is NaN":         resealed(with(gravityAt, bytes.Repeat([]byte{0xff}, 8)...)),
		"the limit is":           make([]byte, MaxSnapshotSize+1),
	} {
		if err := saved.UnmarshalBinary(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if kept, _ := saved.MarshalBinary(); len(before) == 0 || !bytes.Equal(kept, before) {
		t.Error("a refusal changed the snapshot")
	}
}

// use fails by panicking or hanging. Whatever is accepted must be a world that can be stepped, asked and emptied.
func use(data []byte) {
	var saved Snapshot
	if saved.UnmarshalBinary(resealed(data)) != nil {
		return
	}
	w := NewWorld(Options{})
	w.OnContact, w.OnEnd = func(Contact) {}, func(Contact) {}
	w.Restore(&saved)
	stepFairground(w, 0, 3)
	for _, b := range w.QueryBox(nil, v2{}, v2{1e4, 1e4}, 0) {
		b.Remove()
	}
	w.Step(tick)
}

func FuzzSaveGameLayout(f *testing.F) {
	f.Add(readFile(f, "testdata/v1.world"))
	f.Add(marshal(f, NewWorld(Options{})))
	f.Add(marshal(f, newBedroom(f).World))
	f.Fuzz(func(_ *testing.T, data []byte) { use(data) })
}

// Most changes to a file alter its length, and get no further than its header. These keep it.
func FuzzSaveGameValues(f *testing.F) {
	good := readFile(f, "testdata/v2.world")
	for at := 0; at < len(good); at += 37 {
		f.Add(uint16(at), []byte{byte(at)}, uint16(at+8), 1e9)
	}
	f.Fuzz(func(_ *testing.T, bytesAt uint16, patch []byte, numberAt uint16, number float64) {
		data := bytes.Clone(good)
		copy(data[int(bytesAt)%len(data):], patch)
		copy(data[int(numberAt)%len(data):], binary.LittleEndian.AppendUint64(nil, math.Float64bits(number)))
		use(data)
	})
}

func TestNothingAllocatesOnceWarm(t *testing.T) {
	w := fairground()
	w.OnContact, w.OnBegin, w.OnEnd = func(Contact) {}, func(Contact) {}, func(Contact) {}
	var start, saved Snapshot
	var found []Body
	w.Save(&start)
	round := func() {
		w.Restore(&start)
		for i := range 400 {
			stepFairground(w, i, i+1)
			found = w.QueryBox(w.QueryCircle(found[:0], v2{200, 400}, 90, 0), v2{500, 400}, v2{90, 90}, 0)
			w.Save(&saved)
		}
	}
	round()
	round()
	if allocations := testing.AllocsPerRun(1, round); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}
