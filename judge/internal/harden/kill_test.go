package harden

import (
	"slices"
	"testing"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

const ms = time.Millisecond

// mutantOf returns a mutant of a solution that takes the given times on the cases.
func mutantOf(times ...time.Duration) suspect {
	return suspect{original: &acceptedSolution{times: times}}
}

func TestCutoffs(t *testing.T) {
	mutant := mutantOf(300*ms, 2*ms)
	other := suspect{}
	small := SolvedInput{Input: make([]byte, maxSmallInput), time: 10 * ms}
	large := SolvedInput{Input: make([]byte, maxSmallInput+1)}
	for _, c := range []struct {
		name      string
		got, want time.Duration
	}{
		{"a mutant on a slow case", mutant.cutoffOnCase(0), 3150 * ms},
		{"a mutant on a quick case", mutant.cutoffOnCase(1), 170 * ms},
		{"a mutant on a small input", mutant.cutoffOnInput(small), 270 * ms},
		{"a mutant on a large input", mutant.cutoffOnInput(large), wholeTimeLimit},
		{"another program on an input", other.cutoffOnInput(small), noCutoff},
	} {
		if c.got != c.want {
			t.Errorf("%s: the cutoff is %v, want %v", c.name, c.got, c.want)
		}
	}
}

func TestCaseOrder(t *testing.T) {
	for _, c := range []struct{ kills, want []int }{
		{nil, []int{0, 1, 2, 3}},
		{[]int{2}, []int{2, 0, 1, 3}},
		{[]int{3, 1}, []int{1, 3, 0, 2}},
		{[]int{3, 1, 3}, []int{3, 1, 0, 2}},
	} {
		order := newCaseOrder(make([]problem.Case, 4))
		for _, index := range c.kills {
			order.addKill(index)
		}
		if got := order.mostKillsFirst(); !slices.Equal(got, c.want) {
			t.Errorf("after kills by %v the order is %v, want %v", c.kills, got, c.want)
		}
	}
}

func TestLargeCasesComeLast(t *testing.T) {
	order := newCaseOrder([]problem.Case{{Input: store.Bytes(make([]byte, 2*maxSmallInput))}, {}})
	order.addKill(0)
	if got := order.mostKillsFirst(); !slices.Equal(got, []int{1, 0}) {
		t.Errorf("the order is %v", got)
	}
}
