package inference

import (
	"fmt"
	"slices"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

func TestFewCasesAreGeneratedToBeRead(t *testing.T) {
	for pending, want := range map[int][]string{
		0:  {"stored", "made"},
		3:  {"stored", "made", "1", "2", "3"},
		40: {"stored", "made", "5", "10", "15", "20", "25", "30", "35", "40"},
	} {
		cases := []problem.Case{{Name: "stored"}, {Name: "made", Recipe: &problem.Recipe{}, Input: store.Bytes([]byte("1\n"))}}
		for i := range pending {
			cases = append(cases, problem.Case{Name: fmt.Sprint(i + 1), Recipe: &problem.Recipe{}})
		}
		got := lists.Map(casesToRead(cases), func(c problem.Case) string { return c.Name })
		if !slices.Equal(got, want) {
			t.Errorf("of %d generated cases, got %v, want %v", pending, got, want)
		}
	}
}

func TestDecimalsAreCountedAcrossWrites(t *testing.T) {
	var counter decimalCounter
	for _, part := range []string{"1234567 0.5 2.", "12", "3 9999999\n..1"} {
		fmt.Fprint(&counter, part)
	}
	if counter.most != 3 {
		t.Errorf("got %d decimals, want 3", counter.most)
	}
}
