package engine

import (
	"context"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/program"
)

// Runner runs a program on cases. The engine has one for this machine, and the package cluster
// has one for others. The loop in loop.go decides which cases are run, and a Runner only runs them.
type Runner interface {
	// Run judges the job's First case. It may judge some of the Later ones as well, if that
	// saves time. It is called concurrently.
	Run(ctx context.Context, job Job) (*Outcome, error)
	// Toolchain returns text that changes with anything that a language is built and run with there.
	Toolchain(ctx context.Context, language *program.Language) (string, error)
}

// Job asks a Runner for results.
type Job struct {
	Prepared   *Prepared
	Submission *Submission
	Options    RunOptions
	// First is the index, among Prepared.Cases, of the case whose result is needed now.
	First int
	// Later lists the cases after First that are still worth running, as far as is known.
	Later func() []int
	// DetailsLeft says how many more failures are to get a Detail.
	DetailsLeft func() int
}

// Outcome is what came of a Job.
type Outcome struct {
	// Program is the submission's program as it was built. If it has a Failure, there are no Results.
	Program *program.Program
	// Results are by the index of the case.
	Results map[int]Result
}

// UnservedError means that a Runner has workers, but none with all of some languages.
type UnservedError struct{ Languages []string }

func (e *UnservedError) Error() string { return "no worker has " + strings.Join(e.Languages, " and ") }

// localRunner runs one case at a time on this machine. The loop keeps several of them going.
type localRunner struct{ engine *Engine }

func (localRunner) Run(ctx context.Context, job Job) (*Outcome, error) {
	result, err := job.Submission.judgeAndExplain(ctx, job.Prepared.Cases[job.First], job.Options, job.DetailsLeft)
	if err != nil {
		return nil, err
	}
	return &Outcome{Program: job.Submission.Program, Results: map[int]Result{job.First: result}}, nil
}

func (r localRunner) Toolchain(ctx context.Context, language *program.Language) (string, error) {
	toolchain, err := r.engine.Programs.Toolchain(ctx, language)
	if err != nil {
		return "", err
	}
	return toolchain.Version, nil
}
