package engine

import (
	"cmp"
	"context"
	"os"
	"sync"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// Each cache key in this package is store.KeyOf a struct that describes the work. The structs
// hold whole parts of the model, so a field that is added to the model counts without a change here.

// gavelBuild changes with gavel's own executable, which may have learnt to judge better.
var gavelBuild = sync.OnceValue(func() store.Digest {
	path, _ := os.Executable() // If it is unknown, all builds of gavel count as one.
	return store.Stamp(path)
})

// judgingWork is all that a verdict depends on besides the program, its limits and the case.
type judgingWork struct {
	Gavel        store.Digest
	Rules        problem.Judging
	Helpers      []*program.Program
	HelperLimits problem.Limits
	Sandbox      []string
}

// keyOfJudging builds the checkers and the interactor, and so may return a *Fault.
func keyOfJudging(ctx context.Context, p *Prepared) (store.Digest, error) {
	helpers, err := p.Builder.BuildOwn(ctx, problem.CheckerRole, problem.InteractorRole)
	if err != nil {
		return store.Digest{}, err
	}
	return store.KeyOf(judgingWork{
		Gavel:        gavelBuild(),
		Rules:        p.Problem.Judging,
		Helpers:      helpers,
		HelperLimits: helperLimits(p.Problem),
		Sandbox:      p.Engine.Sandbox.Enforced().Layers.Names(),
	})
}

// CacheKey identifies the content of the cases and the way in which they are judged. It is for
// a problem that was prepared with Remember.
func (p *Prepared) CacheKey() (store.Digest, error) {
	type judgedCases struct {
		Judging store.Digest
		Cases   []store.Digest
	}
	return store.KeyOf(judgedCases{Judging: p.judgingKey, Cases: p.caseKeys})
}

// computeCaseKeys reads only the cases whose keys are needed: all of them if results are
// remembered, and else those that may be duplicates because their sizes agree.
func (p *Prepared) computeCaseKeys(ctx context.Context) error {
	if !p.remember && !p.Problem.RunDuplicatesOnce {
		return nil
	}
	type size struct{ input, answer int64 }
	sizes := make([]size, len(p.Cases))
	casesOfSize := map[size]int{}
	if !p.remember {
		for i, c := range p.Cases {
			sizes[i] = size{input: c.Input.Size(), answer: cmp.Or(c.Answer, &store.Blob{}).Size()}
			casesOfSize[sizes[i]]++
		}
	}
	_, err := p.Engine.Each(ctx, len(p.Cases), func(ctx context.Context, i int) (_ bool, err error) {
		if p.remember || casesOfSize[sizes[i]] > 1 {
			p.caseKeys[i], err = store.KeyOf(p.Cases[i].Content().WithContext(ctx))
		}
		return false, err
	})
	return err
}
