package gfx

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/evenstep/evenstep/gfx/internal/connection"
	"github.com/evenstep/evenstep/gfx/internal/gamepad"
)

// Where SDL, Steam and mapping tools put a player's own mappings.
const mappingsVariable, mappingsFileVariable = "SDL_GAMECONTROLLERCONFIG", "SDL_GAMECONTROLLERCONFIG_FILE"

// gamepads is the connected pads, and the player's own mappings for them.
type gamepads struct {
	pads            gamepad.Pads
	playersMappings []gamepad.Mapping
}

// LoadGamepadMappings reads mappings in SDL's format, such as a gamecontrollerdb.txt of up to
// 4 MB. GLFW's own list lacks most current pads. The good lines are used even if the error
// names a bad one. A player's own, in SDL_GAMECONTROLLERCONFIG and its _FILE, still win.
func (w *Window) LoadGamepadMappings(r io.Reader) error {
	if err := w.check(); err != nil {
		return err
	}
	if r == nil {
		return errors.New("there is nothing to read gamepad mappings from")
	}
	mappings, err := gamepad.Parse(r)
	g := &w.input.gamepads
	g.pads.Add(append(mappings, g.playersMappings...))
	return err
}

func (g *gamepads) init(warn func(message string)) {
	g.pads = gamepad.Pads{Driver: joysticks{}, Unmapped: func(guid, name string) {
		warn(fmt.Sprintf("the gamepad %q (%s) has no mapping, and is ignored; give it one in %s", name, guid, mappingsVariable))
	}}
	take := func(source string, r io.Reader) {
		mappings, err := gamepad.Parse(r)
		g.playersMappings = append(g.playersMappings, mappings...)
		if err != nil {
			warn(source + ": " + err.Error())
		}
	}
	if path := os.Getenv(mappingsFileVariable); path != "" {
		if file, err := os.Open(path); err != nil {
			warn(mappingsFileVariable + ": " + err.Error())
		} else {
			take(path, file)
			_ = file.Close()
		}
	}
	take(mappingsVariable, strings.NewReader(os.Getenv(mappingsVariable)))
	g.pads.Add(g.playersMappings)
}

// joysticks is GLFW as a gamepad.Driver.
type joysticks struct{}

func (joysticks) Present(stick glfw.Joystick) bool { return stick.Present() }

func (joysticks) State(stick glfw.Joystick) *glfw.GamepadState {
	if !stick.IsGamepad() { // Asking for the state allocates.
		return nil
	}
	return stick.GetGamepadState()
}

func (joysticks) Describe(stick glfw.Joystick) (guid, name string) {
	return stick.GetGUID(), stick.GetName()
}

func (joysticks) Map(lines string) {
	_ = connection.Guard(func() bool { return glfw.UpdateGamepadMappings(lines) }) // Parse has checked them.
}
