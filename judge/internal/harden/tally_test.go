package harden

import (
	"errors"
	"testing"
)

func TestCount(t *testing.T) {
	mutant := mutantOf()
	broken := errors.New("it does not compile")
	witnessed := []*trial{{}, {witness: &Proposal{}}}
	for _, c := range []struct {
		name       string
		outcome    outcome
		seenBefore bool
		// Untried is left out of both, and is 1 to begin with.
		mutants, others Tally
		warning         string
	}{
		{name: "a killed mutant", outcome: outcome{suspect: mutant, killed: true}, mutants: Tally{Made: 1, Killed: 1}},
		{name: "a mutant with a witness", outcome: outcome{suspect: mutant, trials: witnessed}, mutants: Tally{Made: 1, Gaps: 1}},
		{name: "a mutant with none", outcome: outcome{suspect: mutant}, mutants: Tally{Made: 1, Undecided: 1}},
		{name: "a broken mutant", outcome: outcome{suspect: mutant, buildError: broken}, mutants: Tally{Unbuildable: 1}},
		{name: "a repeated mutant", outcome: outcome{suspect: mutant, killed: true}, seenBefore: true, mutants: Tally{Duplicates: 1}},
		{name: "a repeated program", outcome: outcome{killed: true}, seenBefore: true, others: Tally{Made: 1, Killed: 1}},
		{name: "a program that wrongly passes one group", outcome: outcome{killed: true, trials: witnessed}, others: Tally{Made: 1, Gaps: 1}},
		{name: "a broken program", outcome: outcome{buildError: broken}, others: Tally{Unbuildable: 1}, warning: "skipped: it does not compile"},
	} {
		result := Result{Mutants: Tally{Untried: 1}, Others: Tally{Untried: 1}}
		result.count(&c.outcome, c.outcome.status(c.seenBefore))

		c.mutants.Untried = 1 - c.mutants.Tried()
		c.others.Untried = 1 - c.others.Tried()
		if result.Mutants != c.mutants || result.Others != c.others {
			t.Errorf("%s: the tallies are %+v and %+v, want %+v and %+v", c.name, result.Mutants, result.Others, c.mutants, c.others)
		}
		warning := ""
		for _, finding := range result.Findings {
			warning += finding.Message
		}
		if warning != c.warning {
			t.Errorf("%s: the warning is %q, want %q", c.name, warning, c.warning)
		}
	}
}

func TestARunThatWasCutShortEarlyIsInconclusive(t *testing.T) {
	for _, c := range []struct {
		name   string
		result Result
		want   bool
	}{
		{"one mutant of many", Result{Unfinished: []string{stageTryingMutants}, MutantsWanted: 42, Mutants: Tally{Made: 1}}, true},
		{"cases were saved", Result{Unfinished: []string{stageTryingMutants}, MutantsWanted: 42, Proposals: []*Proposal{{}}}, false},
		{"half of them", Result{Unfinished: []string{stageTryingMutants}, MutantsWanted: 42, Mutants: Tally{Made: 21}}, false},
		{"a few hundred", Result{Unfinished: []string{stageTryingMutants}, MutantsWanted: 5000, Mutants: Tally{Made: 300}}, false},
		{"a program left", Result{Unfinished: []string{stageTrying}, Others: Tally{Made: 99, Untried: 1}}, true},
		{"a gap was found", Result{Unfinished: []string{stageTrying}, MutantsWanted: 42, Gaps: []Gap{{}}}, false},
		{"a gap was found, and a program is left", Result{Unfinished: []string{stageTrying}, Others: Tally{Untried: 1}, Gaps: []Gap{{}}}, true},
		{"all that the user asked for", Result{MutantsWanted: 1, Mutants: Tally{Made: 1, Untried: 41}}, false},
	} {
		if got := c.result.IsInconclusive(len(c.result.Proposals)); got != c.want {
			t.Errorf("%s: got %t", c.name, got)
		}
	}
}
