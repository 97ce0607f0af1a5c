// Package shrink reduces an input on which a program fails to a small one on which it still fails.
//
// A search holds the best input so far, and asks an Oracle about smaller candidates. Passes propose
// them, mostly through the search's three strategies: sweep, sample and lower. With a format, a
// shrinker's passes edit the input's tree (sizes.go, numbers.go, chars.go and more). Without one, a
// textShrinker's passes guess at its structure (text.go).
//
// A new rule of the format needs nothing here, because generate writes each candidate and check
// discards those that are invalid. If a rule leaves the passes stuck, because it ties together
// values that they change one at a time, add a pass that changes them together and list it in Input.
package shrink

import (
	"context"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/check"
	"github.com/gavel-judge/gavel/judge/internal/format/edit"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
)

// maxCombined bounds how many values, axes or texts the costly passes try in combination.
const maxCombined = 40

// shrinker edits the draft of the best input so far. The draft is replaced at
// every step, so a pass must hold on to indices and not to nodes.
type shrinker struct {
	*search
	*edit.Draft
}

// Input reduces a valid input that fails to a valid one that is locally minimal
// and still fails. With an error it returns the smallest so far.
func Input(ctx context.Context, f *format.Format, input []byte, fails Oracle) ([]byte, error) {
	draft, err := edit.Open(ctx, f, input)
	if err != nil {
		return input, err
	}
	s := &shrinker{search: newSearch(ctx, input, fails, preferredChars(draft)), Draft: draft}
	s.valid = func(input []byte) (bool, error) { return check.Valid(ctx, f, input) }
	s.adopt = func(best []byte) (err error) {
		s.Draft, err = edit.Open(ctx, f, best)
		return err
	}
	usual := func() {
		s.shorten()
		s.lowerColumns()
		s.simplifyStrings()
		s.simplifyTexts()
		s.lowerValues()
	}
	costly := func() {
		s.shortenWhileLowering()
		s.lowerPairs()
		s.moveChars()
		s.simplifyPoints()
	}
	return s.run(usual, costly)
}

// write returns the edited draft as an input, and reverts the edits. It returns nil if they lead to no input.
func (s *shrinker) write() []byte { return generate.FromDraft(s.Draft, 0) }
