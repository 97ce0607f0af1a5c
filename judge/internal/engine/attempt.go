package engine

import (
	"context"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/score"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// Attempt is a program's run on one case, judged, with its output still at hand.
type Attempt struct {
	// Execution is that of the last pass, with the time and the memory of the worst.
	*Execution
	// Submission is nil if the output was given to Prepared.Check.
	Submission *Submission
	// Case has its answer, if that was needed.
	Case   problem.Case
	Credit score.Credit
	// Rerun means that the figures are from a second run, alone.
	Rerun bool
	// Unanswered means that there is no answer to check the output against.
	Unanswered bool
	// WithoutDebug means that a debug build went over a limit, so that this is the attempt of the ordinary build.
	WithoutDebug bool
	// Crash is set if a submission crashed, and its runtime said how.
	Crash *Crash
	// Memcheck is what the memory check made of the case.
	Memcheck Memcheck

	// Mismatch is the first difference, if the output was compared by Comparer and found wrong.
	Mismatch *compare.Mismatch
	Comparer compare.Options
	// Rejected means that a checker program refused the output.
	Rejected bool
	// WrongFiles are the output files that are missing or were not accepted.
	WrongFiles []WrongFile
	// InteractorFault is set if the interactor failed only because the program had ended.
	InteractorFault *Fault

	call invocation
	// referenceRun holds the answer, if the reference was run for this attempt.
	referenceRun *Execution
	// interactorCPU is how long the program may have had to wait for the interactor.
	interactorCPU time.Duration
}

// Close frees the output and the answer.
func (a *Attempt) Close() {
	if a.Execution != nil {
		a.Execution.Close()
	}
	if a.referenceRun != nil {
		a.referenceRun.Close()
	}
}

// Result sums the attempt up.
func (a *Attempt) Result() Result {
	stderr := a.Facts.Stderr
	if a.Submission == nil || a.Submission.Program.Debug == nil {
		stderr = shorten(stderr) // What a debug build prints is wanted in full.
	}
	return Result{
		Name:    a.Case.Name,
		Verdict: a.Verdict,
		Message: a.Message,
		Time:    a.Facts.CPU,
		Wall:    a.Facts.Wall,
		Memory:  a.Facts.Memory,
		Credit:  a.Credit,
		Rerun:   a.Rerun,
		Stopped: a.Verdict == problem.TimeLimit && (a.Facts.Over.CPU || a.Facts.Over.Wall),
		Stderr:  stderr,

		WithoutDebug: a.WithoutDebug,
		Unanswered:   a.Unanswered,
		Memcheck:     a.Memcheck,
	}
}

// explainedResult is Result with the explanations that the options ask for. A failure gets a Detail only if explainFailure is set.
func (a *Attempt) explainedResult(ctx context.Context, options RunOptions, explainFailure bool) (result Result, err error) {
	a.Output = a.Output.WithContext(ctx) // The explainer may read it many times.
	result = a.Result()
	showsOutput := a.Unanswered && options.KeptOutput > 0
	showsDialogue := options.Dialogues && a.Submission.Prepared.Problem.Interactor != nil
	switch {
	case explainFailure && a.Verdict.Failed():
		result.Detail, err = options.Explainer.Attempt(ctx, a)
	case !a.Verdict.Failed() && (showsOutput || showsDialogue):
		result.Detail, err = options.Explainer.Unfailed(ctx, a)
	}
	if err != nil {
		return Result{}, err
	}
	if showsOutput {
		result.Output, err = a.keepOutput(options.KeptOutput)
		if err != nil {
			return Result{}, err
		}
	}
	switch {
	case options.NearMisses && a.FailsOnlyByExitStatus(ctx):
		result.NearMiss = MissExitCode
	case options.NearMisses:
		var miss compare.NearMiss
		miss, err = options.Explainer.NearMiss(a)
		result.NearMiss = miss.Kind
		result.Leniency = miss.Leniency
	}
	return result, err
}

// keepOutput copies the start of the output. It returns nil if the program talked with an interactor.
func (a *Attempt) keepOutput(most units.Size) (*Output, error) {
	if a.Submission.Prepared.Problem.Interactor != nil {
		return nil, nil
	}
	size := a.Output.Size()
	start, err := a.Output.Head(min(size, int64(most)))
	if err != nil {
		return nil, err
	}
	emptyExcerpt, err := compare.Excerpt(a.Output, 1, 0) // All the lines come after it, and it counts them.
	return &Output{Start: start, Size: units.Size(size), Lines: emptyExcerpt.After}, err
}

// waitedForInteractor reports whether the interactor was still working when the wall clock ran out.
func (a *Attempt) waitedForInteractor() bool {
	const busyShare = 0.125
	return a.Facts.Over.Wall && a.interactorCPU.Seconds() > busyShare*a.Facts.Wall.Seconds()
}
