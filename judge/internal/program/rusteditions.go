package program

import (
	"context"
	"errors"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/text"
)

// asksForRust2024 matches rustc's messages about what only that edition allows, and no line of a source that it quotes.
var asksForRust2024 = text.LazyRegexp(`(?m)^(?:error|\s*= (?:note|help)).*(?:Rust|edition) 2024`)

// runUnderSomeEdition builds Rust under the first edition that takes it, since a source does not say which it
// is written in. If none does, the failure is that of 2021, or of 2024 if the source plainly needs that one.
func (j *buildJob) runUnderSomeEdition(ctx context.Context) error {
	flags := j.values["flags"]
	words := slices.Concat(flags, slices.Concat(j.bundle.Language.build...))
	if len(optionValues(words, "--edition")) > 0 {
		return j.runSteps(ctx)
	}
	editions := []string{"2021", "2024", "2018", "2015"}
	if j.bundle.Rules.ReplacesFlags {
		editions = editions[:1] // Another edition has other warnings, and could take what the problem's flags refuse.
	}
	var shown *Failure
	for _, edition := range editions {
		j.values["flags"] = slices.Concat(flags, []string{"--edition", edition})
		err := j.runSteps(ctx)
		failure, failed := errors.AsType[*Failure](err)
		if !failed || !failure.IsInSource() {
			return err
		}
		if shown == nil {
			shown = failure
		}
		needsThisEdition := edition == "2024" && asksForRust2024().MatchString(shown.Log)
		// An old compiler refuses the edition itself, and then blames no line.
		if needsThisEdition && j.bundle.isBlamedIn(failure.Log) {
			shown = failure
		}
	}
	return shown
}
