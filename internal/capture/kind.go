package capture

import "strings"

// OtherFileError says that a file is no capture of frames, as opposed to a damaged one.
type OtherFileError string

func (e OtherFileError) Error() string { return string(e) }

// otherFiles lists what tools write beside their captures, or in place of them, by words of a first line.
var otherFiles = []struct {
	words []string
	is    OtherFileError
}{
	{[]string{"Hardware monitoring log"}, "it is a hardware monitoring log of MSI Afterburner, which holds about a sample a second and no frames; capture with PresentMon, FrameView or CapFrameX"},
	{[]string{"benchmark completed", "frames rendered"}, "it is a benchmark summary of MSI Afterburner, which holds no frames; capture with PresentMon, FrameView or CapFrameX"},
	{[]string{"% Min FPS", "Average FPS"}, "it is a summary of MangoHud, which holds no frames; they are in the file of the same name without _summary"},
	{[]string{"Log Name", "Avg FPS"}, "it is a summary of FrameView, which holds no frames; they are in the files that its Log Name column lists"},
	{[]string{"Average FPS (Application)"}, "it is a summary of OCAT, which holds no frames; they are in the OCAT-*.csv files beside it"},
	{[]string{"Total Frames", "Average FPS"}, "it is a summary of PresentMon, which holds no frames; they are in the file of the same name without -stats"},
}

// checkKind names a file that is known to hold no frames. Afterburner's has a Frametime column, and would be misread.
func checkKind(lines []string) error {
	const firstLines = 5 // A spreadsheet may have put a title above.
	for _, line := range lines[:min(len(lines), firstLines)] {
		for _, other := range otherFiles {
			if containsAll(line, other.words) {
				return other.is
			}
		}
	}
	return nil
}

func containsAll(line string, words []string) bool {
	for _, word := range words {
		if !strings.Contains(line, word) {
			return false
		}
	}
	return true
}
