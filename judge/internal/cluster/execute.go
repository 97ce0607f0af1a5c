package cluster

import (
	"context"
	"fmt"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/explain"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// execute does the job in a jobMessage: it downloads the parts, and has the worker's engine run them.
func (h *jobHandler) execute(ctx context.Context, data []byte) (resultMessage, error) {
	message, err := parseJob(data)
	if err != nil {
		return resultMessage{}, err
	}
	// What the job uses is pinned only while it runs, so the cache is trimmed as the worker goes.
	scoped, release := h.engine.Scope()
	defer release()
	job := incomingJob{engine: scoped, downloads: h.downloads}
	if err := job.download(ctx, message); err != nil {
		return resultMessage{}, err
	}
	outcome, err := job.run(ctx)
	if err != nil {
		return resultMessage{}, err
	}
	outcome.Worker = h.workerName
	return resultMessage{Outcome: outcome}, nil
}

// incomingJob is a job as a worker does it.
type incomingJob struct {
	engine    *engine.Engine
	downloads *downloadCache

	snapshot   *problemSnapshot
	options    *jobOptions
	submission *program.PackedSource
}

func (j *incomingJob) download(ctx context.Context, message jobMessage) (err error) {
	j.snapshot, err = downloadValue[problemSnapshot](ctx, j, message.Problem)
	if err != nil {
		return err
	}
	j.options, err = downloadValue[jobOptions](ctx, j, message.Options)
	if err != nil {
		return err
	}
	j.submission, err = downloadValue[program.PackedSource](ctx, j, message.Submission)
	if err != nil {
		return err
	}
	return j.snapshot.check()
}

func downloadValue[V any](ctx context.Context, j *incomingJob, digest store.Digest) (*V, error) {
	content, err := j.downloads.get(ctx, j.engine.Cache, digest)
	if err != nil {
		return nil, err
	}
	return decode[V](content)
}

// run takes the same steps as a run on one machine does.
func (j *incomingJob) run(ctx context.Context) (*jobOutcome, error) {
	prepared, err := j.engine.Prepare(ctx, j.snapshot.problem(), engine.PrepareOptions{SkipValidatorCheck: true})
	if err != nil {
		return nil, err
	}
	built, err := j.build(ctx, prepared.Builder)
	if err != nil {
		return nil, err
	}
	outcome := &jobOutcome{
		Failure:          built.Failure,
		Toolchain:        built.Toolchain,
		Entry:            built.Entry,
		UsesLibraries:    built.UsesLibraries,
		CompilerWarnings: built.CompilerWarnings,
	}
	if built.Failure != nil {
		return outcome, nil
	}
	cases, err := j.downloadCases(ctx)
	if err != nil {
		return nil, err
	}

	prepared = prepared.WithCases(cases)
	submission := prepared.NewSubmission(built)
	submission.Policy = engine.Policy{Limits: j.options.Limits, Overtime: j.options.Overtime, NoRetry: j.options.NoRetry}
	if j.options.ExpectSlow {
		submission.ExpectSlow()
	}
	results, err := prepared.RunCases(ctx, submission, engine.RunOptions{
		FailFast:      j.options.StopAtFailure,
		StopAtTimeout: j.options.StopAtTimeout,
		Serial:        j.options.Serial,
		Explainer:     explain.Explainer{},
		Details:       j.options.Details,
		NearMisses:    j.options.NearMisses,
	})
	// The only cases that a worker skips are those after the one that ended the job.
	outcome.Results = slices.DeleteFunc(results, func(r engine.Result) bool { return r.Verdict == problem.Skipped })
	return outcome, err
}

func (j *incomingJob) build(ctx context.Context, builder *engine.Builder) (*program.Program, error) {
	bundle, err := j.engine.Programs.Languages.Unpack(j.submission)
	if err != nil {
		return nil, err
	}
	if len(bundle.Files) == 0 {
		return nil, diag.Errorf(diag.Pos{}, "the submission has no files")
	}
	return builder.CompileComplete(ctx, bundle)
}

// downloadCases returns the cases that the job asks for.
func (j *incomingJob) downloadCases(ctx context.Context) ([]problem.Case, error) {
	cases := make([]problem.Case, len(j.options.Cases))
	_, err := j.engine.Each(ctx, len(cases), func(ctx context.Context, i int) (bool, error) {
		index := j.options.Cases[i]
		if index < 0 || index >= len(j.snapshot.Cases) {
			return false, fmt.Errorf("there is no case %d", index)
		}
		var err error
		cases[i], err = j.downloadCase(ctx, j.snapshot.Cases[index])
		return false, err
	})
	return cases, err
}

func (j *incomingJob) downloadCase(ctx context.Context, sent caseSnapshot) (problem.Case, error) {
	input, err := j.downloads.get(ctx, j.engine.Cache, sent.Input)
	if err != nil {
		return problem.Case{}, err
	}
	if !sent.hasAnswer() {
		return sent.problemCase(input, nil), nil
	}
	answer, err := j.downloads.get(ctx, j.engine.Cache, sent.Answer)
	return sent.problemCase(input, &answer), err
}
