package harden

import (
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/lists"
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

func TestSlowBuildsAreSpreadThinly(t *testing.T) {
	all := make([]suspect, 200)
	for i := range all {
		all[i].isBuiltAlone = i%2 == 0
	}
	sampled := sampleMutants(all, 1, -1)
	isSlow := func(s suspect) bool { return s.isBuiltAlone }
	if early := lists.Count(sampled[:100], isSlow); len(sampled) != len(all) || early != 2 {
		t.Errorf("of %d mutants, %d slow ones are among the first hundred", len(sampled), early)
	}
}
