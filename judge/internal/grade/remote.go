package grade

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// Remote has submissions built and run on other machines.
type Remote interface {
	// Do has an order carried out by a machine that has the languages.
	Do(ctx context.Context, brief *Brief, submission *program.PackedSource, languages []string, order Order) (*Outcome, error)
	// Toolchains changes with what those machines would judge a language with.
	Toolchains(ctx context.Context, language string) (string, error)
}

// UnservedError means that a Remote has workers, but none with all of some languages.
type UnservedError struct{ Languages []string }

func (e *UnservedError) Error() string { return "no worker has " + strings.Join(e.Languages, " and ") }

// Order says which of a Brief's cases to run a program on, and how.
type Order struct {
	Cases                                 []int
	Limits                                problem.Limits
	Overtime                              time.Duration
	Hurry, ExpectSlow, NearMisses, Serial bool
	Details                               int
	// The run ends with the first failure, or the first TLE. The sender then decides what is still worth running.
	StopAtFailure, StopAtTimeout bool
}

// Outcome is what came of an Order.
type Outcome struct {
	Failure   *program.Failure // if it did not build
	Toolchain string
	Entry     string
	Worker    string
	Results   []Result // for the first of the Order's cases, and as many more as were run
}

// Carry carries out an Order. An error is this machine's fault.
func (d *Deputy) Carry(ctx context.Context, submission *program.PackedSource, order Order, fetch Fetch) (*Outcome, error) {
	j := d.judge
	bundle, err := j.Builder.Languages.Unpack(submission)
	if err != nil {
		return nil, err
	}
	if len(bundle.Files) == 0 {
		return nil, diag.Errorf(diag.Pos{}, "the submission has no files")
	}
	built, err := j.Builder.Compile(ctx, bundle, j.private)
	if err != nil {
		return nil, err
	}
	outcome := &Outcome{Failure: built.Failure, Toolchain: built.Toolchain, Entry: built.Entry}
	if built.Failure != nil {
		return outcome, nil
	}
	c := j.Enter(built)
	c.Limits, c.Overtime, c.Hurry, c.nearMisses = order.Limits, order.Overtime, order.Hurry, order.NearMisses
	c.provenSlow.Store(order.ExpectSlow)
	results, width := make([]Result, len(order.Cases)), j.Sandbox.Width()
	if order.Serial {
		width = 1
	}
	failed := make([]atomic.Bool, len(results))
	reached, err := each(ctx, width, len(results), func(ctx context.Context, i int) (bool, error) {
		one, err := d.caseAt(ctx, order.Cases[i], fetch)
		if err != nil {
			return false, err
		}
		results[i], err = c.Judge(ctx, one, func() bool {
			earlier := 0
			for at := range i {
				if failed[at].Load() {
					earlier++
				}
			}
			return earlier < order.Details
		})
		v := results[i].Verdict
		failed[i].Store(v.Failed())
		return v == JudgeError || order.StopAtFailure && v.Failed() || order.StopAtTimeout && v == TimeLimit, err
	})
	outcome.Results = results[:reached]
	return outcome, err
}

// Submission is Compile, unless the engine has a Remote: then the program is built
// where it is run, and can only be judged by a Suite.
func (j *Judge) Submission(ctx context.Context, bundle *program.Bundle) (*program.Program, error) {
	if j.Remote == nil {
		return j.Compile(ctx, bundle)
	}
	bundle, refused, err := j.complete(bundle)
	if refused != nil || err != nil {
		return refused, err
	}
	toolchain, err := j.toolchainOf(ctx, bundle.Language)
	if err != nil {
		return nil, err
	}
	digest := store.Key("elsewhere", bundle.Digest().String(), toolchain)
	return &program.Program{Name: bundle.Name, Language: bundle.Language, Bundle: bundle, Digest: digest, Elsewhere: true}, nil
}

// toolchainOf is what a submission would be built with, so that nothing is remembered from another.
func (j *Judge) toolchainOf(ctx context.Context, language *program.Language) (string, error) {
	if j.Remote != nil {
		return j.Remote.Toolchains(ctx, language.ID)
	}
	chain, err := j.Builder.Toolchain(ctx, language)
	if err != nil {
		return "", err
	}
	return chain.Version, nil
}

// EachSubmission is Each for work that mostly waits for Suite.Run, of which a Remote can take much at once.
func (e *Engine) EachSubmission(ctx context.Context, n int, work func(ctx context.Context, i int) (stop bool, err error)) (int, error) {
	if e.Remote == nil {
		return e.Each(ctx, n, work)
	}
	const mostInFlight = 2048
	return each(ctx, mostInFlight, n, work)
}

// errand gets one contestant's results from the Remote, many at a time, for a caller that wants them one by one.
type errand struct {
	suite      *Suite
	contestant *Contestant
	options    RunOptions
	ahead      map[int]Result
}

// errNotBuilt ends the judging of a program whose Failure has just become known.
var errNotBuilt = errors.New("the program did not build")

// result returns that of case i. If it must ask, it asks for the later cases that are wanted too.
func (e *errand) result(ctx context.Context, i, details int, wanted func(i int) bool) (Result, error) {
	if result, ok := e.ahead[i]; ok {
		return result, nil
	}
	s, c := e.suite, e.contestant
	order := Order{
		Limits: c.Limits, Overtime: c.Overtime, Hurry: c.Hurry, ExpectSlow: c.provenSlow.Load(), NearMisses: c.nearMisses, Serial: e.options.Serial,
		Details: details, StopAtFailure: e.options.FailFast || e.options.SkipMoot && s.judge.Problem.Package != "", StopAtTimeout: e.options.MostTimeouts > 0,
	}
	asked := map[store.Digest]bool{}
	for at := i; at < len(s.Cases); at++ {
		if at == i || wanted(at) && (s.keys == nil || !asked[s.keys[at]]) {
			if order.Cases = append(order.Cases, at); s.keys != nil {
				asked[s.keys[at]] = true
			}
		}
	}
	brief, err := s.brief()
	if err != nil {
		return Result{}, err
	}
	languages := append(brief.languages(), c.Program.LanguageID())
	slices.Sort(languages)
	outcome, err := s.judge.Remote.Do(ctx, brief, c.Program.Bundle.Pack(), slices.Compact(languages), order)
	if err != nil {
		return Result{}, err
	}
	if c.Program.Toolchain, c.Program.Entry, c.Program.Failure = outcome.Toolchain, outcome.Entry, outcome.Failure; outcome.Failure != nil {
		return Result{}, errNotBuilt
	} else if len(outcome.Results) == 0 || len(outcome.Results) > len(order.Cases) {
		return Result{}, fmt.Errorf("the worker %s gave %d results for %d cases", outcome.Worker, len(outcome.Results), len(order.Cases))
	}
	for n, result := range outcome.Results {
		result.Name, result.Worker, result.Toolchain = s.Cases[order.Cases[n]].Name, outcome.Worker, outcome.Toolchain
		e.ahead[order.Cases[n]] = result
	}
	return e.ahead[i], nil
}

// Explain runs one case again, for the Detail of its failure.
func (s *Suite) Explain(ctx context.Context, c *Contestant, i int) (*Detail, error) {
	var again Result
	var err error
	if c.Program.Elsewhere {
		again, err = (&errand{suite: s, contestant: c, ahead: map[int]Result{}}).result(ctx, i, 1, func(int) bool { return false })
	} else {
		again, err = c.Judge(ctx, s.Cases[i], func() bool { return true })
	}
	return again.Detail, err
}
