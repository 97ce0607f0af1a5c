package engine

import (
	"sync/atomic"
	"time"
)

// Event is something that happened while gavel worked. The engine and the workflows emit events,
// and every live display reads them through Options.Listener.
type Event interface{ isEvent() }

// Progress says how far a stage of the work has come. A stage that cannot be counted has no Total.
type Progress struct {
	Stage       string
	Done, Total int
}

// ProblemStarted announces that the events which follow are about one of several problems.
type ProblemStarted struct{ ID string }

// SolutionsStarted announces that some programs are about to be run side by side, each on the
// same number of cases.
type SolutionsStarted struct {
	// Labels are those that the programs' CaseJudged events will have.
	Labels []string
	Cases  int
}

// CaseJudged gives the final result of a case. The events of one run come in the order of its
// cases, and the run's Report has the same verdicts.
type CaseJudged struct {
	// Label is that of the run's RunOptions.
	Label string
	// Index is the place of the case among the Total of the run.
	Index, Total int
	Result       Result
}

// Searched says how far a search for a failing or a slow input has come.
type Searched struct {
	Tests int
	// Size is that of the smallest failing input, once there is one.
	Size int
	// Slowest is the longest time that a search for a slow input has seen.
	Slowest time.Duration
}

// Notice is one line about the connection to other machines, or about a worker's jobs.
type Notice struct{ Text string }

func (Progress) isEvent()         {}
func (ProblemStarted) isEvent()   {}
func (SolutionsStarted) isEvent() {}
func (CaseJudged) isEvent()       {}
func (Searched) isEvent()         {}
func (Notice) isEvent()           {}

// Emit passes an event to the listener, if there is one.
func (e *Engine) Emit(event Event) {
	if e.options.Listener != nil {
		e.options.Listener(event)
	}
}

// StartStage announces a stage of total steps, and returns the function to call after each.
// That function is safe for concurrent use.
func (e *Engine) StartStage(stage string, total int) (stepDone func()) {
	var done atomic.Int64
	e.Emit(Progress{Stage: stage, Total: total})
	return func() {
		e.Emit(Progress{Stage: stage, Done: int(done.Add(1)), Total: total})
	}
}
