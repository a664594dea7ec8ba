// Compare runs Evenstep and its peers in turn, and prints medians and ratios.
// Run it through make bench-peers, which builds them and gives it a display.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
)

// side is a shell command, and the figures to pick from what it prints.
type side struct {
	name, command string
	figures       []figure
}

type figure struct {
	unit    string
	pattern string
	scale   float64
}

// contest is sides that take turns. The first is what the ratios are to.
type contest struct {
	group, name string
	sides       []side
}

func field(name, unit string) figure { return figure{unit, `"` + name + `":([0-9.]+)`, 1} }

const swarm = "bin/peers/evenstep-x11 --scene swarm --pacing uncapped --hud=false --duration 5s --json --balls "

func draw(balls string) contest {
	figures := []figure{field("fps", "frames/s"), field("allocs_per_frame", "allocations/frame")}
	return contest{"draw", "Draw " + balls + " balls", []side{
		{"Evenstep", swarm + balls + " --collide=false", figures},
		{"Ebitengine", "bin/peers/ebiten -for 4s -balls " + balls, figures},
	}}
}

// step times the same 240 steps, after 60, as the Chipmunk2D peer does.
func step() contest {
	alone := func(balls string) side {
		return side{
			"Evenstep, " + balls, "bin/peers/scene.test -test.run none -test.benchtime 240x -test.bench 'SwarmStep/collide=true/^" + balls + "$'",
			[]figure{{"ms/step", `([0-9.]+) ns/op`, 1e-6}},
		}
	}
	ms := []figure{field("step_ms", "ms/step")}
	return contest{"step", "Step colliding balls", []side{
		alone("10000"),
		{"Chipmunk2D, 10000", "bin/peers/chipmunk 10000", ms},
		alone("100000"),
		{"Evenstep, 10000, while drawing", swarm + "10000", ms},
		{"Evenstep, 100000, while drawing", swarm + "100000", ms},
	}}
}

func film(hz string) contest {
	filmed := func(name, program string) side {
		script := program + " >/dev/null & sleep 2; bin/peers/camera -for 4s; kill $!"
		figures := []figure{field("error_p90_ms", "ms p90"), field("error_mean_ms", "ms mean")}
		return side{name, "tools/with-monitors " + hz + " sh -c '" + script + "'", figures}
	}
	const sweep = "bin/peers/evenstep-wayland --scene sweep --hud=false --fullscreen"
	return contest{"film", `Filmed animation error at "` + hz + ` Hz"`, []side{
		filmed("Evenstep", sweep),
		filmed("Evenstep, --interpolation off", sweep+" --interpolation off"),
		filmed("LÖVE, textbook", "SDL_VIDEODRIVER=wayland love tools/peers/love textbook"),
		filmed("Ebitengine", "Xwayland -displayfd 3 3>$XDG_RUNTIME_DIR/x >/dev/null & sleep 1; DISPLAY=:$(cat $XDG_RUNTIME_DIR/x) bin/peers/ebiten -sweep -for 9s"),
	}}
}

func main() {
	log.SetFlags(0)
	rounds := flag.Int("rounds", 5, "how often each side runs")
	only := flag.String("only", "draw,step,film", "which contests to run")
	flag.Parse()
	if *rounds < 1 {
		log.Fatal("-rounds must be at least 1")
	}
	fmt.Printf("Medians of %d rounds, on virtual displays with software rendering.\n", *rounds)
	for _, c := range []contest{draw("20000"), draw("100000"), step(), film("60"), film("144")} {
		if strings.Contains(*only, c.group) {
			if err := c.run(*rounds); err != nil {
				log.Fatal(err)
			}
		}
	}
}

func (c contest) run(rounds int) error {
	results := map[[2]int][]float64{}
	for range rounds {
		for i, s := range c.sides {
			out, err := exec.Command("sh", "-c", s.command).CombinedOutput()
			for j, f := range s.figures {
				match := regexp.MustCompile(f.pattern).FindSubmatch(out)
				if match == nil {
					return fmt.Errorf("%s printed no %s (%w):\n%s", s.command, f.unit, err, out)
				}
				value, _ := strconv.ParseFloat(string(match[1]), 64)
				results[[2]int{i, j}] = append(results[[2]int{i, j}], value*f.scale)
			}
		}
	}

	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "\n%s\n", c.name)
	median := func(i, j int) float64 { return slices.Sorted(slices.Values(results[[2]int{i, j}]))[rounds/2] }
	for i, s := range c.sides {
		fmt.Fprintf(table, "  %s", s.name)
		for j, f := range s.figures {
			all := results[[2]int{i, j}]
			fmt.Fprintf(table, "\t%.3f %s (%.3g to %.3g)", median(i, j), f.unit, slices.Min(all), slices.Max(all))
		}
		if ratio := median(i, 0) / median(0, 0); i > 0 && c.group == "draw" {
			fmt.Fprintf(table, "\tthe first is %.2fx this", 1/ratio)
		} else if i > 0 {
			fmt.Fprintf(table, "\t%.2fx the first", ratio)
		}
		fmt.Fprintln(table)
	}
	return table.Flush()
}
