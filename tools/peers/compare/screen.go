package main

import (
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"strconv"
)

// Each of these runs for 15 s on testscreen, which leaves out the first 3.
const (
	testscreen = "bin/peers/testscreen -warm-up 3s -for 15s "
	evenstep   = " bin/peers/evenstep-wayland --hud=false --fullscreen "
	love       = " love tools/peers/love "
)

var (
	meanError = figure{unit: "ms mean error", read: match(`"error_ms":[^}]*"mean":([0-9.e-]+)`)}
	p90Error  = figure{unit: "ms p90 error", read: match(`"error_ms":[^}]*"p90":([0-9.e-]+)`)}
	rate      = field("fps", "frames/s")
	latency   = field("latency_refreshes", "refreshes")
	missed    = figure{unit: "% missed", read: func(out []byte) (float64, error) {
		missed, _ := field("missed", "").read(out)
		shown, err := field("shown", "").read(out)
		return 100 * missed / (missed + shown), err
	}}
)

func aim(screen, flags string, maxError, minRate float64) contest {
	sweep := testscreen + screen + evenstep + "--scene sweep " + flags
	return contest{"aim", "testscreen " + screen + ", " + flags, []side{
		{"Evenstep", sweep, []figure{meanError.atMost(maxError), rate.atLeast(minRate)}},
		{"Evenstep, --aim=false", sweep + " --aim=false", []figure{meanError, rate}},
	}}
}

// capped is the usual way to stay inside a monitor's range of VRR.
func capped() contest {
	return contest{"aim", "testscreen -hz 144 -vrr 48, --fps 141", []side{
		{"Evenstep", testscreen + "-hz 144 -vrr 48" + evenstep + "--scene sweep --fps 141", []figure{meanError, rate.atMost(141.01)}},
	}}
}

func spikes(screen string, minRate float64) contest {
	return contest{"spikes", "20 ms more in every 15th frame, on testscreen " + screen, []side{
		{"Evenstep", "bin/peers/testscreen -warm-up 3s " + screen + " bin/peers/spikes", []figure{rate.atLeast(minRate), meanError}},
	}}
}

// keys compares pacings, each with the most refresh periods that it may take.
func keys(screen string, vsync, lowLatency float64) contest {
	keyed := testscreen + "-keys " + screen
	flash := keyed + evenstep + "--scene flash"
	usual := latency
	if vsync > 0 {
		usual = latency.atMost(vsync)
	}
	return contest{"latency", "Key to screen on testscreen " + screen, []side{
		{"Evenstep, low-latency", flash + " --pacing low-latency", []figure{latency.atMost(lowLatency), missed.atMost(1)}},
		{"Evenstep", flash, []figure{usual, missed}},
		{"LÖVE", keyed + love + "flash", []figure{latency, missed}},
	}}
}

func jitter() contest {
	const busy = testscreen + "-hz 60 -jitter 2ms -feedback "
	c := contest{"jitter", "testscreen -hz 60 -jitter 2ms; the target is under 0.02x LÖVE", []side{
		{"LÖVE, textbook", busy + "on" + love + "textbook", []figure{p90Error, missed}},
	}}
	for _, feedback := range []string{"on", "off", "silent"} {
		c.sides = append(c.sides, side{"Evenstep, feedback " + feedback, busy + feedback + evenstep + "--scene sweep", []figure{p90Error, missed.atMost(0.5)}})
	}
	return c
}

func lowResolution() contest {
	const scrolling = "bin/peers/testscreen -warm-up 2s -hz 144 bin/peers/sprites-wayland -vsync -for 6s -work "
	return contest{"sprites", "Scroll 160x90 pixels on testscreen -hz 144", []side{
		{"PixelView", scrolling + "view", []figure{meanError, p90Error, missed}},
		{"A plain target, scaled up", scrolling + "target", []figure{meanError, p90Error, missed}},
	}}
}

func logged() contest {
	const ours, screens = "bin/peers/log.csv", "bin/peers/screen.csv"
	differ := figure{unit: "intervals differ", read: func([]byte) (float64, error) { return differences(ours, screens) }}
	return contest{"log", "Logged show intervals against testscreen's own", []side{{
		"Evenstep", testscreen + "-hz 59.94 -jitter 2ms -log " + screens + evenstep + "--scene sweep --lag 12ms..22ms --log " + ours,
		[]figure{differ.atMost(0)},
	}}}
}

// differences counts the intervals of a frame log that are not the screen's, to the nanosecond.
func differences(ours, screens string) (count float64, err error) {
	const displayChange, shownAt = 9, 3
	intervals, err := column(ours, displayChange)
	if err != nil {
		return 0, err
	}
	shown, err := column(screens, shownAt)
	// The screen also saw the blank frame before the first.
	extra := len(shown) - 1 - len(intervals)
	if err != nil || extra < 0 || extra > 1 {
		return 0, fmt.Errorf("%d intervals were logged for %d frames (%w)", len(intervals), len(shown), err)
	}
	for i, interval := range intervals {
		if math.Abs(shown[extra+i+1]-shown[extra+i]-interval) > 1e-5 {
			count++
		}
	}
	return count, nil
}

// column returns the numbers in a column of a CSV file.
func column(path string, index int) (values []float64, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	for _, row := range rows {
		if value, err := strconv.ParseFloat(row[index], 64); err == nil {
			values = append(values, value)
		}
	}
	return values, err
}
