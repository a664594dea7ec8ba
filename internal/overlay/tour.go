package overlay

import (
	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/internal/framelog"
	"github.com/evenstep/evenstep/internal/palette"
	"github.com/evenstep/evenstep/internal/tour"
	"github.com/evenstep/evenstep/loop"
)

// The tour has one layout, whose text can be read in a window of 640x360.
const (
	tourText, tourTitle = 20, 26
	tourLineSpacing     = 1.22
	// The lesson's text is at the left of the panel, and its table at the right.
	titleBaseline, textBaseline, textWidth        = 38, 72, 750
	tableLeft, columnsLeft, columnWidth, rowPitch = 800, 1016, 124, 28
	// The charts are under the scene's ball.
	tourChartTop, tourChartBottom = 500, 680
)

// estimateMark follows the name of a figure that no presentation feedback confirms.
const estimateMark = ", est."

// DrawTourOffer draws the line that invites a newcomer to the tour.
func (o *Overlay) DrawTourOffer() {
	o.drawBanner("New here? Press Enter for a tour of how a game loop works, in six lessons.", palette.Teal)
}

// drawBanner draws a line of text on a plate, under the panel.
func (o *Overlay) drawBanner(text string, color gfx.Color) {
	const padding = 12
	win := o.win
	style := gfx.TextStyle{Size: tourText, Align: gfx.Centre, Wrap: win.Size()[0] - 2*margin - 2*padding}
	at := vec{win.Size()[0] / 2, Height + 40}
	bounds := win.TextBounds(text, at, style)
	plate := bounds.Size().Add(vec{2 * padding, padding})
	win.RoundRect(bounds.Centre(), plate.Add(vec{3, 3}), 0, 9, color.Fade(0.6))
	win.RoundRect(bounds.Centre(), plate, 0, 8, palette.Night)
	win.StyledText(text, at, style, color)
}

// DrawTour draws the current lesson in place of the panel.
func (o *Overlay) DrawTour(f loop.Frame, t *tour.Tour) {
	win, lesson, width := o.win, t.Lesson(), o.win.Size()[0]
	win.Rect(vec{width / 2, Height}, vec{width, 2}, 0, palette.Line)
	o.drawLessonText(t)
	o.drawTourKeys(t)
	o.drawTrials(f, t)
	switch lesson.Chart {
	case tour.ClocksChart:
		o.drawTimeline(f, gfx.Bounds{Min: vec{margin, tourChartTop}, Max: vec{740, tourChartBottom}}, tourText)
		win.Text("accumulator", vec{tableLeft, tourChartTop + tourText}, tourText, palette.Muted)
		o.drawAccumulator(f, gfx.Bounds{Min: vec{tableLeft, tourChartTop + 50}, Max: vec{width - margin, tourChartBottom}}, tourText)
	case tour.JudderChart:
		o.drawJudder(f, t, gfx.Bounds{Min: vec{margin, tourChartTop + 32}, Max: vec{width - margin, tourChartBottom}})
	case tour.NoChart:
	}
	if obstacle := t.Obstacle(); obstacle != "" {
		o.drawBanner(obstacle, palette.Coral)
	}
}

var lessonStyle = gfx.TextStyle{Size: tourText, Wrap: textWidth, LineSpacing: tourLineSpacing}

func (o *Overlay) drawLessonText(t *tour.Tour) {
	win, lesson := o.win, t.Lesson()
	count := o.label.Reset("").Number(float64(t.Index()+1), 0).Add(" of ").Number(float64(len(tour.Lessons)), 0).String()
	win.Text(count, vec{margin, titleBaseline}, tourTitle, palette.Muted)
	win.Text(lesson.Title, vec{margin + win.TextWidth(count, tourTitle) + 18, titleBaseline}, tourTitle, palette.Amber)
	win.StyledText(lesson.Watch, vec{margin, textBaseline}, lessonStyle, palette.Text)
	win.StyledText(lesson.Why, whyAt, lessonStyle, palette.Muted)
}

// whyAt leaves two lines for what to watch.
var whyAt = vec{margin, textBaseline + 2*tourText*tourLineSpacing + 3}

