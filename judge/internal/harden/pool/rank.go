package pool

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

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

// AddRecords gives the tests the traits that they have by comparison with all the others. It is called once, when the
// pool has stopped growing.
func (p *Pool) AddRecords() {
	answers := lists.Map(p.Tests, func(test *Test) []byte { return test.Answer })
	for _, record := range traits.RecordsAmong(answers) {
		p.addTraits(p.Tests[record.Index], record.Trait)
	}
}

// Rank returns at most some number of the tests that no case has. Each is the one that differs most from the cases and
// from those before it, except that the reference's slowest come early. Its only error is that of ctx.
func (p *Pool) Rank(ctx context.Context, most int) ([]Ranked, error) {
	counts := p.traitCounts()
	weights := p.weights(counts)
	itemOf := func(test *Test) selection.Item { return heaviestTraits(test, weights, counts) }
	known := lists.Filter(p.Tests, func(test *Test) bool { return test.IsKnown })
	fresh := lists.Filter(p.Tests, func(test *Test) bool { return !test.IsKnown })
	queue := selection.NewQueue(weights, lists.Map(known, itemOf), lists.Map(fresh, itemOf))

	seen := combinations{}
	for _, test := range known {
		seen.add(test)
	}
	var ranked []Ranked
	for len(ranked) < min(most, len(fresh)) && ctx.Err() == nil {
		var novelFirst []int
		index := -1
		if isPlaceOfRichTest(len(ranked)) {
			index = p.richest(fresh, seen)
		}
		if index >= 0 {
			novelFirst = queue.Take(index)
		} else {
			index, novelFirst, _ = queue.Next()
		}
		seen.add(fresh[index])
		ranked = append(ranked, Ranked{Test: fresh[index], Reasons: p.reasons(novelFirst)})
	}
	return withSlowest(ranked, fresh), ctx.Err()
}

// isPlaceOfRichTest reports whether a place in the ranking goes to the test with the most new characters, if there is one.
// The queue favours plain tests, and would leave out some of a large alphabet.
func isPlaceOfRichTest(place int) bool {
	const every, last = 5, 60
	return place%every == every-1 && place < last
}

// richest returns the index of the test that has the most characters which were not yet seen with its kind of answer.
// It returns -1 if no test has any.
func (p *Pool) richest(tests []*Test, seen combinations) int {
	best, most := -1, 0
	for i, test := range tests {
		count := lists.Count(test.Traits, func(trait int) bool { return p.Traits[trait].Topic == traits.Characters && !seen.has(test, trait) })
		if count > most {
			best = i
			most = count
		}
	}
	return best
}

// withSlowest puts among the first of some ranked tests the few that take the reference far longer than most. Those are
// likely to be the slowest for other programs too.
func withSlowest(ranked []Ranked, all []*Test) []Ranked {
	const most, place, timesTheUsual, least = 4, 5, 5, 30 * time.Millisecond
	slowestFirst := slices.SortedStableFunc(slices.Values(all), func(a, b *Test) int { return cmp.Compare(b.Time, a.Time) })
	for _, test := range slowestFirst[:min(len(all), most)] {
		usual := slowestFirst[len(all)/2].Time
		if test.Time < max(timesTheUsual*usual, least) {
			break
		}
		reason := traits.Trait{Aspect: traits.Aspect{Subject: "the reference"}, Fact: "is far slower than on most small tests"}
		ranked = slices.DeleteFunc(ranked, func(other Ranked) bool { return other.Test == test })
		ranked = slices.Insert(ranked, min(place, len(ranked)), Ranked{Test: test, Reasons: []traits.Trait{reason}})
	}
	return ranked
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

// heaviestTraits returns the traits of a test that are heaviest and rarest, and always its kind of answer.
// The rest are left out because the work grows with the square of their number.
func heaviestTraits(test *Test, weights []float64, counts []int) selection.Item {
	const most = 160
	others := lists.Filter(test.Traits[1:], func(trait int) bool { return weights[trait] > 0 })
	if len(others) > most {
		value := func(trait int) float64 { return weights[trait] / math.Sqrt(float64(counts[trait])) }
		slices.SortStableFunc(others, func(a, b int) int { return cmp.Compare(value(b), value(a)) })
		others = others[:most]
	}
	item := slices.Concat(others, test.Traits[:1])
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
