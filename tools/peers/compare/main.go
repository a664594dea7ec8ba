// Compare runs Evenstep and its peers in turn, and prints medians and ratios.
// Run it through make bench-peers, which builds them and gives it a display.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"
	"strings"
	"text/tabwriter"
)

// side is a shell command, and the figures to pick from what it prints.
type side struct {
	name, command string
	figures       []figure
}

// contest is sides that take turns. The first is what the ratios are to.
type contest struct {
	group, name string
	sides       []side
}

const groups = "draw,sprites,step,physics,film,aim,spikes,latency,jitter,log"

func main() {
	log.SetFlags(0)
	rounds := flag.Int("rounds", 5, "how often each side runs")
	only := flag.String("only", groups, "which contests to run")
	flag.Parse()
	if *rounds < 1 {
		log.Fatal("-rounds must be at least 1")
	}
	chosen := strings.Split(*only, ",")
	for _, group := range chosen {
		if !slices.Contains(strings.Split(groups, ","), group) {
			log.Fatalf("-only: %q is not one of %s", group, groups)
		}
	}
	fmt.Printf("Medians of %d rounds, on virtual displays with software rendering.\n", *rounds)
	fmt.Println("Stolen time is what a virtual machine's host kept back. With much of it, every side misses refreshes.")
	for _, c := range []contest{
		draw("20000"), draw("100000"), sprites(), byTurns(), tileMap(), lowResolution(),
		step(), level(), ray(), pile(), deepPile(), film("60"), film("144"),
		aim("-hz 60", "--lag 20ms", 0.3, 38), aim("-hz 60", "--lag 12ms..22ms", 0.3, 38), aim("-hz 144", "--lag 9ms", 0.3, 72),
		aim("-hz 144 -vrr 48", "--lag 7ms..14ms", 0.3, 55), aim("-hz 144 -vrr 48", "--fps 100", 0.15, 99.5), capped(),
		spikes("-hz 60", 52), spikes("-hz 144", 105), spikes("-hz 60 -vrr 30", 52), spikes("-hz 144 -vrr 48", 105),
		keys("-hz 60", 1.7, 0.9), keys("-hz 144", 0, 1.25), keys("-hz 60 -latch 7ms", 0, 1.3), keys("-hz 60 -feedback silent", 0, 1.95),
		jitter(), logged(),
	} {
		if slices.Contains(chosen, c.group) {
			if err := c.run(*rounds); err != nil {
				log.Fatal(err)
			}
		}
	}
}

func (c contest) run(rounds int) error {
	before, err := readTicks()
	if err != nil {
		return err
	}
	results := map[[2]int][]float64{}
	for range rounds {
		for i, s := range c.sides {
			out, err := exec.Command("sh", "-c", s.command).CombinedOutput()
			for j, f := range s.figures {
				value, readErr := f.read(out)
				if readErr != nil {
					return fmt.Errorf("%s gave no %s (%w):\n%s", s.command, f.unit, errors.Join(readErr, err), out)
				}
				results[[2]int{i, j}] = append(results[[2]int{i, j}], value)
			}
		}
	}
	after, err := readTicks()
	if err != nil {
		return err
	}

	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "\n%s [%.0f%% stolen]\n", c.name, 100*after.stolenSince(before))
	median := func(i, j int) float64 { return slices.Sorted(slices.Values(results[[2]int{i, j}]))[rounds/2] }
	for i, s := range c.sides {
		fmt.Fprintf(table, "  %s", s.name)
		for j, f := range s.figures {
			all := results[[2]int{i, j}]
			fmt.Fprintf(table, "\t%.4g %s (%.3g to %.3g)%s", median(i, j), f.unit, slices.Min(all), slices.Max(all), f.verdict(median(i, j)))
		}
		for j, f := range s.figures {
			ratio := median(i, j) / median(0, j)
			if i > 0 && (j == 0 || f.compared) && median(0, j) > 0 {
				fmt.Fprintf(table, "\t%s", f.ratio(ratio))
			}
		}
		fmt.Fprintln(table)
	}
	return table.Flush()
}
