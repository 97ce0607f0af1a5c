package terminal

import (
	"fmt"
	"io"
	"strings"

	"github.com/fatih/color"
)

const (
	defaultWidth = 80
	minWidth     = 20
)

// Printer writes reports to a terminal or a pipe.
type Printer struct {
	w     io.Writer
	width int

	good, bad, warn, dim, bold func(string) string
	// goodMark and badMark pick out the differing token of a diff.
	goodMark, badMark func(string) string
}

// NewPrinter returns a Printer for a screen of width columns; 0 means not known.
func NewPrinter(w io.Writer, color bool, width int) *Printer {
	if width <= 0 {
		width = defaultWidth
	}
	p := &Printer{w: w, width: max(width, minWidth)}
	p.setStyles(color)
	return p
}

func (p *Printer) setStyles(enabled bool) {
	style := func(attributes ...color.Attribute) func(string) string {
		c := color.New(attributes...)
		c.EnableColor()
		return func(s string) string {
			if !enabled || s == "" {
				return s
			}
			return c.Sprint(s)
		}
	}
	p.good, p.bad, p.warn = style(color.FgGreen), style(color.FgRed), style(color.FgYellow)
	p.dim, p.bold = style(color.Faint), style(color.Bold)
	p.goodMark, p.badMark = style(color.FgGreen, color.ReverseVideo), style(color.FgRed, color.ReverseVideo)
}

// printf drops write errors: a closed terminal must not change a verdict.
func (p *Printer) printf(format string, args ...any) {
	_, _ = fmt.Fprintf(p.w, format, args...)
}

// Plain returns what a printer without colour prints.
func Plain(show func(*Printer)) string {
	var printed strings.Builder
	show(NewPrinter(&printed, false, 120))
	return strings.TrimRight(printed.String(), "\n")
}
