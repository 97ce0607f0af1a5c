package harden

import (
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/mutate"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

// A seed must go on choosing the same mutants, so these orders must not change.
func TestSampleMutants(t *testing.T) {
	for _, c := range []struct {
		seed  uint64
		limit int
		want  string
	}{
		{1, -1, "chbfgead"},
		{1, 100, "chbfgead"},
		{1, 3, "chb"},
		{1, 0, ""},
		{2, -1, "eadgbcfh"},
	} {
		var mutants []suspect
		for _, name := range strings.Split("abcdefgh", "") {
			mutants = append(mutants, suspect{Suspect: Suspect{Name: name}})
		}
		got := ""
		for _, mutant := range sampleMutants(mutants, c.seed, c.limit) {
			got += mutant.Name
		}
		if got != c.want {
			t.Errorf("seed %d and limit %d: got %q, want %q", c.seed, c.limit, got, c.want)
		}
	}
}

func TestDescribeChange(t *testing.T) {
	file := program.File{Name: "main.c", Origin: "reference/sum/main.c", Data: []byte("int f() {\n\treturn a < b;\r\n}\n")}
	mutation := mutate.Mutant{Kind: mutate.Boundary, Line: 2, Column: 11, Start: 20, End: 21, With: "<="}
	want := Change{
		Kind:   "boundary",
		Pos:    diag.Pos{File: "reference/sum/main.c", Line: 2, Column: 11},
		Before: "return a < b;",
		After:  "return a <= b;",
	}
	if got := *describeChange(file, mutation); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
