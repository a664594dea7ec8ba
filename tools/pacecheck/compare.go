package main

import (
	"errors"
	"fmt"
	"runtime"
	"sync"
)

// The classes of the runs that have no fault.
const withFeedback, withoutFeedback = "feedback", "no_feedback"

// comparison is one scenario, as each loop played it.
type comparison struct {
	scenario
	ours, textbook result
	harms          []string
}

func (c comparison) String() string {
	return fmt.Sprintf("%q %v\n  ours %+.4v\n  textbook %+.4v", c.harms, c.scenario, c.ours, c.textbook)
}

func (c comparison) class() string {
	switch {
	case c.after.Fault != noFault:
		return string(c.after.Fault)
	case c.after.Tells == noFeedback:
		return withoutFeedback
	default:
		return withFeedback
	}
}

// scenarios returns those of count seeds, and then those of the first faulty seeds with each fault.
func scenarios(from, count, faulty uint64) (all []scenario) {
	for i := range count {
		all = append(all, newScenario(from+i))
	}
	for _, f := range faults {
		for i := range faulty {
			all = append(all, newScenario(from+i).withFault(f))
		}
	}
	return all
}

func compare(s scenario) (comparison, error) {
	frames, err := playEvenstep(s)
	if err != nil {
		return comparison{}, fmt.Errorf("%v: %w", s, err)
	}
	ours, textbook := watch(frames), watch(playTextbook(s))
	return comparison{s, ours, textbook, harms(s.after, ours, textbook)}, nil
}

// compareAll plays the scenarios on every core.
func compareAll(all []scenario) ([]comparison, error) {
	runs, errs := make([]comparison, len(all)), make([]error, len(all))
	var workers sync.WaitGroup
	cores := runtime.GOMAXPROCS(0)
	for core := range cores {
		workers.Go(func() {
			for i := core; i < len(all); i += cores {
				runs[i], errs[i] = compare(all[i])
			}
		})
	}
	workers.Wait()
	return runs, errors.Join(errs...)
}
