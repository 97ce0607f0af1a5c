package program

import (
	"cmp"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// OwnNames has, by the name under which a file was built, the name that its author gave it. A file gets another
// name to suit a driver, or so that equal files are judged once. The build and the cached results know only that one.
type OwnNames map[string]string

// OwnNames lists the files that were renamed to suit a driver.
func (p *Program) OwnNames() OwnNames {
	if p.Bundle == nil {
		return nil
	}
	return p.Bundle.ownNames
}

// Replace puts the own names into what a compiler or a runtime has printed.
func (names OwnNames) Replace(printed string) string {
	const delimiters = " \n\"'(),:"
	if len(names) == 0 {
		return printed
	}
	var replaced strings.Builder
	for {
		end := strings.IndexAny(printed, delimiters)
		if end < 0 {
			end = len(printed)
		}
		word := printed[:end]
		replaced.WriteString(cmp.Or(names[strings.TrimPrefix(word, "./")], word))
		if end == len(printed) {
			return replaced.String()
		}
		replaced.WriteByte(printed[end])
		printed = printed[end+1:]
	}
}

// WithMessages returns the program with its compiler's messages changed by a function.
func (p *Program) WithMessages(change func(string) string) *Program {
	changed := *p
	changed.CompilerWarnings = change(p.CompilerWarnings)
	if p.Failure != nil {
		failure := *p.Failure
		failure.Reason = change(failure.Reason)
		failure.Log = change(failure.Log)
		failure.Hints = lists.Map(failure.Hints, change)
		changed.Failure = &failure
	}
	return &changed
}
