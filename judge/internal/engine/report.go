package engine

import (
	"slices"
	"strings"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/sandbox"
	"github.com/gavel-judge/gavel/judge/internal/score"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// Report is the judgement of one program on a problem.
type Report struct {
	Problem *problem.Problem
	Program *program.Program
	// Limits are those that the program ran under.
	Limits   problem.Limits
	Sandbox  sandbox.Enforcement
	Warnings []diag.Finding

	score.Total
	// Message is that of the case or the build that decided the verdict.
	Message string
	// Cases has one result for each case, in order.
	Cases []Result
}

// Result is the judgement of one case. Workers send it as JSON, so the names of its fields are part of their protocol.
type Result struct {
	Name       string
	Verdict    problem.Verdict
	Message    string
	Time, Wall time.Duration
	Memory     units.Size
	Credit     score.Credit
	// NearMiss is one of the kinds in the package compare, if RunOptions asked for it.
	NearMiss string
	// Leniency is what would make the checker accept the output. An older worker gives a NearMiss without it.
	Leniency compare.Leniency `json:",omitzero"`
	Memcheck Memcheck         `json:",omitzero"`
	// Worker and Toolchain say where and with what the case was run, if that was on another machine.
	Worker, Toolchain string
	// Rerun means that the figures are from a second run, alone.
	Rerun bool
	// WithoutDebug means that a debug build went over a limit, and the result is that of the ordinary build.
	WithoutDebug bool `json:"-"`
	// Stopped means that the program was killed for its time, and would have taken longer.
	Stopped bool
	// Remembered means that the result is from the cache.
	Remembered bool
	// Stderr is shortened, and not yet safe to show.
	Stderr string
	// Detail is set for the first few failures, and for the other cases that RunOptions ask about.
	Detail *Detail

	// Unanswered means that the case has no answer, so that a run which ends well is SKIP.
	// Workers are given no such case, so neither this field nor the next is sent.
	Unanswered bool `json:"-"`
	// Output is nil unless it was asked for.
	Output *Output `json:"-"`
}

// Output is what a program printed on a case.
type Output struct {
	// Start is the whole output, unless that is longer than was asked for. It is not yet safe to show.
	Start []byte
	// Size and Lines are those of the whole output.
	Size  units.Size
	Lines int
}

// faultResult presents a fault as the judge error of a case. The explainer may be nil.
func faultResult(caseName string, fault *Fault, explainer Explainer) Result {
	result := Result{Name: caseName, Verdict: problem.JudgeError, Message: fault.Message, Stderr: shorten(fault.Log)}
	if explainer != nil {
		result.Detail = explainer.Fault(fault)
	}
	return result
}

// shorten keeps both ends of a log, because some runtimes name the error first and some last.
func shorten(log string) string {
	const kept = 1024
	if len(log) <= 2*kept {
		return log
	}
	return strings.ToValidUTF8(log[:kept]+"\n…\n"+log[len(log)-kept:], "")
}

// Count is the number of cases that have a verdict.
func (r *Report) Count(verdict problem.Verdict) int {
	n := 0
	for _, result := range r.Cases {
		if result.Verdict == verdict {
			n++
		}
	}
	return n
}

// FirstFailure is the first case that fails as the whole report does. If there is none, it is
// the first that fails in any way, or nil.
func (r *Report) FirstFailure() *Result {
	i := slices.IndexFunc(r.Cases, func(c Result) bool { return c.Verdict.Failed() && c.Verdict == r.Verdict })
	if i < 0 {
		i = slices.IndexFunc(r.Cases, func(c Result) bool { return c.Verdict.Failed() })
	}
	if i < 0 {
		return nil
	}
	return &r.Cases[i]
}
