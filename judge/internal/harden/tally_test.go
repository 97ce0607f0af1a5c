package harden

import (
	"errors"
	"testing"
)

func TestCount(t *testing.T) {
	mutant := mutantOf()
	broken := errors.New("it does not compile")
	witness := SolvedInput{Input: []byte("1\n")}
	for _, c := range []struct {
		name       string
		outcome    outcome
		seenBefore bool
		// want leaves out Untried, which is 1 to begin with.
		want                 Tally
		others, othersFailed int
		warning              string
	}{
		{name: "a killed mutant", outcome: outcome{suspect: mutant, killed: true}, want: Tally{Made: 1, Killed: 1}},
		{name: "a mutant with a witness", outcome: outcome{suspect: mutant, witness: witness}, want: Tally{Made: 1, Gaps: 1}},
		{name: "a mutant with none", outcome: outcome{suspect: mutant}, want: Tally{Made: 1, Undecided: 1}},
		{name: "a broken mutant", outcome: outcome{suspect: mutant, buildError: broken}, want: Tally{Unbuildable: 1}},
		{name: "a repeated mutant", outcome: outcome{suspect: mutant, killed: true}, seenBefore: true, want: Tally{Duplicates: 1}},
		{name: "a killed program", outcome: outcome{killed: true}, others: 1, othersFailed: 1},
		{name: "a repeated program", outcome: outcome{killed: true}, seenBefore: true, others: 1, othersFailed: 1},
		{name: "a program with a witness", outcome: outcome{witness: witness}, others: 1},
		{name: "a broken program", outcome: outcome{buildError: broken}, warning: "skipped: it does not compile"},
	} {
		result := Result{Tally: Tally{Untried: 1}}
		result.count(&c.outcome, c.outcome.status(c.seenBefore))

		c.want.Untried = 1 - c.want.Tried()
		if result.Tally != c.want {
			t.Errorf("%s: the tally is %+v, want %+v", c.name, result.Tally, c.want)
		}
		if result.Others != c.others || result.OthersFailed != c.othersFailed {
			t.Errorf("%s: %d of %d others failed, want %d of %d",
				c.name, result.OthersFailed, result.Others, c.othersFailed, c.others)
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
