package verify

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// isPermutation reports whether the values are 0 to n-1, or 1 to n, in some order.
func isPermutation(values []int64) bool {
	sorted := slices.Sorted(slices.Values(values))
	for i, value := range sorted {
		if value != sorted[0]+int64(i) {
			return false
		}
	}
	return len(sorted) > 0 && (sorted[0] == 0 || sorted[0] == 1)
}

// rearrangement says how a list or a word is related to the input.
type rearrangement int

const (
	unrelated  rearrangement = iota
	sameOrder                // it has the same items in the same order, which says little
	otherOrder               // it has the same items in another order
)

// compareOrder relates items to the best match among some lists that have as many.
func compareOrder(items []string, originals [][]string) rearrangement {
	sorted := slices.Sorted(slices.Values(items))
	relation := unrelated
	for _, original := range originals {
		if slices.Equal(items, original) {
			return sameOrder
		}
		if relation == unrelated && slices.Equal(sorted, slices.Sorted(slices.Values(original))) {
			relation = otherOrder
		}
	}
	return relation
}

// alwaysRearranged reports whether all the sites are rearrangements, and too many items are out of order for chance.
func alwaysRearranged[Site any](sites []Site, minItems int, relate func(Site) (r rearrangement, items int)) bool {
	reorderedItems := 0
	for _, site := range sites {
		relation, items := relate(site)
		if relation == unrelated {
			return false
		}
		if relation == otherOrder {
			reorderedItems += items
		}
	}
	return reorderedItems >= minItems
}

// relateList relates a list to the numbers up to its length, or else to the lines of the input.
func relateList(l lineSite) (r rearrangement, items int) {
	values := l.integers()
	switch {
	case isPermutation(values) && slices.IsSorted(values):
		return sameOrder, len(values)
	case isPermutation(values):
		return otherOrder, len(values)
	}
	var originals [][]string
	for inputLine := range strings.Lines(l.test.of.input) {
		if fields := strings.Fields(inputLine); len(fields) == len(l.tokens) {
			originals = append(originals, fields)
		}
	}
	return compareOrder(l.texts(), originals), len(l.tokens)
}

// permutedLists returns the lists at those places where every answer has a permutation.
func permutedLists(s sites) []lineSite {
	const minItems = 10
	var permuted []lineSite
	candidates := lists.Filter(s.lines, func(l lineSite) bool { return len(l.tokens) >= minListLength })
	for _, alike := range lists.GroupBy(candidates, func(l lineSite) place { return l.place }) {
		if alwaysRearranged(alike, minItems, relateList) {
			permuted = append(permuted, alike...)
		}
	}
	return permuted
}

// changePermutations repeats one item of a permutation in place of another, or raises the largest. These changes
// keep much of the order, so they have a chance to pass whatever else the checker tests.
func changePermutations(s sites) []corruption {
	var corruptions []corruption
	for _, l := range permutedLists(s) {
		last := len(l.tokens) - 1
		for _, move := range []struct{ from, to int }{{last - 1, last}, {last - 2, last}, {1, 0}, {2, 0}} {
			items := l.texts()
			items[move.to] = items[move.from]
			corruptions = append(corruptions, l.corrupt("repeated", items))
		}
		if values := l.integers(); values != nil {
			largest := slices.Max(values)
			items := l.texts()
			items[slices.Index(values, largest)] = formatInteger(largest + 2)
			corruptions = append(corruptions, l.corrupt("raised", items))
		}
	}
	return corruptions
}

// hasMeaningfulOrder reports whether the order of a list seems to matter: it is not simply sorted, or it follows a claim.
func hasMeaningfulOrder(l lineSite) bool {
	values := l.integers()
	_, followsClaim := l.test.claim()
	isDescending := slices.IsSortedFunc(values, func(a, b int64) int { return cmp.Compare(b, a) })
	return len(values) >= minListLength && (followsClaim || !slices.IsSorted(values) && !isDescending)
}

// reorderPermutations sorts a permutation of the numbers up to its length both ways, and rotates it.
// Few conditions on an order hold for all three.
func reorderPermutations(s sites) []corruption {
	var corruptions []corruption
	for _, l := range lists.Filter(permutedLists(s), hasMeaningfulOrder) {
		values := l.integers()
		if _, followsClaim := l.test.claim(); !followsClaim && (!isPermutation(values) || mirrorsInput(l)) {
			continue
		}
		ascending := slices.Sorted(slices.Values(values))
		rotated := slices.Concat(values[1:], values[:1])
		for _, items := range [][]int64{ascending, reversed(ascending), rotated} {
			corruptions = append(corruptions, l.corrupt("", lists.Map(items, formatInteger)))
		}
	}
	return corruptions
}

