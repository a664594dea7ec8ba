package gamepad

import (
	"encoding/hex"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// maxFile is several times the size of SDL_GameControllerDB.
	maxFile = 4 << 20
	// GLFW passes over a longer line, and refuses a longer name.
	maxLine, maxName = 1023, 127
)

// Mapping says which of a pad's buttons and axes is which. It is a line in SDL's format.
type Mapping struct {
	guid string
	rest string // from the comma after it
}

// Parse reads SDL's mappings. It returns all the good ones, and an error that names the first bad line.
func Parse(r io.Reader) (mappings []Mapping, firstErr error) {
	raw, err := io.ReadAll(io.LimitReader(r, maxFile+1))
	if err != nil {
		return nil, err
	}
	if len(raw) > maxFile {
		return nil, fmt.Errorf("it is over %d MB, which is too long for gamepad mappings", maxFile>>20)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	if err != nil {
		return nil, err
	}
	lines := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text))
	for i, line := range strings.Split(lines, "\n") {
		guid, _, _ := strings.Cut(strings.TrimSpace(line), ",")
		// SDL has mappings for whole drivers too, which name no device.
		if strings.Trim(line, ", \t") == "" || strings.HasPrefix(guid, "#") || slices.Contains([]string{"xinput", "hidapi", "default"}, guid) {
			continue
		}
		if mapping, ok := parseLine(line); ok {
			mappings = append(mappings, mapping)
		} else if firstErr == nil {
			firstErr = fmt.Errorf("line %d is no gamepad mapping: it must be 32 hexadecimal digits, a name and bindings such as a:b0, with commas between, in at most %d bytes", i+1, maxLine)
		}
	}
	return mappings, firstErr
}

func parseLine(line string) (Mapping, bool) {
	fields := strings.Split(line, ",")
	for i := range fields {
		fields[i] = strings.TrimSpace(fields[i])
	}
	id, err := hex.DecodeString(fields[0])
	if err != nil || len(id) != 16 || len(fields) < 3 || !strings.Contains(fields[2], ":") {
		return Mapping{}, false
	}
	// GLFW drops a whole mapping for one binding to half an axis, such as +leftx.
	bindings := slices.DeleteFunc(fields[2:], func(b string) bool { return b == "" || b[0] == '+' || b[0] == '-' })
	name := fields[1][:min(len(fields[1]), maxName)]
	m := Mapping{strings.ToLower(fields[0]), "," + name + "," + strings.Join(bindings, ",") + ","}
	return m, len(m.guid)+len(m.rest) <= maxLine
}
