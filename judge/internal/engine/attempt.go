package engine

import (
	"time"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/score"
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

	// Mismatch is the first difference, if the output was compared by Comparer and found wrong.
	Mismatch *compare.Mismatch
	Comparer compare.Options
	// Rejected means that a checker program refused the output.
	Rejected bool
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
		Stderr:  shorten(a.Facts.Stderr),
	}
}

// waitedForInteractor reports whether the interactor was still working when the wall clock ran out.
func (a *Attempt) waitedForInteractor() bool {
	const busyShare = 0.125
	return a.Facts.Over.Wall && a.interactorCPU.Seconds() > busyShare*a.Facts.Wall.Seconds()
}
