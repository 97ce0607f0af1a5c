package engine

import (
	"slices"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format/syntax"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// The problem here has no engine, so the test would crash if a validator were run.
func TestAGroupRunsNoValidatorWhoseOutcomeIsKnownOrNotNeeded(t *testing.T) {
	block, err := yamlnode.Parse("", []byte("lines: [line: n in 1..5]"))
	if err != nil {
		t.Fatal(err)
	}
	tiny := syntax.Parse(block)
	p := problem.New("p", "p")
	p.Validators = []problem.Helper{{Source: &program.Source{Path: "/v.sh"}}}
	in := (&Prepared{Problem: p}).Inputs()
	c := p.CaseFor(store.Bytes([]byte("7\n")))

	groups := []*problem.Group{{Name: "tiny", Format: tiny, ValidatorArgs: []string{"-a"}}, {Name: "all"}}
	met, err := in.GroupsMet(t.Context(), c, groups)
	if err != nil || !slices.Equal(met, groups[1:]) {
		t.Errorf("got %v, %v", problem.GroupNames(met), err)
	}

	first := ownChecksOf(p, &problem.Group{Name: "first", ValidatorArgs: []string{"-a"}}, c)
	second := ownChecksOf(p, &problem.Group{Name: "second", ValidatorArgs: []string{"-a"}}, c)
	passes, err := in.passesAll(t.Context(), second, c, checkOutcomes{first[0].identity(): true})
	if err != nil || !passes {
		t.Errorf("got %v, %v", passes, err)
	}
}
