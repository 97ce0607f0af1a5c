// Package icpcwriter writes a problem as an ICPC problem package, for DOMjudge or Kattis. Each Version of that format
// is an export.Writer.
//
// Version.Write shows the steps, each of which adds one folder or file of the package to a shared draft. The draft starts
// with a scoringPlan, which turns the problem's tree of groups into the flat list that both versions can hold.
package icpcwriter

import (
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/pack/export"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// Version is a version of the ICPC package format.
type Version string

// These are the versions that can be written.
const (
	Current Version = "2025-09"
	Legacy  Version = "legacy"
)

// Write implements export.Writer. The order of the steps is the order of the files in a zip, and of the losses.
func (v Version) Write(in *export.Input) (*export.Package, error) {
	d := newDraft(v, in)
	validator, err := addOutputValidator(d)
	if err != nil {
		return nil, err
	}
	if err := addInputValidators(d); err != nil {
		return nil, err
	}
	submissions := addSubmissions(d)
	placed := addData(d, validator)
	addExpectations(d, submissions, placed)
	addMetadata(d, validator)
	if err := addIncludes(d); err != nil {
		return nil, err
	}
	if err := addStatement(d); err != nil {
		return nil, err
	}
	return d.out, nil
}

// Trials implements export.Writer. It asks for the solutions whose folder does not follow from what is expected of them.
func (v Version) Trials(in *export.Input) []export.Trial {
	scored := newDraft(v, in).plan.scored()
	var trials []export.Trial
	for _, s := range in.Solutions {
		_, needsTrial := expectedFolder(s.Solution, v, scored)
		if needsTrial && s.Bundle != nil {
			trials = append(trials, export.Trial{Solution: s, FailFast: !scored})
		}
	}
	return trials
}

// draft is a package that is being written, with the input that it is made from.
type draft struct {
	*export.Input
	version    Version
	caseByName map[string]problem.Case
	plan       scoringPlan
	out        *export.Package
}

func newDraft(version Version, in *export.Input) *draft {
	d := &draft{Input: in, version: version, caseByName: map[string]problem.Case{}, out: &export.Package{}}
	d.Input = withoutUnfitCases(d)
	d.out.Cases = len(d.Cases)
	for _, c := range d.Cases {
		d.caseByName[c.Name] = c
	}
	d.plan = planScoring(d)
	return d
}

func (d *draft) legacy() bool { return d.version == Legacy }

// byVersion returns whichever of two spellings belongs to the version that is being written.
func (d *draft) byVersion(current, legacy string) string {
	if d.legacy() {
		return legacy
	}
	return current
}

// isShownSample reports whether a case goes among the samples, which everyone can read.
func isShownSample(c problem.Case) bool { return c.IsSample() && c.IsVisible() }

// judgingPrograms lists the programs that judge an output: the interactor, the checker, both or neither.
func (d *draft) judgingPrograms() []*export.Program {
	return lists.Filter([]*export.Program{d.Interactor, d.Checker}, func(p *export.Program) bool { return p != nil })
}
