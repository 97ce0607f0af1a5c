package program

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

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

// Replacer returns a function that puts the own names into what a compiler or a runtime has printed.
func (names OwnNames) Replacer() func(printed string) string {
	builtAs := slices.Sorted(maps.Keys(names))
	quoted := lists.Map(builtAs, func(name string) string { return regexp.QuoteMeta(strings.ToValidUTF8(name, "?")) })
	place := sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)(^|[ "'(])(?:\./)*(` + strings.Join(quoted, "|") + `)([:"',)]| uses |$)`)
	})
	return func(printed string) string {
		if !slices.ContainsFunc(builtAs, func(name string) bool { return strings.Contains(printed, name) }) {
			return printed
		}
		return place().ReplaceAllStringFunc(printed, func(found string) string {
			parts := place().FindStringSubmatch(found)
			return parts[1] + cmp.Or(names[parts[2]], parts[2]) + parts[3]
		})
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
