package cli

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/internal/page"
)

type monitorsCommand struct {
	JSON bool `help:"Print JSON."`
}

type monitorJSON struct {
	Number   int        `json:"number"`
	Name     string     `json:"name"`
	X        int        `json:"x"`
	Y        int        `json:"y"`
	WidthMm  int        `json:"width_mm"`
	HeightMm int        `json:"height_mm"`
	Scale    float64    `json:"scale"`
	Mode     modeJSON   `json:"mode"`
	Modes    []modeJSON `json:"modes"`
}

type modeJSON struct {
	Width   int `json:"width"`
	Height  int `json:"height"`
	Refresh int `json:"refresh_hz"`
}

func (m modeJSON) String() string { return fmt.Sprintf("%dx%d@%d", m.Width, m.Height, m.Refresh) }

func (c *monitorsCommand) Run(env *environment) error {
	monitors, err := gfx.Monitors()
	if err != nil {
		return err
	}
	list := []monitorJSON{}
	for _, m := range monitors {
		modes := []modeJSON{}
		for _, mode := range m.Modes {
			modes = append(modes, modeJSON(mode))
		}
		list = append(list, monitorJSON{m.Number, m.Name, m.Position.X, m.Position.Y, m.Millimetres.X, m.Millimetres.Y, m.Scale, modeJSON(m.Mode), modes})
	}
	if c.JSON {
		return json.NewEncoder(env.stdout).Encode(list)
	}
	table := tabwriter.NewWriter(env.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "N\tNAME\tPOSITION\tSIZE\tSCALE\tMODE\tALL MODES")
	for _, m := range list {
		fmt.Fprintf(table, "%d\t%s\t%d,%d\t%dx%d mm\t%.3g\t%v\t%s\n",
			m.Number, page.Printable(m.Name), m.X, m.Y, m.WidthMm, m.HeightMm, m.Scale, m.Mode, strings.Trim(fmt.Sprint(m.Modes), "[]"))
	}
	return table.Flush()
}

// pickMonitor finds the monitor of a number or, if only one has it, of a name.
func pickMonitor(monitors []gfx.Monitor, wanted string) (gfx.Monitor, error) {
	var all []string
	var matches []gfx.Monitor
	for _, m := range monitors {
		if strconv.Itoa(m.Number) == wanted {
			return m, nil
		}
		if strings.EqualFold(m.Name, wanted) {
			matches = append(matches, m)
		}
		all = append(all, fmt.Sprintf("%d: %s", m.Number, page.Printable(m.Name)))
	}
	list := strings.Join(all, ", ")
	switch {
	case len(matches) == 1:
		return matches[0], nil
	case len(matches) > 1:
		return gfx.Monitor{}, usagef("--monitor %s: %d monitors have that name, so give a number (%s)", wanted, len(matches), list)
	case len(monitors) == 1:
		return gfx.Monitor{}, usagef("--monitor %s: there is 1 monitor (%s)", wanted, list)
	}
	return gfx.Monitor{}, usagef("--monitor %s: there are %d monitors (%s)", wanted, len(monitors), list)
}
