package game

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities"
)

const saveFormat = 1

type saveGame struct {
	Format int
	Progress
	Camera mgl64.Vec2 // the aim goes through it
	World  []byte
}

// Save returns a save game.
func (g *Game) Save() ([]byte, error) {
	var snapshot entities.Snapshot
	g.World.Save(&snapshot)
	world, err := snapshot.MarshalBinary()
	if err != nil {
		return nil, err
	}
	return json.Marshal(saveGame{saveFormat, g.Progress, g.Camera.Centre(), world})
}

// Load returns a game that goes on just as the saved one would have.
func Load(data []byte) (*Game, error) {
	var saved saveGame
	if err := json.Unmarshal(data, &saved); err != nil {
		return nil, fmt.Errorf("this is no whole save game: %w", err)
	}
	if saved.Format != saveFormat {
		return nil, fmt.Errorf("the save game has format %d, and this release reads format %d", saved.Format, saveFormat)
	}
	var snapshot entities.Snapshot
	if err := snapshot.UnmarshalBinary(saved.World); err != nil {
		return nil, err
	}
	g := New(saved.Name, saved.Seed)
	g.Progress = saved.Progress
	g.World.Restore(&snapshot)
	g.Camera.Teleport(saved.Camera)
	if !Is(g.World.Body(g.Hero), Hero) {
		return nil, errors.New("the save game has no hero")
	}
	return g, nil
}
