package pool

import (
	"cmp"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// KindOf returns the kind of an answer.
func (p *Pool) KindOf(answer []byte) string { return p.describer.KindOf(answer) }

// LongestOf returns the longest test of a kind, which must be one of Kinds.
func (p *Pool) LongestOf(kind string) *Test {
	ofKind := lists.Filter(p.Tests, func(test *Test) bool { return test.Kind == kind })
	return slices.MaxFunc(ofKind, func(a, b *Test) int { return cmp.Compare(len(a.Input), len(b.Input)) })
}

// Kinds returns the kinds of answer that the tests have.
func (p *Pool) Kinds() []string {
	return lists.Map(p.parents, func(same []*Test) string { return same[0].Kind })
}

// combinations is a set of pairs, each of the trait of a kind of answer and of another trait.
type combinations map[[2]int]bool

// has reports whether a trait is in the set together with a test's kind of answer.
func (c combinations) has(test *Test, trait int) bool { return c[[2]int{test.Traits[0], trait}] }

// add puts each trait of a test in the set, together with the test's kind of answer.
func (c combinations) add(test *Test) {
	for _, trait := range test.Traits {
		c[[2]int{test.Traits[0], trait}] = true
	}
}
