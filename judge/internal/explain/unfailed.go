package explain

import (
	"context"

	"github.com/gavel-judge/gavel/judge/internal/engine"
)

// Unfailed describes an attempt that passed or that has no answer. It shows the input, and the
// dialogue if there was one. The attempt must still be open.
func (e Explainer) Unfailed(ctx context.Context, attempt *engine.Attempt) (*engine.Detail, error) {
	detail := describeInput(attempt.Case.Input, attempt.Case.Settings)
	if attempt.Submission.Prepared.Problem.Interactor == nil {
		return detail, nil
	}
	err := e.addDialogue(ctx, attempt, detail)
	return detail, err
}