// mirrorsInput reports whether the input has the list as it is, or backwards. The jury then did nothing to find its order.
func mirrorsInput(l lineSite) bool {
	input := l.test.of.input
	return strings.Contains(input, l.text()) || strings.Contains(input, strings.Join(reversed(l.texts()), " "))
}

func reversed[Item any](items []Item) []Item {
	items = slices.Clone(items)
	slices.Reverse(items)
	return items
}

// replaceMembers replaces an inner item of a list without repeats, such as a path or a choice of
// items, with another that is in range. That should change its cost, or break it.
func replaceMembers(s sites) []corruption {
	var corruptions []corruption
	for _, l := range lists.Filter(s.lines, hasMeaningfulOrder) {
		other, found := missingMember(l.integers())
		if !found {
			continue
		}
		for _, t := range l.tokenSites() {
			if t.place.token == inMiddle {
				corruptions = append(corruptions, t.corrupt("", formatInteger(other)))
			}
		}
	}
	return corruptions
}

// missingMember returns the least positive number that a set lacks, if that is below its largest member.
func missingMember(values []int64) (missing int64, found bool) {
	members := slices.Compact(slices.Sorted(slices.Values(values)))
	if len(members) < len(values) {
		return 0, false
	}
	missing = 1
	for _, member := range members {
		if member > missing {
			return missing, true
		}
		missing = max(missing, member+1)
	}
	return 0, false
}

// cutCountedLists keeps the first item of a list, and makes the count agree. Where the task is to find
// the largest set, the result is valid but not the best.
func cutCountedLists(s sites) []corruption {
	var corruptions []corruption
	for _, test := range s.tests {
		list, found := test.countedList()
		if !found || len(list.items) < 2 {
			continue
		}
		firstItem := test.of.answer[list.count.end:list.items[0].end]
		whole := list.count.through(list.items[len(list.items)-1])
		corruptions = append(corruptions, test.corrupt(whole, "1"+firstItem))
	}
	return corruptions
}

// repeatOneItem fills a list with its first item, and with its second. One repeated item may well be right, but if
// this were right on every case, there would be no problem to solve.
func repeatOneItem(s sites) []corruption {
	var corruptions []corruption
	for _, l := range s.lines {
		if len(l.tokens) <= minListLength || !l.isNumbers() {
			continue
		}
		for _, item := range firstTwoDistinct(l.texts()) {
			corruptions = append(corruptions, l.corrupt("", slices.Repeat([]string{item}, len(l.tokens))))
		}
	}
	for _, test := range s.tests {
		rows := test.finalRows()
		corruptions = append(corruptions, repeatOneRow(test, rows, "all rows")...)
		if len(rows) > 0 && len(rows) == len(test.body) {
			// The first row may be something else that looks the same, such as the number of colours.
			corruptions = append(corruptions, repeatOneRow(test, rows[1:], "later rows")...)
		}
	}
	return corruptions
}

func firstTwoDistinct(items []string) []string {
	items = lists.Unique(items)
	return items[:min(2, len(items))]
}

func repeatOneRow(test testAnswer, rows []line, variant string) []corruption {
	// Long rows are more often the answers of several tests, and one of those may well suit the others.
	if len(rows) < minListLength || len(rows[0].tokens) > minListLength {
		return nil
	}
	first, last := rows[0], rows[len(rows)-1]
	return lists.Map(firstTwoDistinct(lists.Map(rows, line.text)), func(row string) corruption {
		repeated := strings.Join(slices.Repeat([]string{row}, len(rows)), "\n")
		c := test.corrupt(first.span().through(last.span()), repeated)
		c.series.variant = variant
		return c
	})
}

// finalRows returns the equally long lines of numbers that end the body, without a count before them.
func (t testAnswer) finalRows() []line {
	start := len(t.body)
	for start > 0 && t.body[start-1].isNumbers() && len(t.body[start-1].tokens) == len(t.body[len(t.body)-1].tokens) {
		start--
	}
	rows := t.body[start:]
	if len(rows) > 0 && endsWithCount(rows[0], len(rows)-1) {
		return rows[1:]
	}
	return rows
}
