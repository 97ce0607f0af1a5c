package harden

import (
	"context"
	"fmt"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/format/generate"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/spec"
)

// Result is what a run found.
type Result struct {
	Seed  uint64
	Tally Tally
	Gaps  []Gap
	// Undecided lists the suspects that pass the cases, and for which no witness was found.
	Undecided []Suspect
	Proposals []Proposal
	Findings  []diag.Finding
	// Others counts the suspects that were tried and are not mutants. OthersFailed counts those that fail a case.
	Others, OthersFailed int
	// MutantsReached is the place of the last mutant that was tried, in the shuffled order. A run with the same seed
	// and this many Options.Mutants tries them all again.
	MutantsReached int
	// NothingTried says that the run was stopped before any suspect had an outcome.
	NothingTried bool
	// Unfinished names the last stage that was cut short. It is empty if every stage reached its end.
	Unfinished string
	// Interrupted says that the run was cancelled, as by Ctrl-C, and so did not stop for lack of time.
	Interrupted bool
	Elapsed     time.Duration

	// suspects is how many programs the run set out to try.
	suspects int
}

// Tally counts the mutants by what became of them.
type Tally struct {
	// Made is the sum of Killed, Gaps and Undecided.
	Made      int
	Killed    int
	Gaps      int
	Undecided int
	// Unbuildable counts the mutants that do not compile.
	Unbuildable int
	// Duplicates counts the mutants that compile to the same program as a solution or an earlier suspect.
	Duplicates int
	Untried    int
}

// Tried returns how many mutants were dealt with in any way.
func (t Tally) Tried() int { return t.Made + t.Unbuildable + t.Duplicates }

// Suspect is a program that may be wrong. It is a mutant of the solution that it names, or else that program itself.
type Suspect struct {
	Name string
	// Change is nil unless the suspect is a mutant.
	Change *Change
}

// Change is the line in which a mutant differs from its original.
type Change struct {
	Kind          string
	Pos           diag.Pos
	Before, After string
}

// Gap is a program that the cases accept, with a valid input on which it is wrong.
type Gap struct {
	Suspect
	// Result is the program's result on the witness.
	engine.Result
	// Witness is the input on which the program is wrong.
	Witness []byte
	// ClosedBy is the index of a proposal that fails the program, or -1 if there is none.
	ClosedBy int
}

// noProposal is the value of Gap.ClosedBy for a gap that is open.
const noProposal = -1

// GapsShown is how many gaps a report shows by default. Their witnesses are shrunk even when they are not proposed,
// so that they are small enough to read.
const GapsShown = 8

// Proposal is a new case.
type Proposal struct {
	Name string
	// Why says what the case adds to those that the problem has.
	Why string
	SolvedInput
	// Recipe, if set, generates the input, so that a large case can be saved as a seed.
	Recipe *generate.Options
	// Closes counts the gaps that the case closes.
	Closes int
}

// witnessName is the name of every proposal that is the witness of a gap.
const witnessName = "gap"

// comment returns the text that is saved with the case. The reason of a witness already tells of one gap.
func (p Proposal) comment() string {
	if p.Closes == 0 || (p.Closes == 1 && p.Name == witnessName) {
		return p.Why
	}
	return fmt.Sprintf("%s; it fails %d of the wrong programs found", p.Why, p.Closes)
}

// hasOutcome reports whether any suspect has an outcome. If there are no suspects, a proposal counts as one.
func (r *Result) hasOutcome() bool {
	if r.suspects == 0 && len(r.Proposals) > 0 {
		return true
	}
	return r.Tally.Tried() > 0 || r.Others > 0 || len(r.Gaps) > 0
}

// OpenGaps counts the gaps that no proposal closes.
func (r *Result) OpenGaps() int {
	open := 0
	for _, gap := range r.Gaps {
		if gap.ClosedBy == noProposal {
			open++
		}
	}
	return open
}

// Save writes the proposals to a case set, each with its reason. With an error, it returns those that it saved.
func (r *Result) Save(ctx context.Context, p *problem.Problem, set string) ([]spec.Saved, error) {
	var all []spec.Saved
	for _, proposal := range r.Proposals {
		saved, err := spec.Save(ctx, p, spec.NewCase{
			Set:    set,
			Name:   proposal.Name,
			Input:  proposal.Input,
			Answer: proposal.Answer,
			Why:    proposal.comment(),
			Recipe: proposal.Recipe,
		})
		if err != nil {
			return all, err
		}
		all = append(all, saved)
	}
	return all, nil
}

func (r *Result) warnf(pos diag.Pos, message string, args ...any) {
	r.Findings = append(r.Findings, diag.Warningf(pos, message, args...))
}

// warnSkipped says that a program was left out, and why.
func (r *Result) warnSkipped(source program.Source, reason error) {
	r.warnf(diag.Pos{File: source.Path}, "skipped: %s", diag.Findings(reason)[0].Message)
}

// OthersPassing counts the suspects that are not mutants and pass the cases: those that are gaps, and the undecided rest.
func (r *Result) OthersPassing() (gaps, undecided int) {
	gaps = lists.Count(r.Gaps, func(gap Gap) bool { return gap.Change == nil })
	return gaps, max(r.Others-r.OthersFailed-gaps, 0)
}
