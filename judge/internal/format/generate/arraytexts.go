package generate

import (
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
	"github.com/gavel-judge/gavel/judge/internal/format/sequence"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// chooseTexts makes the elements of an array of strings, and updates the values to their final lengths.
func (a *arrayBuilder) chooseTexts(s *format.String) bool {
	a.texts = make([]string, len(a.values))
	unused := unusedStrings{rules: s, poller: a.Poller, latest: map[int][]byte{}}
	size := 0
	for i := range a.texts {
		a.pastFirst = i > 0
		if !a.chooseText(s, i, &unused) {
			return false
		}
		a.waste += len(a.texts[i])
		size += len(a.texts[i])
		if len(a.out)+size > a.limit {
			return a.tooLarge(a.array.Pos)
		}
	}
	if !a.orderTexts() {
		return false
	}
	sequence.Sort(a.Poller, a.texts, a.array.Order, strings.Compare)
	for i, text := range a.texts {
		a.values[i] = bigint.Of(len(text))
	}
	return true
}

// orderTexts gives the strings the order that a pin asks for, if there is such a pin. It orders their ranks as it would numbers.
func (a *arrayBuilder) orderTexts() bool {
	order := a.pinnedShape(a.array.TextOrder)
	if order == "" || len(a.texts) == 0 {
		return true
	}
	switch order {
	case format.OrderEqual:
		a.keepTexts(1)
	case format.OrderFew:
		a.keepTexts(2 + a.random.Below(2))
	}
	different := slices.Clone(a.texts)
	sequence.Sort(a.Poller, different, format.Ascending, strings.Compare)
	different = slices.Compact(different)
	hidesOrder := len(different) == 1 && len(a.texts) > 1 && order != format.OrderEqual
	if hidesOrder && !a.relaxed {
		return a.failShape(a.array.TextOrder, order) // Another attempt may have a style with more variety.
	}
	ranks := lists.Map(a.texts, func(text string) bigint.Int {
		a.Poller.Step()
		rank, _ := slices.BinarySearch(different, text)
		return bigint.Of(rank)
	})
	if order == format.OrderAlternating && !a.array.Distinct && a.array.Sum == nil {
		ranks = a.sequences().LowAndHigh(ranks, len(ranks))
	}
	a.sequences().Permute(order, ranks)
	a.texts = lists.Map(ranks, func(rank bigint.Int) string { return different[rank.Int64()] })
	return sequence.IsInOrder(order, ranks) || a.failShape(a.array.TextOrder, order)
}

// keepTexts replaces each string that is not among the first k different ones with one that is.
func (a *arrayBuilder) keepTexts(k int) {
	var kept []string
	for i, text := range a.texts {
		a.Poller.Step()
		switch {
		case slices.Contains(kept, text):
		case len(kept) < k:
			kept = append(kept, text)
		default:
			a.texts[i] = rng.Pick(&a.random, kept)
		}
	}
}

// chooseText makes string i. If the strings must be distinct it tries again, now and then with one more character.
func (a *arrayBuilder) chooseText(s *format.String, i int, unused *unusedStrings) bool {
	const (
		directRetries = 2  // after which a string is taken from those that are left, if they can be listed
		longRetries   = 30 // after which the longer strings may be used up too, so shorter ones are tried
	)
	maxRetries := 50
	if a.buildsDistinctStrings() {
		maxRetries += 20 * len(a.texts) // The last of n strings takes about n tries.
	}
	start := len(a.out)
	for a.retries = 0; ; a.retries++ {
		a.Poller.Step()
		if !a.stringField(s, a.values[i], a.model.Child(i)) {
			return false
		}
		// The string is taken back off the output, because the strings may yet be sorted.
		a.texts[i] = string(a.out[start:])
		a.out = a.out[:start]
		if !a.array.Distinct {
			return true
		}
		_, repeated := unused.taken.Text(a.texts[i], 0)
		if !repeated {
			return true
		}
		a.waste += len(a.texts[i])
		if a.buildsDistinctStrings() && a.canList(s) && a.retries == directRetries {
			text, found := unused.take(len(a.texts[i]))
			a.texts[i] = text
			return found || a.fail(a.array.Pos, "there were not enough distinct strings for %s", a.array.Name)
		}
		if a.model.Child(i) != nil || a.retries == maxRetries || a.buildsDistinctStrings() && a.waste > maxWaste {
			return a.fail(a.array.Pos, "there were not enough distinct strings for %s", a.array.Name)
		}
		lo, hi, ok := a.allowedRange(s.Length)
		switch {
		case !ok || a.array.Sum != nil || a.array.Index != nil || a.retries%3 != 2:
		case a.buildsDistinctStrings() && a.retries > longRetries:
			a.values[i] = a.random.Between(lo, bigint.Min(hi, a.values[i].Plus(1)))
		default:
			a.values[i] = a.values[i].Plus(1).Clamp(lo, hi)
		}
	}
}
