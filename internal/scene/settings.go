package scene

import (
	"cmp"
	"fmt"
	"strconv"
)

// Settings is all that a scene's steps depend on, besides their rate and input.
type Settings struct {
	Kind    Kind
	Speed   float64
	Balls   int
	Collide bool
	Seed    uint64
}

// Defaults returns a scene's settings when no flag is given.
func Defaults(kind Kind) Settings {
	return Settings{Kind: kind, Speed: kind.Speed, Balls: 10_000, Collide: true, Seed: 1}
}

// Check says which setting is out of range.
func (s Settings) Check() error {
	switch {
	case !(s.Speed >= 0 && s.Speed <= s.Kind.MaxSpeed):
		return fmt.Errorf("--speed %v: in %s it must be from 0 to %.0f", s.Speed, s.Kind.Name, s.Kind.MaxSpeed)
	case s.Balls < 1 || s.Balls > MaxBalls:
		return fmt.Errorf("--balls %d: it must be from 1 to %d", s.Balls, MaxBalls)
	}
	return nil
}

// New makes the scene.
func (s Settings) New() Scene { return s.Kind.make(s) }

// Encode returns the settings as a recording stores them, by the names of their flags.
func (s Settings) Encode() map[string]string {
	return map[string]string{
		"scene": s.Kind.Name, "speed": fmt.Sprint(s.Speed), "balls": fmt.Sprint(s.Balls),
		"collide": fmt.Sprint(s.Collide), "seed": fmt.Sprint(s.Seed),
	}
}

// Decode is the reverse of Encode.
func Decode(stored map[string]string) (s Settings, err error) {
	var errs [5]error
	s.Kind, errs[0] = Find(stored["scene"])
	s.Speed, errs[1] = strconv.ParseFloat(stored["speed"], 64)
	s.Balls, errs[2] = strconv.Atoi(stored["balls"])
	s.Collide, errs[3] = strconv.ParseBool(stored["collide"])
	s.Seed, errs[4] = strconv.ParseUint(stored["seed"], 10, 64)
	if err := cmp.Or(errs[:]...); err != nil {
		return s, fmt.Errorf("its settings are not this program's: %w", err)
	}
	return s, s.Check()
}
