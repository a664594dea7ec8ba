package capture

import (
	"cmp"
	"strings"
	"unicode"
)

// set stores a value by the name that CapFrameX or MangoHud gives it.
func (s *Setup) set(name, value string) {
	switch strings.ToLower(strings.TrimSpace(name)) {
	case "processname":
		s.Application = strings.TrimSpace(value)
	case "gpu":
		s.GPU = nameIn(value)
	case "resolution", "resolutioninfo":
		s.Resolution = nameIn(value)
	}
}

// nameIn returns "" for a cell that names nothing, such as a figure in a column that is also called GPU.
func nameIn(cell string) string {
	cell = strings.TrimSpace(cell)
	if isNA(cell) || !strings.ContainsFunc(cell, unicode.IsLetter) && !strings.Contains(cell, "×") {
		return ""
	}
	return cell
}

// setupIn reads the lines before a header. CapFrameX writes //GPU=name, and MangoHud a row of names over a row of values.
func setupIn(lines []string, separator rune) (s Setup) {
	for i, line := range lines {
		name, value, ok := strings.Cut(strings.Trim(line, "\",;\t\r\n"), "=")
		if ok && strings.HasPrefix(name, "//") {
			s.set(name[len("//"):], value)
		}
		header := split(line, separator)
		if find(header, "os") == 0 && i+1 < len(lines) {
			values := split(lines[i+1], separator)
			for j := range min(len(header), len(values)) {
				s.set(header[j], values[j])
			}
		}
	}
	return s
}

// setupOf adds what a first row says to what the file says elsewhere.
func (l *layout) setupOf(row []string) Setup {
	size := nameIn(l.cell(row, resolution))
	if l.optional(row, width) > 0 && l.optional(row, height) > 0 {
		size = l.cell(row, width) + "x" + l.cell(row, height)
	}
	return Setup{
		Application: l.cell(row, application),
		GPU:         cmp.Or(nameIn(l.cell(row, gpuName)), l.setup.GPU),
		Resolution:  cmp.Or(size, l.setup.Resolution),
	}
}
