package terminal

import (
	"strings"

	"github.com/fatih/color"

	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// style wraps text in the escape codes for a colour or a weight.
type style func(string) string

// styles are the styles that reports use. Without colour, each returns its text unchanged.
type styles struct {
	good, bad, warn, dim, bold style
	// goodHighlight and badHighlight pick out the token at which a diff's two sides first differ.
	goodHighlight, badHighlight style
}

func newStyles(colored bool) styles {
	newStyle := func(attributes ...color.Attribute) style {
		c := color.New(attributes...)
		c.EnableColor()
		return func(s string) string {
			if !colored || s == "" {
				return s
			}
			return c.Sprint(s)
		}
	}
	return styles{
		good:          newStyle(color.FgGreen),
		bad:           newStyle(color.FgRed),
		warn:          newStyle(color.FgYellow),
		dim:           newStyle(color.Faint),
		bold:          newStyle(color.Bold),
		goodHighlight: newStyle(color.FgGreen, color.ReverseVideo),
		badHighlight:  newStyle(color.FgRed, color.ReverseVideo),
	}
}

func (s styles) verdictStyle(v problem.Verdict) style {
	switch v {
	case problem.Accepted:
		return s.good
	case problem.Skipped:
		return s.dim
	case problem.JudgeError:
		return s.warn
	default:
		return s.bad
	}
}

// verdict writes a verdict in its colour.
func (s styles) verdict(v problem.Verdict) string { return s.verdictCell(v, 0) }

// verdictCell writes a verdict in its colour, padded to a width.
func (s styles) verdictCell(v problem.Verdict, width int) string {
	return s.verdictStyle(v)(padRight(string(v), width))
}

// checkMark returns a green tick or a red cross.
func (s styles) checkMark(ok bool) string {
	if ok {
		return s.good("✓")
	}
	return s.bad("✗")
}

// headline joins a bold title and some phrases with faint dots, as in "AC · 3 of 3 cases passed".
func (s styles) headline(title string, phrases ...string) string {
	return strings.Join(append([]string{s.bold(title)}, phrases...), s.dim(" · "))
}
