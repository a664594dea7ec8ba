// Package page is what the pages of bench, analyze and compare share: their look, their charts, and how they are stored.
package page

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"html/template"
	"io"
	"strings"
	"unicode"
)

//go:embed frame.html
var frame string

// New makes a page of a body, which defines "title" and "body".
func New(body string) *template.Template {
	page := template.New("page").Funcs(template.FuncMap{"chart": Chart.html, "printable": Printable, "ordinal": Ordinal})
	return template.Must(template.Must(page.Parse(frame)).Parse(body))
}

// JSON returns a function that writes a value for people to read too.
func JSON[T any](value T) func(io.Writer) error {
	return func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(value)
	}
}

// Printable keeps a name from steering the terminal that it is printed on.
func Printable(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return '?'
	}, name)
}

// Ordinal writes a rank so that it is not taken for a monitor's number.
func Ordinal(rank int) string {
	suffix := "th"
	if last := rank % 10; last >= 1 && last <= 3 && rank%100/10 != 1 {
		suffix = [...]string{"st", "nd", "rd"}[last-1]
	}
	return fmt.Sprint(rank, suffix)
}
