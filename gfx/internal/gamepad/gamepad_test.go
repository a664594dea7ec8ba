package gamepad

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"
	"golang.org/x/text/encoding/unicode"

	"github.com/evenstep/evenstep/loop/input"
)

const (
	guid    = "03000000aa110000bb22000001010000"
	mapping = guid + ",Test pad,a:b0,leftx:a0,"
)

type device struct {
	guid  string
	state glfw.GamepadState
}

// hub is a driver that, like GLFW, maps only a GUID that it has been given exactly.
type hub struct {
	devices [glfw.JoystickLast + 1]*device
	known   string
	said    []string
}

func (h *hub) Present(stick glfw.Joystick) bool              { return h.devices[stick] != nil }
func (h *hub) Describe(stick glfw.Joystick) (string, string) { return h.devices[stick].guid, "Pad" }
func (h *hub) Map(lines string)                              { h.known += lines }

func (h *hub) State(stick glfw.Joystick) *glfw.GamepadState {
	if d := h.devices[stick]; d != nil && strings.Contains(h.known, d.guid) {
		return &d.state
	}
	return nil
}

func newPads(known string) (*Pads, *hub) {
	h := &hub{known: known}
	return &Pads{Driver: h, Unmapped: func(guid, _ string) { h.said = append(h.said, guid) }}, h
}

func holdingA() *device {
	return &device{guid: guid, state: glfw.GamepadState{Buttons: [15]glfw.Action{glfw.ButtonA: glfw.Press}}}
}

