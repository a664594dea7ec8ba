package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"log"
	"maps"
	"runtime/pprof"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/evenstep/evenstep/internal/play"
	"github.com/evenstep/evenstep/internal/safefile"
	"github.com/evenstep/evenstep/internal/scene"
	"github.com/evenstep/evenstep/loop"
	"github.com/evenstep/evenstep/loop/input"
)

const (
	maxDuration = 366 * 24 * time.Hour
	maxLag      = 10 * time.Second
)

// sceneFlags are those of both run and trace.
type sceneFlags struct {
	Scene         string        `default:"bounce" enum:"bounce,sweep,lanes,throw,player,swarm,flash,skip,tear,pursuit" help:"One of the scenes above."`
	Tick          float64       `default:"60" help:"Steps a second, from 1 to 10000."`
	Interpolation string        `default:"linear" enum:"linear,off,path,ahead" help:"How to draw between steps: ${enum}."`
	Smoothing     bool          `default:"true" help:"Smooth the frame clock; =false gives the raw one."`
	Aim           bool          `default:"true" help:"Draw each frame for the refresh that shows it; =false prefers more frames."`
	FPS           string        `placeholder:"N|N..N" help:"Cap the frames a second, or sweep the cap between two rates."`
	Duration      time.Duration `placeholder:"TIME" help:"End after this long, such as 5s, on the display's clock, up to a year."`
	Speed         float64       `placeholder:"N" help:"Units a second, up to 1000000 (2000 in swarm, 1200 in tear and pursuit). Each scene has its own default."`
	Balls         int           `default:"10000" help:"Balls in swarm, up to 2000000."`
	Collide       bool          `default:"true" help:"Swarm balls collide; =false lets them pass."`
	Seed          uint64        `default:"1" help:"Seed for throw, swarm and a random lag."`
	Freeze        string        `placeholder:"TIME@TIME" help:"Stall once: how long, and when, such as 1s@500ms."`
	Lag           string        `placeholder:"TIME|TIME..TIME" help:"Stall in every frame, up to 10s, or at random between two times."`
	Replay        string        `placeholder:"FILE" help:"Play a recording, with the settings in it."`
	CPUProfile    string        `name:"cpuprofile" placeholder:"FILE" help:"Write a CPU profile for go tool pprof."`
}

// prepare checks the flags and loads the scene.
func (f *sceneFlags) prepare(env *environment) (*play.Play, loop.Options, error) {
	options := loop.Options{Rate: f.Tick, RawClock: !f.Smoothing, NoAim: !f.Aim, Duration: f.Duration}
	kind, err := scene.Find(f.Scene)
	settings := scene.Settings{Kind: kind, Speed: kind.Speed, Balls: f.Balls, Collide: f.Collide, Seed: f.Seed}
	if env.given["speed"] {
		settings.Speed = f.Speed
	}
	if err = cmp.Or(err, settings.Check()); err != nil {
		return nil, options, usageError{err}
	}
	p := &play.Play{Interpolation: named(play.Interpolations, f.Interpolation)}
	err = checkHz("tick", f.Tick)
	if err == nil && env.given["lag"] {
		p.Lag, err = parseLag(f.Lag)
	}
	if err == nil && env.given["fps"] {
		p.Cap, err = parseCap(f.FPS)
		options.MaxFPS = p.Cap.At(0)
	}
	if err == nil && env.given["duration"] {
		err = checkTime("duration", f.Duration, time.Millisecond, maxDuration)
	}
	if err == nil && env.given["freeze"] {
		p.Freeze, err = parseFreeze(f.Freeze)
	}
	if err == nil && env.given["replay"] {
		options.Replay, settings, err = f.loadReplay(env, settings)
	}
	if err != nil {
		return nil, options, err
	}
	p.Load(settings)
	return p, options, nil
}

func parseFreeze(text string) (play.Freeze, error) {
	first, second, _ := strings.Cut(text, "@")
	length, lengthErr := time.ParseDuration(first)
	at, atErr := time.ParseDuration(second)
	if lengthErr != nil || atErr != nil || min(length, at) < 0 || max(length, at) > maxDuration {
		return play.Freeze{}, usagef("--freeze %s: give how long and when, each from 0s to a year, as in 1s@500ms", text)
	}
	return play.Freeze{Length: length, At: at}, nil
}

func (f *sceneFlags) loadReplay(env *environment, asked scene.Settings) (_ *input.Recording, settings scene.Settings, _ error) {
	recording, err := input.OpenRecording(f.Replay)
	if err != nil {
		return nil, settings, fmt.Errorf("--replay: %w", err)
	}
	if settings, err = scene.Decode(recording.Settings); err != nil {
		return nil, settings, fmt.Errorf("--replay: %s: %w", f.Replay, err)
	}

	flags, stored := asked.Encode(), settings.Encode()
	flags["tick"], stored["tick"] = fmt.Sprint(f.Tick), fmt.Sprint(recording.Rate)
	for _, name := range slices.Sorted(maps.Keys(flags)) {
		if env.given[name] && flags[name] != stored[name] {
			return nil, settings, usagef("--%s %s: the recording was made with %s; leave the flag out", name, flags[name], stored[name])
		}
	}
	if recording.Cut {
		log.Printf("%s was cut short; playing its %d whole steps", f.Replay, recording.Steps())
	}
	return recording, settings, nil
}

// profiled runs work, under the CPU profiler if that was asked for. A run that
// fails leaves an older profile alone, unless all that failed was its stdout.
func (f *sceneFlags) profiled(env *environment, work func() error) error {
	if f.CPUProfile == "" {
		return work()
	}
	var profile bytes.Buffer
	defer pprof.StopCPUProfile()
	if err := cmp.Or(safefile.Check(f.CPUProfile), pprof.StartCPUProfile(&profile)); err != nil {
		return err
	}
	save := func() error {
		pprof.StopCPUProfile()
		return safefile.Write(f.CPUProfile, func(w io.Writer) error {
			_, err := profile.WriteTo(w)
			return err
		})
	}
	env.guard.Keep(save)
	err := work()
	env.guard.Release()
	if err != nil && !errors.Is(err, syscall.EPIPE) {
		return err
	}
	return cmp.Or(save(), err)
}