func (o *Overlay) drawTourKeys(t *tour.Tour) {
	keys := [...]entry{{"Enter", "next"}, {"Backspace", "back"}, {"Esc", "leave"}}
	if t.Index() == len(tour.Lessons)-1 {
		keys[0].meaning = "finish"
	}
	at := vec{tableLeft, titleBaseline - 2}
	for _, key := range keys {
		o.win.Text(key.name, at, tourText, palette.Teal)
		at[0] += o.win.TextWidth(key.name, tourText) + tourText/3.0
		o.win.Text(key.meaning, at, tourText, palette.Muted)
		at[0] += o.win.TextWidth(key.meaning, tourText) + tourText
	}
}

// drawTrials draws a column of figures for each trial. The running one is lit, over a bar of its progress.
func (o *Overlay) drawTrials(f loop.Frame, t *tour.Tour) {
	const headings, firstRow, cell = textBaseline + 4, textBaseline + 38, columnWidth - 6
	win, lesson := o.win, t.Lesson()
	running, progress := t.Trial(f)
	for row, figure := range lesson.Figures {
		o.label.Reset(figure.Name)
		if figure.Estimated && f.Loop.Stats().ShowTimes == loop.Estimated {
			o.label.Add(estimateMark)
		}
		win.Text(o.label.String(), vec{tableLeft, firstRow + rowPitch*float64(row)}, tourText, palette.Muted)
	}
	style := gfx.TextStyle{Size: tourText, Align: gfx.Centre}
	for i, trial := range lesson.Trials {
		left := columnsLeft + columnWidth*float64(i)
		middle, heading, color := left+cell/2, palette.Muted, palette.Muted
		if i == running {
			heading, color = palette.Amber, palette.Text
			win.RoundRect(vec{middle, (headings + Height - 30) / 2}, vec{cell + 8, Height - headings + 16}, 0, 6, palette.Line.Fade(0.55))
			win.Block(gfx.Bounds{Min: vec{left, headings + 8}, Max: vec{left + cell*progress, headings + 11}}, palette.Amber)
		}
		win.StyledText(trial.Name, vec{middle, headings}, style, heading)
		for row, figure := range lesson.Figures {
			o.label.Reset("–")
			if value, known := figure.Of(t.Result(i)); known {
				o.label.Reset("").Number(value, figure.Decimals).Add(figure.Unit)
			}
			win.StyledText(o.label.String(), vec{middle, firstRow + rowPitch*float64(row)}, style, color)
		}
	}
}

// drawJudder draws a bar for each recent frame's animation error, the latest at the right.
func (o *Overlay) drawJudder(f loop.Frame, t *tour.Tour, area gfx.Bounds) {
	// A bar is at least leastBar high, so that even frames show too, and is red from visibleMs up.
	const leastBar, visibleMs = 2, 1
	win, scaleMs := o.win, t.Lesson().ChartMs
	title := vec{area.Min[0], area.Min[1] - 12}
	if f.Loop.Stats().ShowTimes == loop.Estimated && f.Loop.Pacing() != loop.VSync {
		win.Text("This desktop cannot measure judder under a timer.", title, tourText, palette.Muted)
		return
	}
	win.Text("judder in each frame: the game time that passed, against the real time that passed", title, tourText, palette.Muted)
	top := o.label.Reset("").Number(scaleMs, 0).Add(" ms").String()
	win.StyledText(top, vec{area.Max[0], title[1]}, gfx.TextStyle{Size: tourText, Align: gfx.Right}, palette.Muted)
	win.Rect(vec{area.Centre()[0], area.Min[1]}, vec{area.Size()[0], 1}, 0, palette.Line)
	pitch := area.Size()[0] / tour.ErrorHistory
	for n := range tour.ErrorHistory {
		ms, color := framelog.Milliseconds(t.AnimationError(n)), palette.Teal
		if ms >= visibleMs {
			color = palette.Coral
		}
		bar := max(area.Size()[1]*min(ms/scaleMs, 1), leastBar)
		win.Rect(vec{area.Max[0] - pitch*(float64(n)+0.5), area.Max[1] - bar/2}, vec{pitch - 2, bar}, 0, color)
	}
}
