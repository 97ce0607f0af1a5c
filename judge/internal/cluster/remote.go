package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// Run has a worker judge the job's first case and the later ones that are still wanted, and waits
// for the outcome. With Toolchain, it makes a Coordinator an engine.Runner.
func (c *Coordinator) Run(ctx context.Context, job engine.Job) (*engine.Outcome, error) {
	if job.Submission.Unchecked || job.Submission.CaseTimes != nil {
		return nil, errors.New("the workers' protocol cannot say how this program is to be run")
	}
	encoded, err := c.problems.do(job.Prepared, func() (*encodedProblem, error) { return encodeProblem(job.Prepared) })
	if err != nil {
		return nil, err
	}
	sent := job.Submission.Program
	options := optionsOf(job)
	outcome, err := c.do(ctx, encoded, sent.Bundle.Pack(), options)
	if err != nil {
		return nil, err
	}

	built := *sent
	built.Failure = outcome.Failure
	built.Toolchain = outcome.Toolchain
	built.Entry = outcome.Entry
	built.UsesLibraries = outcome.UsesLibraries
	built.CompilerWarnings = outcome.CompilerWarnings
	if built.Failure != nil {
		return &engine.Outcome{Program: &built}, nil
	}
	if len(outcome.Results) == 0 || len(outcome.Results) > len(options.Cases) {
		return nil, fmt.Errorf("the worker %s gave %d results for %d cases", outcome.Worker, len(outcome.Results), len(options.Cases))
	}
	results := map[int]engine.Result{}
	for i, result := range outcome.Results {
		result.Worker = outcome.Worker
		result.Toolchain = outcome.Toolchain
		results[options.Cases[i]] = result
	}
	return &engine.Outcome{Program: &built, Results: results}, nil
}

// optionsOf ends a job at any result after which the engine might skip cases, since a worker knows nothing of the scoring.
func optionsOf(job engine.Job) jobOptions {
	s, p := job.Submission, job.Prepared.Problem
	failureMayDiscount := p.StopsAtFailure || p.Grading() != nil
	return jobOptions{
		Cases:         append([]int{job.First}, job.Later()...),
		Limits:        s.Limits,
		Overtime:      s.Overtime,
		NoRetry:       s.NoRetry,
		ExpectSlow:    s.KnownSlow(),
		NearMisses:    job.Options.NearMisses,
		Serial:        job.Options.Serial,
		Details:       job.DetailsLeft(),
		StopAtFailure: job.Options.FailFast || job.Options.SkipDiscounted && failureMayDiscount,
		StopAtTimeout: job.Options.StopAtTimeout || job.Options.MostTimeouts > 0,
	}
}

// do sends one job and waits for its outcome.
func (c *Coordinator) do(
	ctx context.Context, p *encodedProblem, submission *program.PackedSource, options jobOptions,
) (*jobOutcome, error) {
	needs := slices.Concat(p.needs, needsOf(submission))
	slices.Sort(needs)
	job := outgoingJob{needs: slices.Compact(needs), problem: p.snapshot, cases: p.content}
	if err := c.requireWorker(ctx, job.needs); err != nil {
		return nil, err
	}
	// A job is encoded only once it has room in the window, so that the waiting ones take little memory.
	if err := c.window.room.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer c.window.room.Release(1)

	var err error
	job.submission, err = encode(submission)
	if err != nil {
		return nil, err
	}
	job.options, err = encode(options)
	if err != nil {
		return nil, err
	}
	data, err := c.run(ctx, job)
	if err != nil {
		return nil, err
	}
	return c.readResult(ctx, data)
}

// Toolchain describes all the toolchains with which the workers would judge a language.
func (c *Coordinator) Toolchain(ctx context.Context, language *program.Language) (string, error) {
	_, err := c.waitForWorker(ctx, []string{language.ID}) // If there is no such worker, Run reports it.
	return strings.Join(c.workers.toolchains(language.ID), "\n"), err
}

// noWorkerError tells a cluster that has no workers from one whose workers lack the languages or are too old.
func (c *Coordinator) noWorkerError(languages []string) error {
	if c.workers.availability(nil) != available {
		return fmt.Errorf(`no worker is connected to %s; start one with "gavel worker --nats %[1]s"`, c.conn.server)
	}
	features := lists.Filter(languages, isFeature)
	languages = slices.DeleteFunc(slices.Clone(languages), isFeature)
	hasLanguages := c.workers.availability(languages) == available
	hasFeatures := c.workers.availability(features) == available
	if len(features) > 0 && (hasLanguages || !hasFeatures) {
		return fmt.Errorf("the workers' gavel is too old for this problem, which needs %s; update it", strings.Join(features, " and "))
	}
	return &engine.UnservedError{Languages: languages}
}

// readResult returns the outcome or the error in a resultMessage.
func (c *Coordinator) readResult(ctx context.Context, data []byte) (*jobOutcome, error) {
	var result resultMessage
	if err := json.Unmarshal(data, &result); err != nil {
		return nil, fmt.Errorf("a worker's result cannot be read: %w", err)
	}
	switch {
	case result.Stored != nil:
		var spool store.Spool
		defer spool.Close()
		if err := c.conn.download(ctx, *result.Stored, &spool); err != nil {
			return nil, err
		}
		return decode[jobOutcome](spool.Blob())
	case result.Damaged != nil:
		c.mu.Lock()
		defer c.mu.Unlock()
		c.damaged[*result.Damaged] = true
		return nil, errors.New(result.Error + "; the next run stores it anew")
	case result.Outcome == nil:
		return nil, errors.New(result.Error)
	}
	return result.Outcome, nil
}

// encodedProblem is a problem as it is sent with each job.
type encodedProblem struct {
	snapshot object
	// content has the inputs and the answers that the snapshot names.
	content map[store.Digest]store.Blob
	// needs are the problem's features, and the languages of its helpers.
	needs []string
}

func encodeProblem(prepared *engine.Prepared) (*encodedProblem, error) {
	snapshot, content, err := snapshotOf(prepared)
	if err != nil {
		return nil, err
	}
	encoded := &encodedProblem{content: content, needs: snapshot.features()}
	for _, helper := range snapshot.helpers() {
		encoded.needs = append(encoded.needs, helper.Source.Language)
	}
	encoded.snapshot, err = encode(snapshot)
	return encoded, err
}
