//go:build linux

package e2e

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/evenstep/evenstep/internal/framelog"
	"github.com/evenstep/evenstep/internal/virtual"
)

const (
	// keyChanges is how many presses and releases are timed in a run.
	keyChanges = 60
	// earlyChanges come in about the first second, while the pacer settles and moves game time against the clock.
	earlyChanges = 10
)

// checkPresses compares the times that the program presses found with those at which its keys were sent.
func checkPresses(p *program, sentMs []float64) error {
	const stampedColumn, polledColumn, stepColumn = 0, 1, 2
	var stamped, polled float64
	var stepped []float64
	for i, row := range p.table("presses.csv") {
		stamped += math.Abs(number(row[stampedColumn])-sentMs[i]) / keyChanges
		polled += math.Abs(number(row[polledColumn])-sentMs[i]) / keyChanges
		stepped = append(stepped, number(row[stepColumn])-sentMs[i])
	}
	// The whole spread is tested on a fake clock. Here one late frame would decide it. Without TimedInput the middle half spans 8 ms.
	settled := slices.Sorted(slices.Values(stepped[earlyChanges:]))
	last := len(settled) - 1
	middleHalf := settled[last-last/4] - settled[last/4]
	figures := fmt.Sprintf("the mean error is %.2f ms by timestamp and %.2f ms by poll; by tick, all spread over %.2f ms and the middle half over %.2f ms",
		stamped, polled, settled[last]-settled[0], middleHalf)
	if stamped >= 1 || polled < 4 || middleHalf > 2 {
		return errors.New(figures)
	}
	p.Log(figures)
	return nil
}

func TestPressesAreTimedWithinAMillisecondOnWayland(t *testing.T) {
	repeatIfStalled(t, func() error {
		p := start(t, "testscreen", fmt.Sprint("-keys -key-log keys.csv ", bin, "/presses-wayland -changes ", keyChanges))
		p.exits(0)
		var sentMs []float64
		for _, row := range p.table("keys.csv") {
			sentMs = append(sentMs, number(row[0]))
		}
		return checkPresses(p, sentMs)
	})
}

// The error includes the time that xdotool takes to pass a key on.
func TestPressesAreTimedWithinAMillisecondOnX11(t *testing.T) {
	virtual.Xvfb(t)
	repeatIfStalled(t, func() error {
		p := start(t, "presses-x11", fmt.Sprint("-changes ", keyChanges))
		p.await("the first frame", func() bool { return strings.Contains(p.read("stderr"), "ready") })
		p.do("xdotool search --name Presses windowfocus --sync")
		keyboard := exec.CommandContext(t.Context(), "xdotool", "-")
		commands, err := keyboard.StdinPipe()
		if err = cmp.Or(err, keyboard.Start()); err != nil {
			t.Fatal(err)
		}
		defer func() { _, _ = commands.Close(), keyboard.Wait() }()
		time.Sleep(time.Second) // The loop finds out that there is no vsync.

		const keycodeD, leastGap, mostExtra = 40, 80 * time.Millisecond, 40 * time.Millisecond
		random := rand.New(rand.NewPCG(1, 1))
		var sentMs []float64
		for i := range keyChanges {
			time.Sleep(leastGap + time.Duration(random.Int64N(int64(mostExtra))))
			var now unix.Timespec
			_ = unix.ClockGettime(unix.CLOCK_MONOTONIC, &now)
			sentMs = append(sentMs, framelog.Milliseconds(time.Duration(now.Nano())))
			fmt.Fprintln(commands, [...]string{"keydown", "keyup"}[i%2], "--delay 0", keycodeD)
		}
		p.exits(0)
		return checkPresses(p, sentMs)
	})
}

// keyLatencies runs flash under keys, and returns the mean time from key to screen by the app's count and by testscreen's.
func keyLatencies(t *testing.T, screen string) (own, seen float64) {
	t.Helper()
	p, summary, _ := onTestscreen(t, "-keys -warm-up 0s "+screen, "--scene flash --hud=false --fullscreen --duration 3s --lag 12ms")
	var result struct {
		Monitors []struct {
			Latency struct{ Mean float64 } `json:"latency_ms"`
		}
	}
	err := json.Unmarshal(p.stdout.Bytes(), &result)
	if err != nil || result.Monitors[0].Latency.Mean == 0 {
		t.Fatal(err, &p.stdout)
	}
	return summary.KeyLatencyMs, result.Monitors[0].Latency.Mean
}

func TestFlashAgreesWithTheScreenOnTheTimeFromKeyToScreen(t *testing.T) {
	repeatIfStalled(t, func() error {
		own, seen := keyLatencies(t, "")
		t.Logf("flash says %.2f ms, and testscreen %.2f", own, seen)
		if math.Abs(own-seen) > 1 {
			return errors.New("they differ by over 1 ms")
		}
		return nil
	})
}

// A key waits half a frame for its poll, on average, and the poll's time leaves that out.
func TestKeysStampedOnAnotherClockArriveWithThePollsTime(t *testing.T) {
	repeatIfStalled(t, func() error {
		if own, seen := keyLatencies(t, "-key-clock -1h"); own <= 0 || own > seen-2 {
			return fmt.Errorf("flash says %v ms, and testscreen %v", own, seen)
		}
		return nil
	})
}
