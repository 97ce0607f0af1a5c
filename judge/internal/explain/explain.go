// Package explain says why a case failed: it shows the input and the difference, finds the test
// that is at fault, records a dialogue, and gives hints. It reads results and changes none.
//
// Pass an [Explainer] in engine.RunOptions to have the failures of a run explained, or call
// [Failure] on a single attempt.
package explain

import (
	"cmp"
	"context"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// inputLines is how many lines of an input or an output are shown.
const inputLines = 8

// Explainer is the engine.Explainer.
type Explainer struct {
	// LongDialogues keeps more of the end of each dialogue.
	LongDialogues bool
}

// Failure describes a submission's failed attempt in full. The attempt must still be open.
func Failure(ctx context.Context, failed *engine.Attempt) (*engine.Detail, error) {
	detail, err := Explainer{}.Attempt(ctx, failed)
	if err != nil {
		return nil, err
	}
	return Explainer{}.NarrowToTest(ctx, failed.Submission, failed.Case, detail)
}

// Attempt describes a submission's failed attempt, which must still be open.
func (e Explainer) Attempt(ctx context.Context, failed *engine.Attempt) (*engine.Detail, error) {
	detail, err := describeOutput(failed)
	if err != nil {
		return nil, err
	}
	detail.Crash = failed.Crash
	addHints(ctx, failed, detail)
	if failed.Submission.Prepared.Problem.Interactor != nil {
		err = e.addDialogue(ctx, failed, detail)
	}
	return detail, err
}

// NearMiss names the first slip of form in an attempt's output and files, with the leniency that forgives them all.
// It is zero unless some keys of a checker would make the attempt pass.
func (Explainer) NearMiss(a *engine.Attempt) (compare.NearMiss, error) {
	if a.WrongExit || a.Rejected {
		return compare.NearMiss{}, nil
	}
	wrong := a.WrongFiles
	if a.Mismatch != nil {
		printed := engine.WrongFile{Answer: *a.Case.Answer, Mismatch: a.Mismatch, Comparer: a.Comparer}
		printed.Content = a.Output
		wrong = append([]engine.WrongFile{printed}, wrong...)
	}
	var all compare.NearMiss
	for _, output := range wrong {
		if output.Mismatch == nil || output.IsBinary {
			return compare.NearMiss{}, nil
		}
		misses, err := compare.FindNearMisses(output.Answer, output.Content, output.Comparer, output.Mismatch)
		if err != nil || len(misses) == 0 || misses[0].Leniency == (compare.Leniency{}) {
			return compare.NearMiss{}, err
		}
		all = cmp.Or(all, misses[0])
		all.Leniency = all.Leniency.Union(misses[0].Leniency)
	}
	return all, nil
}

// Fault shows what one of the problem's own programs failed on. It returns nil if there is nothing to show.
func (Explainer) Fault(fault *engine.Fault) *engine.Detail {
	if fault.Disputed != nil {
		detail, _ := describeOutput(fault.Disputed) // Without the diff, the input is still worth showing.
		detail.Author = "reference"
		return detail
	}
	if fault.Input != nil {
		detail := describeInput(*fault.Input, fault.Settings)
		if fault.Hint != "" {
			detail.Hints = []string{fault.Hint}
		}
		return detail
	}
	return nil
}

// describeOutput shows the input, and how the outputs differ if they were checked. It returns a Detail even with an error.
func describeOutput(a *engine.Attempt) (detail *engine.Detail, err error) {
	detail = describeInput(a.Case.Input, a.Case.Settings)
	switch {
	case a.Mismatch != nil:
		detail.Diff, err = compare.Explain(*a.Case.Answer, a.Output, a.Comparer, a.Mismatch)
	case a.Rejected:
		detail.Rejected = true
		detail.Output = excerpt(a.Output)
		detail.Answer = excerpt(*cmp.Or(a.Case.Answer, &store.Blob{}))
	}
	if err != nil {
		return detail, err
	}
	return detail, addWrongFiles(a, detail)
}

func excerpt(content store.Blob) compare.Window {
	window, _ := compare.Excerpt(content, 1, inputLines) // What cannot be read is shown as empty.
	return window
}
