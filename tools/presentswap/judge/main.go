// Judge reads two of presentswap's logs of the sweep scene, one aimed and one not, and fails
// unless aiming removes most of the judder and keeps most of the frames.
//
//	judge HZ AIMED.log UNAIMED.log
//
// It takes times from Xvfb's count of vblanks, and positions from the pictures.
package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"log"
	"math"
	"os"
	"slices"
	"strconv"
)

const (
	// An aimed run may have this share of an unaimed one's mean error, and must have that share of its frames.
	mostError, leastFrames = 0.25, 0.75

	warmUpSeconds = 3
	modeSkip      = 2
	// A step further back than wrapPixels is the object starting over.
	wrapPixels = 100
	// An object whose mass is off by more than massTolerance is partly outside the picture.
	massTolerance = 0.02
)

// present is a line of the log.
type present struct {
	vblank, microseconds, x, mass float64
	mode, corner                  int
}

type result struct{ fps, meanErrorMs float64 }

func main() {
	log.SetFlags(0)
	if len(os.Args) != 4 {
		log.Fatal("usage: judge HZ AIMED.log UNAIMED.log")
	}
	hz, errRate := strconv.ParseFloat(os.Args[1], 64)
	aimed, errAimed := judge(os.Args[2], hz)
	unaimed, errUnaimed := judge(os.Args[3], hz)
	if err := cmp.Or(errRate, errAimed, errUnaimed); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("aimed: %.1f FPS, mean error %.2f ms\nnot aimed: %.1f FPS, mean error %.2f ms\n", aimed.fps, aimed.meanErrorMs, unaimed.fps, unaimed.meanErrorMs)
	if !(aimed.meanErrorMs <= mostError*unaimed.meanErrorMs && aimed.fps >= leastFrames*unaimed.fps) {
		log.Fatalf("aiming must leave at most %v of the error, and at least %v of the frames", mostError, leastFrames)
	}
}

func judge(path string, hz float64) (result, error) {
	presents, err := read(path)
	if err != nil {
		return result{}, fmt.Errorf("%s: %w", path, err)
	}
	seconds := (presents[len(presents)-1].microseconds - presents[0].microseconds) / 1e6
	return result{fps: float64(len(presents)-1) / seconds, meanErrorMs: meanError(presents) * 1000 / hz}, nil
}

// read returns the presents that reached the screen after the warm-up.
func read(path string) (presents []present, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	lines, start := bufio.NewScanner(file), 0.0
	for lines.Scan() {
		var p present
		if _, err := fmt.Sscan(lines.Text(), &p.vblank, &p.microseconds, &p.mode, &p.x, &p.mass, &p.corner); err != nil {
			return nil, err
		}
		start = cmp.Or(start, p.microseconds)
		if p.microseconds > start+warmUpSeconds*1e6 && p.mode != modeSkip {
			presents = append(presents, p)
		}
	}
	if len(presents) < 2 {
		return nil, errors.New("no frames follow the warm-up")
	}
	return presents, lines.Err()
}

// meanError returns, in refresh periods, how far the time that each step's motion stands for is from the time that it took.
func meanError(presents []present) float64 {
	byMass := slices.SortedFunc(slices.Values(presents), func(a, b present) int { return cmp.Compare(a.mass, b.mass) })
	whole := func(p present) bool { return math.Abs(p.mass/byMass[len(byMass)/2].mass-1) < massTolerance }
	type step struct{ pixels, periods float64 }
	var steps []step
	var total step
	for i, to := range presents[1:] {
		from := presents[i]
		s := step{to.x - from.x, to.vblank - from.vblank}
		if s.pixels > -wrapPixels && whole(from) && whole(to) {
			steps, total = append(steps, s), step{total.pixels + s.pixels, total.periods + s.periods}
		}
	}
	speed, sum := total.pixels/total.periods, 0.0
	for _, s := range steps {
		sum += math.Abs(s.pixels/speed - s.periods)
	}
	return sum / float64(len(steps))
}
