package cluster

import (
	"context"
	"sync"

	"github.com/gavel-judge/gavel/judge/internal/grade"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// maxProblems bounds how many problems a worker keeps in memory, since it may live through any number of them.
const maxProblems = 32

// executor downloads the parts of a job, and has the worker's engine judge it.
type executor struct {
	engine     *grade.Engine
	workerName string
	downloads  *downloadCache

	mu       sync.Mutex
	problems map[store.Digest]*grade.Deputy
}

// newExecutor returns an executor whose shared downloads end with ctx.
func newExecutor(ctx context.Context, conn *connection, engine *grade.Engine, workerName string) *executor {
	return &executor{
		engine:     engine,
		workerName: workerName,
		downloads:  &downloadCache{conn: conn, cache: engine.Cache, workerCtx: ctx},
		problems:   map[store.Digest]*grade.Deputy{},
	}
}

// execute does the job in a jobMessage, and returns a result with its outcome.
func (e *executor) execute(ctx context.Context, data []byte) (resultMessage, error) {
	job, err := parseJob(data)
	if err != nil {
		return resultMessage{}, err
	}
	deputy, err := e.loadProblem(ctx, job.Problem)
	if err != nil {
		return resultMessage{}, err
	}
	order, err := fetchValue[grade.Order](ctx, e.downloads.getShared, job.Options)
	if err != nil {
		return resultMessage{}, err
	}
	submission, err := fetchValue[program.PackedSource](ctx, e.downloads.get, job.Submission)
	if err != nil {
		return resultMessage{}, err
	}
	outcome, err := deputy.Carry(ctx, submission, *order, e.downloads.getShared)
	if err != nil {
		return resultMessage{}, err
	}
	outcome.Worker = e.workerName
	return resultMessage{Outcome: outcome}, nil
}

// loadProblem returns what judges submissions on a problem. It is kept for the problem's later jobs.
func (e *executor) loadProblem(ctx context.Context, digest store.Digest) (*grade.Deputy, error) {
	e.mu.Lock()
	known := e.problems[digest]
	e.mu.Unlock()
	if known != nil {
		return known, nil
	}
	brief, err := fetchValue[grade.Brief](ctx, e.downloads.getShared, digest)
	if err != nil {
		return nil, err
	}
	deputy, err := e.engine.Deputy(brief)
	if err != nil {
		return nil, err
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	if len(e.problems) >= maxProblems {
		clear(e.problems)
		e.downloads.known.Clear()
	}
	e.problems[digest] = deputy
	return deputy, nil
}

// fetchValue gets an object with fetch, and decodes it.
func fetchValue[V any](ctx context.Context, fetch grade.Fetch, digest store.Digest) (*V, error) {
	content, err := fetch(ctx, digest)
	if err != nil {
		return nil, err
	}
	return decode[V](content)
}
