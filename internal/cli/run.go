package cli

import (
	"strconv"
	"strings"

	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/internal/app"
	"github.com/evenstep/evenstep/internal/play"
)

type runCommand struct {
	sceneFlags

	Size       string `default:"1280x720" help:"The window's size, each side up to 16384."`
	Monitor    string `placeholder:"N|NAME" help:"The monitor to open on. On Wayland this means fullscreen."`
	Fullscreen bool   `help:"Fill the monitor."`
	Pacing     string `default:"vsync" enum:"vsync,low-latency,timer,uncapped" help:"What starts each frame: ${enum}."`
	HUD        bool   `default:"true" help:"Show the overlay; =false hides it."`
	Tour       bool   `help:"Start with the tour: six lessons that show how the loop works."`
	RunHidden  bool   `help:"Keep simulating while minimised (not on Wayland)."`
	Log        string `placeholder:"FILE" help:"Write the frame log, as CSV."`
	Screenshot string `placeholder:"FILE" help:"Write the last frame, as PNG."`
	Record     string `placeholder:"FILE" help:"Record each step's input, for --replay."`
	JSON       bool   `help:"Print the summary as JSON."`
}

func (c *runCommand) Run(env *environment) error {
	config := app.Config{Guard: env.guard, HUD: c.HUD, Tour: c.Tour, JSON: c.JSON, RateGiven: env.given["tick"], Log: c.Log, Screenshot: c.Screenshot, Record: c.Record}
	window := &config.Window
	width, height, _ := strings.Cut(strings.ToLower(c.Size), "x")
	window.Width, _ = strconv.Atoi(width)
	window.Height, _ = strconv.Atoi(height)
	if min(window.Width, window.Height) < 1 || max(window.Width, window.Height) > gfx.MaxWindowSide {
		return usagef("--size %s: give a width and a height from 1 to %d, as in 1280x720", c.Size, gfx.MaxWindowSide)
	}
	if err := checkDistinct(env, c.Replay, c.Log, c.Screenshot, c.Record, c.CPUProfile); err != nil {
		return err
	}
	p, options, err := c.prepare(env)
	if err != nil {
		return err
	}
	if err := app.TourRefusal(options, c.Record); c.Tour && err != nil {
		return usagef("--tour: %w", err)
	}
	options.Pacing, options.RunHidden = named(play.Pacings, c.Pacing), c.RunHidden
	config.Loop, window.Fullscreen = options, c.Fullscreen
	if env.given["monitor"] {
		monitors, err := gfx.Monitors()
		if err != nil {
			return err
		}
		monitor, err := pickMonitor(monitors, c.Monitor)
		if err != nil {
			return err
		}
		window.Monitor = monitor.Number
	}
	return c.profiled(env, func() error { return app.Run(env.ctx, p, config, env.stdout) })
}
