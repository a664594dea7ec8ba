package loop

import (
	"log"
	"slices"
)

type notice string

const (
	noticeNoVSync   notice = "vsync is not working here, so frames are paced by a timer until it is"
	noticeSuspended notice = "the game was suspended, and resumes where it was"
	noticeOverload  notice = "steps cannot keep up with real time, so the game is slowing down"
)

// notices logs each notice once.
type notices struct {
	log    *log.Logger
	logged []notice
}

func (n *notices) logOnce(what notice) {
	if !slices.Contains(n.logged, what) {
		n.logged = append(n.logged, what)
		n.log.Print(what)
	}
}
