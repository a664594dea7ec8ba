package main

import (
	"fmt"
	"os"
)

// ticks is the time of all cores since Linux started: what was used, and what a
// virtual machine wanted and its host gave to others.
type ticks struct{ used, stolen float64 }

func readTicks() (ticks, error) {
	stat, err := os.ReadFile("/proc/stat")
	if err != nil {
		return ticks{}, err
	}
	var user, nice, system, idle, waiting, hardIRQ, softIRQ, stolen float64
	_, err = fmt.Sscan(string(stat), new(string), &user, &nice, &system, &idle, &waiting, &hardIRQ, &softIRQ, &stolen)
	return ticks{user + nice + system + hardIRQ + softIRQ, stolen}, err
}

// stolenSince returns the share of the time wanted that was stolen.
func (t ticks) stolenSince(before ticks) float64 {
	used, stolen := t.used-before.used, t.stolen-before.stolen
	return stolen / (used + stolen)
}
