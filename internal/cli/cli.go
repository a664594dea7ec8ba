// Package cli is the command line.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/internal/exit"
	"github.com/evenstep/evenstep/loop"
)

// commit is set by make.
var commit string

func version() string { return strings.TrimSuffix("0.1.0+"+commit, "+") }

type commands struct {
	Version kong.VersionFlag `help:"Print the version."`

	Run      runCommand      `cmd:"" default:"withargs" help:"Open the window (the default)."`
	Trace    traceCommand    `cmd:"" help:"Run on a simulated display, and print the frame log."`
	Monitors monitorsCommand `cmd:"" help:"List monitors and their modes."`
	Bench    benchCommand    `cmd:"" help:"Measure every monitor, and write a report."`
	Analyze  analyzeCommand  `cmd:"" help:"Explain a capture of any game's frames."`
	Compare  compareCommand  `cmd:"" help:"Put captures, or reports, side by side."`
	Help     helpCommand     `cmd:"" help:"Explain a command, with examples."`
}

// environment is what every command gets.
type environment struct {
	ctx            context.Context
	stdout, stderr io.Writer
	rawStderr      io.Writer // stderr gives up on a full pipe, and this does not
	guard          *exit.Guard
	given          map[string]bool // the flags on the command line
}

// usageError is a mistake on the command line, as opposed to a failure.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// Main runs the command and returns its exit code: 0, 1 on failure, or 2 on bad usage.
func Main(args []string, stdout, stderr io.Writer) int {
	log.SetFlags(0)
	log.SetPrefix("evenstep: ")
	ctx, stop := signal.NotifyContext(context.Background(), endingSignals()...)
	defer stop()
	signal.Ignore(syscall.SIGPIPE) // A closed stdout is an error like any other, and files are still written.
	env := &environment{ctx, stdout, exit.AbortableWriter(ctx, stderr), stderr, &exit.Guard{}, map[string]bool{}}
	log.SetOutput(env.stderr)
	defer env.guard.Watch(ctx)()
	gfx.OnDisconnect(func() { env.guard.Abort(errors.New("the X server has gone")) })

	parsed, err := kong.Must(&commands{},
		kong.Name("evenstep"),
		kong.Description("Motion that is smooth at any refresh rate, and physics that is the same on every machine."),
		kong.Vars{"version": "evenstep " + version()},
		kong.Writers(stdout, stderr),
		kong.WithHyphenPrefixedParameters(true),
	).Parse(args)
	if err != nil {
		log.Print(err)
		return 2
	}
	for _, part := range parsed.Path {
		if part.Flag != nil {
			env.given[part.Flag.Name] = true
		}
	}
	if err := parsed.Run(env); err != nil {
		if !errors.Is(err, errReaderLeft) {
			log.Print(err)
		}
		if _, ok := errors.AsType[usageError](err); ok {
			return 2
		}
		return 1
	}
	return 0
}

// endingSignals leaves SIGHUP alone under nohup.
func endingSignals() []os.Signal {
	if signal.Ignored(syscall.SIGHUP) {
		return []os.Signal{os.Interrupt, syscall.SIGTERM}
	}
	return []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}
}

func checkHz(flag string, hz float64) error {
	if hz >= loop.MinRate && hz <= loop.MaxRate {
		return nil
	}
	return usagef("--%s %v: it must be from %d to %d", flag, hz, loop.MinRate, loop.MaxRate)
}

func checkTime(flag string, d, low, high time.Duration) error {
	if d >= low && d <= high {
		return nil
	}
	return usagef("--%s %v: it must be from %v to %v", flag, d, low, high)
}

// named returns the item of a name that kong has already checked.
func named[T fmt.Stringer](list []T, name string) T {
	return list[slices.IndexFunc(list, func(item T) bool { return item.String() == name })]
}
