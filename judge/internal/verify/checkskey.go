package verify

import (
	"context"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// checksWork describes what the Checks depend on. It holds whole cases, with the places where
// they are written, so that a cached finding never points at a line that has moved.
type checksWork struct {
	// Judging stands for the checker, the interactor and gavel itself.
	Judging *engine.Prepared
	Path    string
	// Spec is the file that declares the format, if there is one. Findings name its lines.
	Spec      store.Blob
	Rules     problem.InputRules
	Programs  []*program.Program
	Cases     []problem.Case
	SelfTests problem.SelfTests
	// SavedSizes change with the line endings and the encoding of an input, which its content does not show.
	SavedSizes []int64
}

func checksKey(ctx context.Context, prepared *engine.Prepared) (store.Digest, error) {
	p := prepared.Problem
	programs, err := prepared.Builder.BuildOwn(ctx, problem.ValidatorRole, problem.GeneratorRole)
	if err != nil {
		return store.Digest{}, err
	}
	work := checksWork{
		Judging:   prepared,
		Path:      p.Path,
		Rules:     p.InputRules,
		Programs:  programs,
		Cases:     prepared.Cases,
		SelfTests: p.SelfTests,
	}
	if p.Format != nil {
		work.Spec = store.File(p.Path)
	}
	for _, c := range prepared.Cases {
		work.SavedSizes = append(work.SavedSizes, c.Input.Size())
	}
	return store.KeyOf(work)
}
