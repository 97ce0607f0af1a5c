package pool

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/harden/selection"
	"github.com/gavel-judge/gavel/judge/internal/harden/traits"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// Ranked is a test with the reasons for its place.
type Ranked struct {
	*Test
	// Reasons holds the few traits that set the test apart most from those before it.
	Reasons []traits.Trait
}

// Rank returns at most some number of the tests that no case has. Each is the one that differs most from the cases and
// from those before it. Its only error is that of ctx.
func (p *Pool) Rank(ctx context.Context, most int) ([]Ranked, error) {
	counts := p.traitCounts()
	weights := p.weights(counts)
	itemOf := func(test *Test) selection.Item { return tellingTraits(test, weights, counts) }
	known := lists.Filter(p.Tests, func(test *Test) bool { return test.IsKnown })
	fresh := lists.Filter(p.Tests, func(test *Test) bool { return !test.IsKnown })
	queue := selection.NewQueue(weights, lists.Map(known, itemOf), lists.Map(fresh, itemOf))

	var ranked []Ranked
	for len(ranked) < most && ctx.Err() == nil {
		index, novelFirst, ok := queue.Next()
		if !ok {
			break
		}
		ranked = append(ranked, Ranked{Test: fresh[index], Reasons: p.reasons(novelFirst)})
	}
	return ranked, ctx.Err()
}

// traitCounts returns how many tests have each trait.
func (p *Pool) traitCounts() []int {
	counts := make([]int, len(p.Traits))
	for _, test := range p.Tests {
		for _, trait := range test.Traits {
			counts[trait]++
		}
	}
	return counts
}

// weights returns the weight of each trait. The more traits an aspect has, the less each of them weighs, so that the
// ninety characters of an alphabet do not outweigh all else. A trait that every test has weighs nothing.
func (p *Pool) weights(counts []int) []float64 {
	const sharing = 0.6
	members := map[traits.Aspect]int{}
	for _, trait := range p.Traits {
		members[trait.Aspect]++
	}
	weights := make([]float64, len(p.Traits))
	for i, trait := range p.Traits {
		if counts[i] < len(p.Tests) {
			weights[i] = trait.Weight / math.Pow(float64(members[trait.Aspect]), sharing)
		}
	}
	return weights
}

// tellingTraits returns the traits of a test that are heaviest and rarest, and always its kind of answer.
// The rest are left out because the work grows with the square of their number.
func tellingTraits(test *Test, weights []float64, counts []int) selection.Item {
	const most = 160
	others := lists.Filter(test.Traits[1:], func(trait int) bool { return weights[trait] > 0 })
	if len(others) > most {
		value := func(trait int) float64 { return weights[trait] / math.Sqrt(float64(counts[trait])) }
		slices.SortStableFunc(others, func(a, b int) int { return cmp.Compare(value(b), value(a)) })
		others = others[:most]
	}
	item := append(others, test.Traits[0])
	slices.Sort(item)
	return item
}

// reasons returns the first few of some traits, each about another subject.
func (p *Pool) reasons(indexes []int) []traits.Trait {
	const most = 3
	var reasons []traits.Trait
	for _, index := range indexes {
		trait := p.Traits[index]
		isRepeat := slices.ContainsFunc(reasons, func(reason traits.Trait) bool { return reason.Subject == trait.Subject })
		if !isRepeat && len(reasons) < most {
			reasons = append(reasons, trait)
		}
	}
	return reasons
}

// KindOf returns the kind of an answer.
func (p *Pool) KindOf(answer []byte) string { return p.describer.KindOf(answer) }

// Kinds returns the kinds of answer that the tests have.
func (p *Pool) Kinds() []string {
	return lists.Map(p.parents, func(same []*Test) string { return same[0].Kind })
}
