// Package stress searches for inputs on which a program fails or is slow, and shrinks them.
//
// It has three entry points, each of which returns a [Result] with an [Example]:
//
//   - [Search] judges the program on generated inputs until it fails, and then shrinks that input.
//   - [SearchSlow] keeps the inputs on which the program took longest, and mutates them to find slower ones.
//   - [Shrink] starts from a case that the program is known to fail.
//
// A search is a series of numbered rounds, each of which tries one input file. [Inputs] makes the file of a
// round from the seed and the round's number alone, so rounds can run in parallel and a seed repeats a search.
// An [Answerer] gets the answers from the reference, as far as that can give them in a short time. A [Guess] says how to
// make inputs for a problem that declares no way, and the Answerer then also drops the failures on those that seem invalid.
// A [Shrinker] makes a failing input smaller.
//
// An entry point that is cancelled or fails once it has an example returns the result beside the error.
//
// The rules that need no running program are in schedule.go, reach.go, ranking.go and deadlines.go,
// and the loop is in rounds.go.
package stress

import (
	"time"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// Options says where the inputs of a search come from and how long it may take.
type Options struct {
	Seed uint64
	// Duration is how long the search may take. Shrinking then has as long again, and at least MinShrinkTime.
	Duration time.Duration
	// Started, if set, is when Duration began, and makes the duration strict: builds count toward it, and a run is cut
	// short soon after the time is up. Otherwise the duration begins after the builds, and a run that has begun may
	// finish, because it could be the one that is too slow.
	Started time.Time
	// Pins fix some values of the format in every input.
	Pins []format.Pin
	// Generators, if there are any, are the only source of inputs.
	Generators []problem.Helper
	// SkipsShrinking makes Search return the failing input as it was found.
	SkipsShrinking bool
	// KeepsGeneratorInput has Search leave a generator's input as it is, if nothing could tell that a smaller one is valid.
	// Otherwise it infers a format to shrink with.
	KeepsGeneratorInput bool
	// TriesCases has Search judge the program on the problem's small cases first.
	TriesCases bool
	// ChecksReference holds the reference against the stored answers of a few small cases.
	ChecksReference bool
	// WantsAnswer gives the reference all its time for the example, if a short time was not enough.
	WantsAnswer bool
	// Answerer, if set, is used in place of a new one, so that several searches share what it has learnt.
	Answerer *Answerer
}

// answerer returns the Answerer of a search.
func (o Options) answerer(prepared *engine.Prepared) *Answerer {
	if o.Answerer != nil {
		return o.Answerer
	}
	return NewAnswerer(prepared, o.Duration)
}

// forShrinking returns the options for shrinking what a search has just found.
func (o Options) forShrinking() Options {
	o.Duration = max(o.Duration, MinShrinkTime)
	if o.isStrict() {
		o.Started = time.Now()
	}
	return o
}

// MinShrinkTime is the least time that shrinking is given. It is long because every step in shrinking a TLE
// takes the whole time limit.
const MinShrinkTime = time.Minute

// Result is the outcome of a search or of shrinking.
type Result struct {
	Seed uint64
	// Tests and Files count what was tried. One file may hold many tests.
	Tests int
	Files int
	// Unjudged counts the files whose runs were cut short when the time was up.
	Unjudged int
	// MaybeTooSlow counts those of them on which the program itself had by then run for a suspiciously long time.
	MaybeTooSlow int
	// Unchecked counts the files that had no answer, so that only a crash or a limit could fail the program on them.
	Unchecked int
	// Reference says how far the reference got, in the search and in shrinking.
	Reference Tally
	// Elapsed is how long the search took, without the shrinking.
	Elapsed time.Duration

	// Example is the input that was found, or nil.
	Example *Example
	// FailedCase names the case that the example was shrunk from, if there is one.
	FailedCase string
	// MayBeInvalid says that the example's input is guessed, and that no validator has checked it.
	MayBeInvalid bool
	// Doubt is set by DoubtGuess if the guessed inputs are probably invalid, and so the result says little.
	Doubt *Doubt
	// Settings are those with which the example was judged. They are nil if those are the problem's Defaults.
	Settings *problem.Settings
	// OriginalSize is the length in bytes of the example's input before it was shrunk.
	OriginalSize int
	ShrinkTime   time.Duration
	// NotMinimalReason says why the example may not be minimal. It is empty if shrinking ran to its end.
	NotMinimalReason string

	// beforeShrinking is what Reference was when the search ended.
	beforeShrinking Tally
}

// Found reports whether there is an example on which the program fails.
func (r *Result) Found() bool { return r.Example != nil && r.Example.Verdict.Failed() }

// RequireReference returns an error for a problem that cannot answer new inputs.
func RequireReference(p *problem.Problem) error {
	if err := p.RequireInteractor(); err != nil {
		return err
	}
	if p.CanAnswer() {
		return nil
	}
	return diag.Errorf(diag.Pos{File: p.Path}, "the problem has no reference to say what is right").
		WithHint("name a correct solution, however slow, with --reference PROGRAM")
}
