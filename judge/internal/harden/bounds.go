package harden

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/check"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// boundsCoverer sees to it that the cases of one scope reach every bound of its format.
type boundsCoverer struct {
	*run
	scope    *scope
	format   *format.Format
	coverage *check.Coverage
}

// proposeBounds proposes a small input for each bound that neither a case nor a proposal reaches.
func (r *run) proposeBounds(ctx context.Context) error {
	random := newRandom(r.options.Seed, boundsStream)
	for _, s := range r.scopes {
		f := s.prepared.Problem.Format
		if f == nil {
			continue
		}
		coverer := boundsCoverer{run: r, scope: s, format: f, coverage: check.NewCoverage(f)}
		if err := coverer.readCases(ctx); err != nil {
			return err
		}
		if err := coverer.proposeMissing(ctx, random); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// readCases adds the scope's cases to the coverage, and then its proposals.
func (c boundsCoverer) readCases(ctx context.Context) error {
	for _, known := range c.scope.cases {
		if len(c.coverage.Missing()) == 0 {
			return nil
		}
		input, err := known.Input.WithContext(ctx).ReadAll()
		if err != nil {
			return err
		}
		c.add(ctx, input)
	}
	for _, proposal := range c.scope.proposalsOf(c.result.Proposals) {
		missing := len(c.coverage.Missing())
		if missing == 0 {
			break
		}
		c.add(ctx, proposal.Input)
		if len(c.coverage.Missing()) < missing {
			proposal.rank = givesWayLast // It is the first to reach some bound.
		}
	}
	return nil
}

func (c boundsCoverer) add(ctx context.Context, input []byte) {
	_ = check.Input(ctx, c.format, "", bytes.NewReader(input), c.coverage) // An invalid input reaches no bounds.
}

func (c boundsCoverer) isMissing(bound check.Bound) bool {
	return slices.ContainsFunc(c.coverage.Missing(), func(missing check.Bound) bool {
		return missing.Message == bound.Message && missing.Pos == bound.Pos
	})
}

func (c boundsCoverer) proposeMissing(ctx context.Context, random *rand.Rand) error {
	for _, bound := range c.coverage.Missing() {
		if !c.isMissing(bound) {
			continue // The proposal for an earlier bound has reached this one too.
		}
		if !c.hasRoom() {
			missing := text.Count(len(c.coverage.Missing()), "bound")
			c.result.note(c.scope.inGroup("there was no room for cases that reach "+missing), `"gavel validate" lists them, and a greater --cases makes room`)
			return nil
		}
		proposed, err := c.propose(ctx, bound, shortSeed(random))
		if err != nil {
			return err
		}
		switch {
		case proposed != nil:
			c.add(ctx, proposed.Input)
		case !c.scope.prepared.Problem.FormatIsInferred: // An inferred bound is a guess, which no case has to reach.
			c.result.warnf(bound.Pos, "%s, and no fit case was found that does", c.scope.inGroup(bound.Message))
		}
	}
	return nil
}

// hasRoom reports whether a case can be added without dropping one that is large or that reaches a bound.
func (c boundsCoverer) hasRoom() bool {
	canBeSpared := func(proposal *Proposal) bool { return proposal.rank != givesWayLast }
	return len(c.result.Proposals) < c.result.MostProposals || slices.ContainsFunc(c.result.Proposals, canBeSpared)
}

// propose adds an input that reaches a bound. It returns nil if it finds none that is valid and passes its vetting.
func (c boundsCoverer) propose(ctx context.Context, bound check.Bound, firstSeed uint64) (*Proposal, error) {
	const tries = 8 // A validator may reject some.
	for try := range uint64(tries) {
		recipe := generate.Options{Seed: firstSeed + try, Pins: bound.Pins, Scale: 5}
		input, err := generate.Input(ctx, c.format, recipe)
		if _, isImpossible := errors.AsType[*diag.Error](err); isImpossible {
			return nil, nil
		}
		if err != nil {
			return nil, err
		}
		solved, err := c.solveAll(ctx, c.scope, [][]byte{input})
		if err != nil {
			return nil, err
		}
		if solved[0].exists() {
			candidate := c.scope.newProposal(Bound, "it reaches "+pinOf(bound).String(), solved[0])
			candidate.Recipe = &recipe
			return c.proposer.addOrReplace(ctx, candidate)
		}
		if !isSmall(input) {
			break
		}
	}
	return nil, nil
}

// pinOf returns the pin that holds a value at a bound. Any pins before it only choose the line that has the value.
func pinOf(bound check.Bound) format.Pin { return bound.Pins[len(bound.Pins)-1] }
