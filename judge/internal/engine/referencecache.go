package engine

import (
	"context"
	"strconv"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// answerWork describes a run of the reference.
type answerWork struct {
	Reference *program.Program
	Case      problem.Case
	Rules     problem.Judging
	// Interaction is the key of the judging if an interactor has a part in the answer.
	Interaction store.Digest
}

// keptRun is what the cache holds of a run besides the content of its outputs, each of which is an entry of its own.
type keptRun struct {
	Status int
	Files  []keptFile
}

type keptFile struct{ Name, Missing, Similar string }

// cachedRun returns the output, the exit status and the files of the reference on a case. The Execution need not be closed.
func (r Reference) cachedRun(ctx context.Context, c problem.Case) (*Execution, error) {
	built, err := r.build(ctx)
	if err != nil {
		return nil, err
	}
	work, err := r.describeRun(ctx, built, c)
	if err != nil {
		return nil, err
	}
	produce := func() (*Execution, error) {
		run, err := r.run(ctx, c)
		if err != nil {
			return nil, err
		}
		if err := r.prepared.Engine.checkBuild(ctx, built); err != nil {
			run.Close()
			return nil, err
		}
		return run, nil
	}
	cache := r.prepared.Engine.Cache
	if !work.Rules.MayHaveFilesOrExitCode(c) {
		output, err := cachedOutput(cache, work, produce)
		return &Execution{Verdict: problem.Accepted, Output: output}, err
	}

	key, err := store.KeyOf(work)
	if err != nil {
		return nil, err
	}
	if kept := recallRun(cache, key); kept != nil {
		return kept, nil
	}
	run, err := produce()
	if err != nil {
		return nil, err
	}
	keepRun(cache, key, run)
	kept := recallRun(cache, key)
	if kept == nil {
		return run, nil
	}
	run.Close()
	return kept, nil
}

func (r Reference) describeRun(ctx context.Context, built *program.Program, c problem.Case) (work answerWork, err error) {
	work = answerWork{Reference: built, Case: c.Content().WithContext(ctx), Rules: r.prepared.Problem.Judging}
	// The reference's outputs are not checked, so trying another checker or other answers need not run it again.
	work.Rules.Checker = problem.Checker{}
	work.Case.Comparer = nil
	work.Case.Settings = work.Case.ForAnotherInput() // This drops the stored files.
	if work.Rules.Interactor == nil {
		work.Case.Answer = nil
	} else {
		work.Interaction, err = keyOfJudging(ctx, r.prepared)
	}
	return work, err
}

func keyOfPart(run store.Digest, part string) store.Digest { return store.Key(run.String(), part) }

// keepRun reports no failure, because a full cache costs only time.
func keepRun(cache *store.Cache, key store.Digest, run *Execution) {
	kept := keptRun{Status: run.Facts.ExitCode}
	err := cache.Put(keyOfPart(key, "output"), run.Output)
	for i, file := range run.Files {
		kept.Files = append(kept.Files, keptFile{Name: file.Name, Missing: file.Missing, Similar: file.Similar})
		if err == nil {
			err = cache.Put(keyOfPart(key, strconv.Itoa(i)), file.Content)
		}
	}
	if err == nil {
		cache.Keep(key, kept)
	}
}

// recallRun returns nil unless every part of the run is still in the cache.
func recallRun(cache *store.Cache, key store.Digest) *Execution {
	var kept keptRun
	if !cache.Recall(key, &kept) {
		return nil
	}
	output, found := cache.Get(keyOfPart(key, "output"))
	if !found {
		return nil
	}
	run := &Execution{Verdict: problem.Accepted, Output: output}
	run.Facts.ExitCode = kept.Status
	for i, file := range kept.Files {
		content, found := cache.Get(keyOfPart(key, strconv.Itoa(i)))
		if !found {
			return nil
		}
		run.Files = append(run.Files, WrittenFile{Name: file.Name, Content: content, Missing: file.Missing, Similar: file.Similar})
	}
	return run
}
