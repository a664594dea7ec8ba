package bench

import (
	"cmp"
	"context"
	"errors"
	"log"
	"slices"

	"github.com/evenstep/evenstep/internal/bench/probe"
	"github.com/evenstep/evenstep/loop/input"
)

// probe looks for VRR and the compositor's deadline. It misses vblanks on purpose,
// so it comes after the loop has ended, and its frames are in no take.
func (s *survey) probe(ctx context.Context) error {
	result, err := probe.Run(s.display, s.entry.ReportedHz, func() error { return s.drawProbe(ctx) })
	switch {
	case errors.Is(err, probe.ErrNoFeedback):
		log.Printf("%s could not be probed for variable refresh: %v", s.entry.Title(), err)
		return nil
	case err != nil:
		return err
	}
	s.entry.Probe = &result
	s.publish()
	return nil
}

func (s *survey) drawProbe(ctx context.Context) error {
	status := s.display.Poll(func() {})
	switch {
	case ctx.Err() != nil || status.Closed || slices.Contains(status.Events, input.Press(input.KeyEscape)):
		return cmp.Or(status.Err, errInterrupted)
	case s.screen == nil:
		return nil
	case s.screen.unplugged():
		return errUnplugged
	}
	s.screen.drawProbe()
	return nil
}
