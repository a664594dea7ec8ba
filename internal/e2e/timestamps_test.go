//go:build linux

package e2e

import (
	"encoding/json"
	"fmt"
	"math"
	"testing"
)

// keyLatencies runs flash under keys, and returns the mean time from key to screen by the app's count and by testscreen's.
func keyLatencies(t *testing.T, screen string) (own, seen float64) {
	t.Helper()
	p, summary, _ := onTestscreen(t, "-keys -warm-up 0s "+screen, "--scene flash --hud=false --fullscreen --duration 3s --lag 12ms")
	var result struct {
		Monitors []struct {
			Latency struct{ Mean float64 } `json:"latency_ms"`
		}
	}
	if err := json.Unmarshal(p.stdout.Bytes(), &result); err != nil || result.Monitors[0].Latency.Mean == 0 {
		t.Fatal(err, &p.stdout)
	}
	return summary.KeyLatencyMs, result.Monitors[0].Latency.Mean
}

func TestFlashAgreesWithTheScreenOnTheTimeFromKeyToScreen(t *testing.T) {
	repeatIfStalled(t, func() error {
		if own, seen := keyLatencies(t, ""); math.Abs(own-seen) > 1 {
			return fmt.Errorf("flash says %v ms, and testscreen %v", own, seen)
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
