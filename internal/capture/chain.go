package capture

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// maxListed bounds the list of swap chains in a message, and its memory.
const maxListed = 50

// Filter picks one swap chain out of a capture. Its zero value takes them all.
type Filter struct {
	Process   string // a name or an ID
	SwapChain *uint64
}

// chain identifies a stream of frames in a capture.
type chain struct {
	application, process string
	address              uint64
}

// ParseAddress reads a swap chain's address: hexadecimal, with or without 0x and padding.
func ParseAddress(text string) (uint64, error) {
	address, err := strconv.ParseUint(strings.TrimPrefix(strings.TrimPrefix(text, "0x"), "0X"), 16, 64)
	if err != nil {
		return 0, fmt.Errorf("%.40q is not a hexadecimal address, such as 0x19D7EF5E390", text)
	}
	return address, nil
}

func (l *layout) chainOf(row []string) (c chain, err error) {
	c.application, c.process = l.cell(row, application), l.cell(row, process)
	if l.has(swapChain) {
		c.address, err = ParseAddress(l.cell(row, swapChain))
	}
	return c, err
}

func (c chain) passes(f Filter) bool {
	return (f.Process == "" || f.Process == c.process || strings.EqualFold(f.Process, c.application)) &&
		(f.SwapChain == nil || *f.SwapChain == c.address)
}

// chains counts the rows of each chain.
type chains struct {
	list []chain
	rows []int
}

func (s *chains) add(c chain) {
	if i := slices.Index(s.list, c); i >= 0 {
		s.rows[i]++
	} else if len(s.list) < maxListed {
		s.list, s.rows = append(s.list, c), append(s.rows, 1)
	}
}

func (s *chains) anyPasses(f Filter) bool {
	return slices.ContainsFunc(s.list, func(c chain) bool { return c.passes(f) })
}

func (s *chains) String() string {
	var text strings.Builder
	for i, c := range s.list {
		fmt.Fprintf(&text, "\n  --process %s --swapchain 0x%X  (%q, %d frames)", c.process, c.address, c.application, s.rows[i])
	}
	return text.String()
}
