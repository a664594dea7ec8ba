package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/evenstep/evenstep/internal/scene"
)

type helpCommand struct {
	Command string `arg:"" optional:"" help:"The command to explain."`
}

func (c *helpCommand) Run(asked *kong.Context) error {
	var names []string
	for _, command := range asked.Model.Children {
		names = append(names, command.Name)
	}
	if c.Command == "" {
		asked.Path = asked.Path[:1]
		return asked.PrintUsage(false)
	}
	if !slices.Contains(names, c.Command) {
		return usagef("help %s: there is no such command; there are %s", c.Command, strings.Join(names, ", "))
	}
	command, err := kong.Trace(asked.Kong, []string{c.Command})
	if err != nil {
		return err
	}
	return command.PrintUsage(false)
}

// Each Help method is what kong prints between a command's summary and its flags.

func (*runCommand) Help() string {
	return examples(
		"--tour", "learn how the loop works",
		"--scene lanes --tick 10", "five ways to draw one motion",
		"--scene sweep --lag 20ms", "slow frames that stay even",
		"--scene player --record game.rec", "record a game",
		"--replay game.rec", "play it again",
	) + scenes() + "\nIn the window, ? or F1 lists the keys."
}

func (*traceCommand) Help() string {
	return examples(
		"trace --refresh 144 --duration 1s", "a second at 144 Hz",
		"trace --scene throw --freeze 1s@500ms", "catching up after a freeze",
		"trace --frame-times capture.csv", "a player's stutter",
	) + scenes()
}

func (*monitorsCommand) Help() string { return examples("monitors --json", "for a script") }

func (*benchCommand) Help() string {
	return examples(
		"bench --out report", "writes report/report.html",
		"bench --monitor 2 --repeat 3", "one monitor, with its spread",
		"bench --require-smooth", "exit 1 unless all are smooth",
	)
}

func (*analyzeCommand) Help() string {
	return examples(
		"analyze capture.csv --out page", "figures, hitches and a page",
		"analyze capture.csv --process game.exe", "one of several programs",
		"analyze capture.csv --from 2s --to 30s", "without the loading screen",
	)
}

func (*compareCommand) Help() string {
	return examples(
		"compare old.csv new.csv --out page", "two captures",
		"compare old new --fail-if-worse", "two of bench's reports",
		"compare gpu1 gpu2 gpu3 --out page", "folders of repeats, ranked",
		"compare gpu1 gpu2 gpu3 --csv", "for a spreadsheet",
	)
}

// examples takes each command line, followed by what it is for.
func examples(pairs ...string) string {
	text := "Examples:\n\n"
	for pair := range slices.Chunk(pairs, 2) {
		text += fmt.Sprintf("\tevenstep %-38s # %s\n", pair[0], pair[1])
	}
	return text
}

func scenes() string {
	text := "\nScenes:\n\n"
	for _, kind := range scene.Kinds {
		text += fmt.Sprintf("\t%-9s%s\n", kind.Name, kind.Summary)
	}
	return text
}
