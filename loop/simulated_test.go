package loop

import (
	"slices"
	"testing"
	"time"
)

// swapAll submits and swaps a frame after each of some costs, and returns all the feedback.
func swapAll(s *Simulated, costs ...time.Duration) []Feedback {
	for _, cost := range costs {
		s.Spend(cost)
		s.Submit()
		s.Swap()
	}
	s.Swap() // This frame was not submitted, so it gets no feedback.
	s.Spend(time.Second)
	return slices.DeleteFunc(s.Feedback(), func(f Feedback) bool { return f.Kind == FeedbackRendered })
}

func TestSimulatedDisplayGivesFeedbackOnEachFrame(t *testing.T) {
	shown := func(id uint64, at, period time.Duration) Feedback {
		return Feedback{ID: id, Kind: FeedbackShown, At: at, Period: period}
	}
	unknown := []Feedback{{ID: 1, Kind: FeedbackUnknown}, {ID: 2, Kind: FeedbackUnknown}}
	for name, c := range map[string]struct {
		display Simulated
		want    []Feedback
	}{
		"no presentation times": {Simulated{}, unknown},
		"recorded intervals":    {Simulated{ShowTimes: true, Intervals: func() (time.Duration, bool) { return ms, true }}, unknown},
		"a queue":               {Simulated{ShowTimes: true, Queue: 2}, []Feedback{shown(1, 10*ms, 10*ms), shown(2, 20*ms, 10*ms)}},
		"a deadline":            {Simulated{ShowTimes: true, Deadline: 9 * ms}, []Feedback{shown(1, 20*ms, 10*ms), shown(2, 40*ms, 10*ms)}},
		"variable refresh":      {Simulated{ShowTimes: true, VariableRefresh: true, Deadline: 9 * ms}, []Feedback{shown(1, 11*ms, 0), shown(2, 22*ms, 0)}},
		"no vsync":              {Simulated{ShowTimes: true, vsyncOff: true}, []Feedback{{ID: 1, Kind: FeedbackDiscarded}, shown(2, 10*ms, 10*ms)}},
	} {
		c.display.Refresh = 100
		if got := swapAll(&c.display, 2*ms, 2*ms); !slices.Equal(got, c.want) {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestFrameThatIsRenderedAtItsPresentationTimeIsStillRendered(t *testing.T) {
	s := &Simulated{ShowTimes: true, VariableRefresh: true}
	s.Spend(time.Second)
	s.Submit()
	s.Swap()
	if s.Feedback()[0].Kind != FeedbackRendered {
		t.Error("its rendering was taken for another frame's showing")
	}
}
