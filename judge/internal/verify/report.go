package verify

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/validate"
)

// Outcome is how verifying ended. A worse outcome is a greater number.
type Outcome int

// These are the outcomes, from the best to the worst.
const (
	Ready      Outcome = iota
	NotReady           // some finding is an error
	BadSpec            // the problem's files cannot be used as they are written
	JudgeError         // one of the problem's own programs failed, or its compiler is missing
)

// Report is all that verifying found out about one problem.
type Report struct {
	ID      string
	Problem *problem.Problem // nil if it could not be loaded
	Outcome Outcome
	// Findings leaves out the solutions' unmet expectations. AllFindings includes them.
	Findings  []diag.Finding
	Cases     []string // their names, in judging order
	Checks    Checks
	Solutions []Solution // the reference first
	Timing    *Timing    // nil unless an accepted solution was timed
}

// Solution is a known solution together with its results.
type Solution struct {
	problem.Solution
	Report  *engine.Report     // nil if it was skipped
	Skipped string             // why it was skipped
	Unmet   []UnmetExpectation // the expectations that it does not meet

	built     *program.Program // nil if gavel has no way to build it
	sanitized bool             // it was built with sanitizers, so its times mean nothing
}

// OK reports whether the solution was run and did as expected.
func (s Solution) OK() bool { return s.Report != nil && len(s.Unmet) == 0 }

// Unloadable returns the report of a problem that could not be loaded.
func Unloadable(id string, err error) *Report {
	return &Report{ID: id, Outcome: BadSpec, Findings: diag.Findings(err)}
}

// AllFindings returns Findings, followed by one finding for each unmet expectation.
func (r *Report) AllFindings() []diag.Finding {
	findings := slices.Clone(r.Findings)
	for _, s := range r.Solutions {
		for _, unmet := range s.Unmet {
			findings = append(findings, unmet.Finding)
		}
	}
	return findings
}

// FailedBy lists the solutions that fail the case at an index of Cases.
func (r *Report) FailedBy(caseIndex int) []string {
	var names []string
	for _, s := range r.Solutions {
		if s.Report != nil && s.Report.Cases[caseIndex].Verdict.Failed() {
			names = append(names, s.Name)
		}
	}
	return names
}

func (r *Report) add(findings ...diag.Finding) { r.Findings = append(r.Findings, findings...) }

// worsen sets the outcome, unless it is worse already.
func (r *Report) worsen(outcome Outcome) { r.Outcome = max(r.Outcome, outcome) }

// addCheckFindings takes over what the finished checks have found.
func (r *Report) addCheckFindings() {
	r.add(r.Checks.Findings...)
	if r.Checks.JudgeError {
		r.worsen(JudgeError)
	}
}

// addCaseFault records why a case could not be prepared. The checks may have reported the same fault already.
func (r *Report) addCaseFault(c problem.Case, fault *engine.Fault) {
	finding := validate.FaultFinding(c, fault)
	if !slices.Contains(r.Findings, finding) {
		r.add(finding)
	}
	// In a dispute every program worked, and the reference disagrees with a stored answer.
	if !fault.IsDispute() {
		r.worsen(JudgeError)
	}
}

// conclude makes the outcome as bad as the findings and the solutions call for.
func (r *Report) conclude() {
	if diag.Count(r.AllFindings(), diag.SeverityError) > 0 {
		r.worsen(NotReady)
	}
	for _, s := range r.Solutions {
		if s.Report != nil && s.Report.Verdict == problem.JudgeError {
			r.worsen(JudgeError)
		}
	}
}

func errorAt(pos diag.Pos, message string) diag.Finding {
	return diag.Finding{Severity: diag.SeverityError, Pos: pos, Message: message}
}
