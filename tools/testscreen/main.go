// Testscreen runs a Wayland program on simulated monitors whose presentation times are
// known exactly, and prints as JSON what a viewer would have seen.
//
//	testscreen -hz 143.86 -jitter 1ms evenstep --scene sweep --hud=false --fullscreen
//	testscreen -hz 60 -keys love tools/peers/love flash
//
// The program's GL driver and swaps are real. Motion is measured when the picture is one
// object moving right on a plain background. With -keys, D goes down and up at random
// moments, and the program must answer by changing the middle of the screen.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"
)

// Every monitor is this size, and every window fills one.
const width, height = 640, 360

var (
	rates    = flag.String("hz", "60", "each monitor's refresh rate, with commas between")
	lowest   = flag.Float64("vrr", 0, "variable refresh, from this rate up to -hz")
	latch    = flag.Duration("latch", time.Millisecond, "how long before a refresh its frame must have arrived")
	jitter   = flag.Duration("jitter", 0, "wake the program late by a random time up to this, as a busy desktop does")
	feedback = flag.String("feedback", "on", "wp_presentation: on, off, or silent (offered, but never answered)")
	claim    = flag.String("period", "true", "the period in that feedback: true (0 under -vrr), or always zero or the mode's, as desktops misreport it")
	keys     = flag.Bool("keys", false, "press keys and time the answers")
	keyClock = flag.Duration("key-clock", 0, "add this to the keys' timestamps, as a desktop on another clock does")
	keyLog   = flag.String("key-log", "", "write the time of every press and release to this CSV file")
	warmUp   = flag.Duration("warm-up", 2*time.Second, "time left out of the summary, from a monitor's first frame")
	length   = flag.Duration("for", 0, "stop the program after this long; 0 waits for it to end")
	logPath  = flag.String("log", "", "write every shown frame to this CSV file")
)

// desktop guards every client, window and monitor.
var (
	desktop  sync.Mutex
	monitors []*monitor
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("testscreen: ")
	flag.Parse()
	runtime.GOMAXPROCS(32) // A goroutine in sleepUntil holds its slot, and must not starve the others.
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	if flag.NArg() == 0 {
		return fmt.Errorf("name a program to run; -h lists the flags")
	}
	if !slices.Contains([]string{"true", "zero", "mode"}, *claim) {
		return fmt.Errorf("-period %s: it must be true, zero or mode", *claim)
	}
	for i, text := range strings.Split(*rates, ",") {
		hz, err := strconv.ParseFloat(text, 64)
		if err != nil || !(hz >= 1 && hz <= 1000) || *lowest >= hz {
			return fmt.Errorf("-hz %s: each rate must be from 1 to 1000, and above -vrr", text)
		}
		monitors = append(monitors, newMonitor(i+1, hz))
	}
	dir, err := os.MkdirTemp("", "testscreen")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: filepath.Join(dir, "wayland-0")})
	if err != nil {
		return err
	}
	go serve(listener)
	for _, m := range monitors {
		go m.run()
	}
	if *keys {
		go pressKeys()
	}

	program := exec.Command(flag.Arg(0), flag.Args()[1:]...)
	program.Env = append(os.Environ(), "XDG_RUNTIME_DIR="+dir, "WAYLAND_DISPLAY=wayland-0", "SDL_VIDEODRIVER=wayland", "DISPLAY=")
	program.Stdout, program.Stderr = os.Stderr, os.Stderr
	if err := program.Start(); err != nil {
		return err
	}
	if *length > 0 {
		time.AfterFunc(*length, func() { _ = program.Process.Signal(syscall.SIGTERM) })
	}
	_ = program.Wait()

	desktop.Lock()
	if *logPath != "" {
		if err := writeLog(*logPath); err != nil {
			return err
		}
	}
	if *keyLog != "" {
		if err := writeKeyLog(*keyLog); err != nil {
			return err
		}
	}
	result := report{Exit: program.ProcessState.ExitCode(), PresentationVersion: presentationVersion}
	for _, m := range monitors {
		result.Monitors = append(result.Monitors, m.summarise())
	}
	return json.NewEncoder(os.Stdout).Encode(result)
}
