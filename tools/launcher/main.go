//go:build linux

// Launcher starts whichever of a program's two Linux builds suits the desktop. Under the name
// game, it becomes game-wayland or game-x11 from its own folder. docs/shipping.md has the recipe.
//
// It is a program of its own, with no C, as either build needs libraries that the other's desktop can lack.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/evenstep/evenstep/internal/probe"
)

const (
	choiceVariable = "EVENSTEP_BACKEND"
	// probeLimit allows for a graphics driver that is loaded from a slow disk.
	probeLimit = 5 * time.Second
)

// backend is the suffix of a build's name.
type backend string

const x11, wayland backend = "x11", "wayland"

func (b backend) beside(launcher string) string { return launcher + "-" + string(b) }

func main() {
	log.SetFlags(0)
	log.SetPrefix(filepath.Base(os.Args[0]) + ": ")
	log.Fatal(launch())
}

// launch returns only if it fails.
func launch() error {
	self, err := os.Executable() // This follows symbolic links.
	if err != nil {
		return err
	}
	chosen, err := choose(self)
	if err != nil {
		return err
	}
	build := chosen.beside(self)
	return fmt.Errorf("cannot start %s, which belongs beside this program: %w", build, syscall.Exec(build, os.Args, os.Environ()))
}

func choose(self string) (backend, error) {
	switch choice := backend(os.Getenv(choiceVariable)); {
	case choice == x11 || choice == wayland:
		return choice, nil
	case choice != "":
		return "", fmt.Errorf("%s is %q; it must be %s or %s", choiceVariable, choice, x11, wayland)
	case os.Getenv("WAYLAND_DISPLAY") == "":
		return x11, nil
	case os.Getenv("DISPLAY") == "":
		return wayland, nil
	}
	if err := try(wayland.beside(self)); err != nil {
		log.Printf("using X11, as Wayland cannot be used: %v", err)
		return x11, nil
	}
	return wayland, nil
}

// try asks the Wayland build whether it can open a window here.
func try(build string) error {
	ctx, cancel := context.WithTimeout(context.Background(), probeLimit)
	defer cancel()
	trial := exec.CommandContext(ctx, build)
	trial.Env, trial.WaitDelay = append(os.Environ(), probe.Variable+"=1"), time.Second
	said, err := trial.CombinedOutput()
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return fmt.Errorf("the desktop gave no answer in %v", probeLimit)
	}
	firstLine, _, _ := strings.Cut(string(said), "\n")
	return errors.New(cmp.Or(firstLine, err.Error()))
}
