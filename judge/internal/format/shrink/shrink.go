package shrink

import (
	"context"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/check"
	"github.com/gavel-judge/gavel/judge/internal/format/edit"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
)

// fewValues is how many values an input may have for passes that try them in pairs.
const fewValues = 40

// shrinker edits the survey of the best input so far. That is replaced at every
// step, so passes hold on to places and not to nodes.
type shrinker struct {
	*search
	*edit.Draft
}

// Input reduces a valid input that fails to a valid one that is locally minimal
// and still fails. With an error it returns the smallest so far.
func Input(ctx context.Context, f *format.Format, input []byte, fails Oracle) ([]byte, error) {
	first, err := edit.Open(f, input)
	if err != nil {
		return input, err
	}
	var plainest strings.Builder
	for _, sheet := range first.Texts {
		if plainest.Len() < 1<<12 {
			plainest.WriteString(sheet.Alphabet.Uncounted)
		}
	}
	s := &shrinker{newSearch(ctx, input, fails, plainest.String()), first}
	s.valid = func(candidate []byte) bool { return check.Valid(f, candidate) }
	s.adopt = func(best []byte) { s.Draft, _ = edit.Open(f, best) } // it was valid a moment ago
	return s.run(func() {
		s.shorten()
		s.lowerColumns()
		s.simplifyTexts()
		s.lowerValues()
	}, func() {
		s.shortenWhileLowering()
		s.lowerPairs()
		s.moveChars()
	})
}

func (s *shrinker) shorten() {
	s.sample(func() int { return len(s.Axes) }, func(i int) {
		s.sweep(func() int {
			if i >= len(s.Axes) {
				return 0
			}
			return s.Axes[i].Length()
		}, int(edit.Removals), func(from, to, way int) []byte {
			if a := s.Axes[i]; a.Supports(edit.Removal(way)) {
				s.Remove(a, from, to, edit.Removal(way))
			}
			return s.candidate()
		})
	})
}

func (s *shrinker) offer(candidate []byte) {
	s.tryInOrder(func(yield func(int, []byte) bool) { yield(0, candidate) })
}

// shortenWhileLowering removes one part and lowers one lone value, as a row of a maze goes with a step of its path.
func (s *shrinker) shortenWhileLowering() {
	lone := slices.DeleteFunc(s.lowerable(), func(p place) bool { return len(s.Columns[p.slot].Cells) > 1 })
	s.tryInOrder(func(yield func(int, []byte) bool) {
		for _, a := range s.Axes[:min(len(s.Axes), fewValues)] {
			for from := range min(a.Length(), fewValues) {
				for _, p := range lone {
					for by := 1; by <= 2 && s.cell(p) != a.Size; by++ {
						s.Remove(a, from, from+1, edit.Renumber)
						if s.step(p, by); !yield(0, s.candidate()) {
							return
						}
					}
				}
			}
		}
	})
}

// candidate writes the edited draft and reverts the edits. It returns nil if they lead to no input.
func (s *shrinker) candidate() []byte { return generate.FromDraft(s.Draft, 0) }
