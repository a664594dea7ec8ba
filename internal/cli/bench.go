package cli

import (
	"cmp"
	"errors"
	"fmt"
	"log"
	"path/filepath"
	"time"
	"unicode/utf8"

	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/internal/bench"
	"github.com/evenstep/evenstep/internal/report"
)

const maxRepeat, maxLabel = 100, 200

type benchCommand struct {
	Monitor  string        `placeholder:"N|NAME" help:"Measure only this monitor."`
	AllModes bool          `help:"Measure each refresh rate at the current size, where the platform can switch."`
	Duration time.Duration `default:"2s" help:"The length of each run, from 100ms to 5m."`
	Simulate []float64     `placeholder:"HZ" help:"Add simulated displays of these rates, such as 59.94,144."`
	Out      string        `placeholder:"DIR" help:"Where to write the report. The default is a new folder named for the time."`
	MaxError time.Duration `placeholder:"TIME" help:"Exit 1 if the mean animation error with interpolation is above this, such as 1ms, or a run froze, or it cannot tell."`

	RequireSmooth bool   `help:"Exit 1 on any verdict but Smooth."`
	Repeat        int    `default:"1" help:"Measure each display this often, up to 100, and give each figure its spread."`
	Label         string `placeholder:"TEXT" help:"A name for the report, such as what was changed; compare shows it."`
}

func (c *benchCommand) Run(env *environment) error {
	err := cmp.Or(checkTime("duration", c.Duration, 100*time.Millisecond, 5*time.Minute), checkTime("max-error", c.MaxError, 0, time.Hour))
	for _, hz := range c.Simulate {
		err = cmp.Or(err, checkHz("simulate", hz))
	}
	if c.Repeat < 1 || c.Repeat > maxRepeat {
		err = usagef("--repeat %d: it must be from 1 to %d", c.Repeat, maxRepeat)
	}
	if err = cmp.Or(err, checkLabel(c.Label)); err != nil {
		return err
	}
	plan := bench.Plan{
		AllModes: c.AllModes, Duration: c.Duration, Repeat: c.Repeat, Simulate: c.Simulate,
		Label: c.Label, Version: version(), Progress: env.stderr, Guard: env.guard,
	}
	if plan.Monitors, err = c.monitors(env); err != nil {
		return err
	}
	folder, err := report.Claim(c.Out, time.Now())
	if err != nil {
		return err
	}
	plan.Save = folder.Write
	return bench.Run(env.ctx, plan, func(r *report.Report, cause error) error {
		err := r.Print(env.stdout)
		log.Printf("the report is in %s", filepath.Join(string(folder), "report.html"))
		if err != nil {
			return err
		}
		if cause != nil {
			return fmt.Errorf("the report is partial: %w", cause)
		}
		if env.given["max-error"] {
			err = r.CheckError(c.MaxError)
		}
		if c.RequireSmooth {
			err = errors.Join(err, r.CheckSmooth())
		}
		return err
	})
}

func checkLabel(label string) error {
	if length := utf8.RuneCountInString(label); length > maxLabel {
		return usagef("--label has %d characters; the limit is %d", length, maxLabel)
	}
	return nil
}

func (c *benchCommand) monitors(env *environment) ([]gfx.Monitor, error) {
	monitors, err := gfx.Monitors()
	if err == nil && len(monitors) == 0 {
		err = errors.New("no monitor is connected")
	}
	switch {
	case err == nil && env.given["monitor"]:
		monitor, err := pickMonitor(monitors, c.Monitor)
		return []gfx.Monitor{monitor}, err
	case err == nil || env.given["monitor"]:
		return monitors, err
	case len(c.Simulate) == 0:
		return nil, fmt.Errorf("%w; --simulate 60,144 works without one", err)
	}
	log.Print("there is no display, so only the simulated ones are measured")
	return nil, nil
}
