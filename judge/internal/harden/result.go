package harden

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/harden/mutants"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/spec"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// Result is what a run found.
type Result struct {
	Seed uint64
	// Mutants and Others count the mutants, and the programs that people wrote.
	Mutants, Others Tally
	Gaps            []Gap
	// Undecided lists the suspects that pass the cases, and for which no witness was found.
	Undecided []Suspect
	Proposals []*Proposal
	// MostProposals is the limit on their number. IsFull says that it has left some gap open.
	MostProposals int
	IsFull        bool
	Findings      []diag.Finding
	// Fault, if set, is the failure of one of the problem's own programs, mostly the reference, on the shortest valid
	// input on which that was seen. The run goes on without such inputs.
	Fault *engine.Fault

	// MayBeInvalid says that the new inputs are guessed, and that no validator has checked them.
	MayBeInvalid bool
	// storesInputs says that the problem, as it is on disk, could not generate or answer a case that is saved as a seed.
	storesInputs bool

	// MutantsWanted is how many mutants the run set out to try.
	MutantsWanted int
	// MutantsReached is the place of the last mutant that was tried, in the shuffled order, and InputsReached is how many
	// small inputs were made. A run with the same seed and these as its Options does the same work again.
	MutantsReached, InputsReached int
	// Unfinished names the stages that were cut short, in order.
	Unfinished []string
	// Interrupted says that the run was cancelled, as by Ctrl-C, and so did not stop for lack of time.
	Interrupted bool
	Elapsed     time.Duration
}

// Suspect is a program that may be wrong. It is a mutant of the solution that it names, or else that program itself.
type Suspect struct {
	Name string
	// Student is who handed the program in, if that is known.
	Student string
	// Change is nil unless the suspect is a mutant.
	Change *mutants.Mutant
}

// Gap is a program that the cases accept, with a valid input on which it is wrong.
type Gap struct {
	Suspect
	// Result is the program's result on the witness.
	engine.Result
	// Witness is the input on which the program is wrong.
	Witness []byte
	// Groups names the groups whose points the program gets although it is wrong within their bounds.
	Groups []string
	// IsAccepted says that the program is one of the accepted solutions.
	IsAccepted bool
	// ClosedBy is a proposal that fails the program, or nil if there is none.
	ClosedBy *Proposal
	// WasStopped says that the run ended before it could close the gap.
	WasStopped bool
}

// GapsShown is how many gaps a report shows by default, unless more are of programs that people wrote.
// The witnesses of those are shrunk, so that they are small enough to read.
const GapsShown = 8

// IndexOf returns the index of a proposal, or -1 for nil.
func (r *Result) IndexOf(p *Proposal) int { return slices.Index(r.Proposals, p) }

// OpenGaps counts the gaps that no proposal closes.
func (r *Result) OpenGaps() int {
	return lists.Count(r.Gaps, func(gap Gap) bool { return gap.ClosedBy == nil })
}

// IsFinished reports whether every stage reached its end.
func (r *Result) IsFinished() bool { return len(r.Unfinished) == 0 }

// NothingTried reports whether the run was cut short before any suspect had an outcome. If there are no suspects,
// a proposal counts as one.
func (r *Result) NothingTried() bool {
	if r.IsFinished() || len(r.Gaps) > 0 {
		return false
	}
	if r.MutantsWanted+r.Others.Untried+r.Others.Tried() == 0 {
		return len(r.Proposals) == 0
	}
	return r.Mutants.Tried()+r.Others.Tried() == 0
}

// IsInconclusive reports whether the run was cut short too early to show that no gap is open: it left a person's
// program untried, or it tried neither half of its mutants nor a few hundred, and has no gap and no saved case to show.
func (r *Result) IsInconclusive(savedCases int) bool {
	const enoughMutants = 300
	if r.IsFinished() {
		return false
	}
	triedFew := r.Mutants.Tried() < min((r.MutantsWanted+1)/2, enoughMutants)
	return r.Others.Untried > 0 || (triedFew && len(r.Gaps) == 0 && savedCases == 0)
}

// settings returns the arguments and the files with which a proposal was tried, and what the reference did with them.
func (p Proposal) settings(ctx context.Context) (problem.Settings, error) {
	prepared := p.scope.prepared
	c := prepared.Problem.CaseFor(store.Bytes(p.Input))
	if prepared.Problem.Reference == nil || !prepared.Problem.LeavesFilesOrExitCodeOpen(c) {
		return c.Settings, nil
	}
	c, err := prepared.Reference().Complete(context.WithoutCancel(ctx), c)
	return c.Settings, err
}

// Save writes the proposals to a case set, each with its reason and its groups. With an error, it returns those that it saved.
func (r *Result) Save(ctx context.Context, p *problem.Problem, set string) ([]spec.Saved, error) {
	var all []spec.Saved
	for _, proposal := range r.Proposals {
		settings, err := proposal.settings(ctx)
		if err != nil {
			return all, err
		}
		addition := spec.NewCase{
			Settings:    settings,
			Set:         set,
			Name:        string(proposal.Kind),
			Input:       proposal.Input,
			Answer:      proposal.Answer,
			Why:         proposal.comment(),
			Groups:      proposal.Groups(),
			Recipe:      proposal.Recipe,
			RecipeGroup: proposal.scope.groupName(),
		}
		if r.storesInputs {
			addition.Recipe = nil
		}
		if r.MayBeInvalid {
			addition.Why += "; the input " + problem.InvalidInputDoubt
		}
		saved, err := spec.Save(ctx, p, addition)
		if err != nil {
			return all, err
		}
		all = append(all, saved)
	}
	return all, nil
}

func (r *Result) proposedBytes() (total int) {
	for _, proposal := range r.Proposals {
		total += len(proposal.Input) + len(proposal.Answer)
	}
	return total
}

// noteFault keeps a fault, which may be nil, if its input is the shortest so far.
func (r *Result) noteFault(fault *engine.Fault) {
	if fault == nil {
		return
	}
	known := r.Fault
	if known == nil || (fault.Input != nil && known.Input != nil && fault.Input.Size() < known.Input.Size()) {
		r.Fault = fault
	}
}

// withoutFault notes an error if it is a fault, and returns any other.
func (r *Result) withoutFault(err error) error {
	fault, ok := errors.AsType[*engine.Fault](err)
	if !ok {
		return err
	}
	r.noteFault(fault)
	return nil
}

func (r *Result) warnf(pos diag.Pos, message string, args ...any) {
	r.Findings = append(r.Findings, diag.Warningf(pos, message, args...))
}

func (r *Result) warn(message, hint string) {
	r.Findings = append(r.Findings, diag.Finding{Severity: diag.SeverityWarning, Message: message, Hint: hint})
}

func (r *Result) note(message, hint string) {
	r.Findings = append(r.Findings, diag.Finding{Severity: diag.SeverityNote, Message: message, Hint: hint})
}

// warnSkipped says that a program was left out, and why.
func (r *Result) warnSkipped(path string, reason error) {
	r.warnf(diag.Pos{File: path}, "skipped: %s", diag.Findings(reason)[0].Message)
}
