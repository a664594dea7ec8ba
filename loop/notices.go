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

// notices says each thing once.
type notices struct {
	log  *log.Logger
	said []notice
}

func (n *notices) say(what notice) {
	if !slices.Contains(n.said, what) {
		n.said = append(n.said, what)
		n.log.Print(what)
	}
}
