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