func expect(t *testing.T, p *Pads, want ...input.Event) {
	t.Helper()
	if got := p.Poll(nil); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestStatesBecomeEvents(t *testing.T) {
	p, h := newPads(guid)
	h.devices[3] = holdingA()
	h.devices[3].state.Axes = [6]float32{-1, 0.1, 0, 0, -1, 1}
	expect(t, p, input.Press(input.PadA), input.Move(input.PadLeftX, -1), input.Move(input.PadRightTrigger, 1))
	expect(t, p)
	h.devices[3] = nil
	expect(t, p, input.Release(input.PadA), input.Move(input.PadLeftX, 0), input.Move(input.PadRightTrigger, 0))
}

func TestPlayersKeepTheirNumbersWhenOneIsUnplugged(t *testing.T) {
	p, h := newPads(guid)
	h.devices[1], h.devices[2] = holdingA(), holdingA()
	expect(t, p, input.Press(input.PadA), input.Press(input.PadA.OnPad(1)))
	h.devices[1] = nil
	expect(t, p, input.Release(input.PadA))
	h.devices[5] = holdingA()
	expect(t, p, input.Press(input.PadA))
	h.devices[0] = holdingA()
	expect(t, p, input.Press(input.PadA.OnPad(2)))
}

func TestFifthPadWaitsForAFreeNumber(t *testing.T) {
	p, h := newPads(guid)
	for stick := range 5 {
		h.devices[stick] = holdingA()
	}
	if events := p.Poll(nil); len(events) != input.Pads {
		t.Fatal(events)
	}
	h.devices[2] = nil
	expect(t, p, input.Release(input.PadA.OnPad(2)), input.Press(input.PadA.OnPad(2)))
}

func TestTriggerThatNeverMovesIsNotHalfPressed(t *testing.T) {
	p, h := newPads(guid)
	h.devices[0] = &device{guid: guid}
	expect(t, p)
	h.devices[0].state.Axes[glfw.AxisLeftTrigger] = -1
	expect(t, p)
	h.devices[0].state.Axes[glfw.AxisLeftTrigger] = 0
	expect(t, p, input.Move(input.PadLeftTrigger, 0.5))
}

func TestPadWithNoMappingIsNamedOnceAndTakesNoNumber(t *testing.T) {
	p, h := newPads(guid)
	h.devices[0], h.devices[1] = holdingA(), holdingA()
	h.devices[0].guid = strings.Repeat("f", 32)
	expect(t, p, input.Press(input.PadA))
	expect(t, p)
	if !slices.Equal(h.said, []string{h.devices[0].guid}) {
		t.Error(h.said)
	}
}

func TestMappingServesOtherFirmwareButNoOtherModel(t *testing.T) {
	for other, fits := range map[string]bool{
		guid:                               true,
		"03000000aa110000bb22000017050000": true,
		"0300c1d2aa110000bb22000001010000": true,
		"05000000aa110000bb22000001010000": false,
		"03000000aa110000bb23000001010000": false,
		"03000000aa110000bb22000001016800": false,
	} {
		p, h := newPads("")
		h.devices[0] = holdingA()
		expect(t, p)
		mappings, err := Parse(strings.NewReader(strings.Replace(mapping, guid, other, 1)))
		p.Add(mappings)
		if err != nil || (len(p.Poll(nil)) == 1) != fits {
			t.Errorf("%s: fits should be %v; %v", other, fits, err)
		}
	}
}

func TestMappingIsBorrowedOnlyFromVersionsThatAgree(t *testing.T) {
	line := func(version, bindings string) string {
		return guid[:24] + version + guid[28:] + ",Pad " + version + "," + bindings + "\n"
	}
	for _, c := range []struct{ name, file, want string }{
		{"they agree", line("0200", "a:b1,b:b0") + line("0300", "b:b0,a:b1,misc1:b9"), "b1"},
		{"they disagree", line("0200", "a:b1,b:b0") + line("0300", "a:b1,b:b2"), ""},
		{"only the newer driver's", line("0181", "a:b1"), ""},
		{"the newer driver's differs", line("0200", "a:b1") + line("0281", "a:b2"), "b1"},
		{"another system's differs", line("0200", "a:b1,platform:Linux") + line("0300", "a:b2,platform:Windows"), "b1"},
		{"a later line corrects one", line("0200", "a:b2") + line("0300", "a:b1") + line("0200", "a:b1"), "b1"},
		{"its own version is listed", line("0101", "a:b1") + line("0300", "a:b2"), "b1"},
	} {
		mappings, err := Parse(strings.NewReader(c.file))
		m, ok := borrow(mappings, guid, "linux")
		if err != nil || m.binding("a") != c.want || ok != (c.want != "") {
			t.Errorf("%s: got %q, %v", c.name, m.rest, err)
		}
	}
}

func TestMappingsReadTheSameHoweverTheyAreSaved(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(mapping + "\r\n")
	for _, text := range []string{
		mapping, "\ufeff" + mapping, wide, "# Pads\r\r  " + mapping + " \r", strings.ToUpper(guid) + ", Test pad, a:b0, leftx:a0",
		"xinput,Any,a:b0,\n,,,\n" + guid + ",Test pad,a:b0,+lefty:h0.4,-lefty:h0.1,leftx:a0,\n",
	} {
		got, err := Parse(strings.NewReader(text))
		if err != nil || len(got) != 1 || got[0].guid+got[0].rest != mapping {
			t.Errorf("%q: %v, %v", text, got, err)
		}
	}
}

func TestBadMappingIsNamedAndTheRestAreKept(t *testing.T) {
	for _, bad := range []string{"pad", guid, guid + ",Name", guid + ",Name,", guid[2:] + ",Name,a:b0", "zz" + guid[2:] + ",Name,a:b0", mapping + strings.Repeat("x:b1,", 300)} {
		got, err := Parse(strings.NewReader("\n" + bad + "\n" + mapping + "\nworse"))
		if len(got) != 1 || err == nil || !strings.Contains(err.Error(), "line 2 ") {
			t.Errorf("%.50q: %v, %v", bad, got, err)
		}
	}
	if _, err := Parse(strings.NewReader(strings.Repeat("#", maxFile+1))); err == nil || !strings.Contains(err.Error(), "4 MB") {
		t.Error(err)
	}
}
