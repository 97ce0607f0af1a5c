package layout

import "slices"

// penalty is the cost of what the tally has seen of an item. If that rules the item out, it is maxCost.
func (t *tally) penalty(item Item) cost {
	var total cost
	for _, seen := range t.lines {
		total += seen.penalty()
		if seen.hasStraySpace && seen.statedWidths < seen.rows {
			total += costOfStraySpace
		}
	}
	for repeat, times := range t.repeats {
		if repeat.Count != nil {
			total += penaltyOfSize(*repeat.Count, times)
		} else if times.most <= 1 {
			total += costOfUnmatchedToEnd // Any input is one repetition of itself.
		}
		if slices.ContainsFunc(t.lines, func(seen *lineTally) bool { return seen.mayBeFieldsOf(repeat) }) {
			total += costOfChance + costOfSameSize
		}
	}
	repeat, isRepeat := item.(*Repeat)
	if isRepeat && !explainsItsLength(repeat) && slices.ContainsFunc(t.lines, (*lineTally).isUncountedList) {
		return maxCost // Any input at all would fit.
	}
	return total
}

// isAlwaysShort reports whether some counts are all the same small number, which many values are by chance.
func (s spread) isAlwaysShort() bool {
	const short = 4
	return s.least == s.most && s.most <= short
}

// penaltyOfSize is the cost of a size that has explained so little that a fixed layout may be likelier.
func penaltyOfSize(size Size, seen spread) cost {
	isPlain := size == Size{Formula: Value, A: size.A}
	switch {
	case size.Formula == Constant:
		return 0
	case seen.most <= 1 || seen.isAlwaysShort() && !isPlain:
		return costOfChance
	case seen.isAlwaysShort():
		return costOfSameSize
	}
	return 0
}

// mayBeFieldsOf reports whether the rows of a repeat are likelier to be a few fields, as those of points and edges are,
// than the rows of a matrix. A matrix is believed if the number of its columns follows that of its rows.
func (seen *lineTally) mayBeFieldsOf(repeat *Repeat) bool {
	length := seen.line.Length
	if repeat.OnlyLine() != seen.line || length == nil || length.Formula == Constant || !seen.lengths.isAlwaysShort() {
		return false
	}
	return repeat.Count == nil || repeat.Count.Formula == Constant || length.A <= repeat.Count.A
}

func explainsItsLength(repeat *Repeat) bool {
	return repeat.Sentinel != "" || repeat.Count != nil && repeat.Count.Formula != Constant
}

// isUncountedList reports whether the rows of a line are taken as text although many of their tokens are numbers.
func (seen *lineTally) isUncountedList() bool {
	const leastPercent = 40
	return seen.line.Form == Text && seen.numbers > 0 && 100*seen.numbers >= leastPercent*seen.tokens
}

func (seen *lineTally) penalty() cost {
	line := seen.line
	hasWordsAmongNumbers := 0 < seen.numbers && seen.numbers < seen.tokens
	switch {
	case line.Form == Choice && !seen.looksLikeChoice():
		return maxCost
	case seen.isUncountedList():
		return costOfUncountedList
	case seen.isMixed || line.IsArray() && hasWordsAmongNumbers:
		return costOfMixedField
	case line.IsArray() && seen.lengths.least > 2 && line.Length.isUsual():
		return 0 // So many values are seldom fields, unless they are a row. That has a penalty of its own.
	case line.Length != nil:
		return penaltyOfSize(*line.Length, seen.lengths)
	}
	return 0
}

// looksLikeChoice reports whether the first tokens of the rows name kinds, and are not just values that differ. A few
// words that only numbers follow are believed at once. Other kinds have to occur again and again.
func (seen *lineTally) looksLikeChoice() bool {
	const fewKinds = 4
	numberedKinds := 0
	for kind := range seen.kinds {
		number := ParseInteger([]byte(kind))
		if number == NoValue {
			continue
		}
		numberedKinds++
		if number < -1 || number > MaxKinds {
			return false
		}
	}
	kinds := len(seen.kinds)
	switch {
	case numberedKinds > 0:
		return seen.rows > kinds && (kinds < fewKinds || seen.rows >= 3*kinds)
	case seen.numbers > 0 && seen.numbers == seen.tokens-seen.rows:
		return kinds <= fewKinds || seen.rows > kinds
	}
	return 2*seen.rows > 3*kinds
}

// costIfUnmatched is what an item costs more unless the answers have one line for each of its repetitions.
func (t *tally) costIfUnmatched(item Item) cost {
	repeat, ok := item.(*Repeat)
	hasStatedWidth := func(seen *lineTally) bool { return seen.statedWidths == seen.rows && seen.widestRow > 1 }
	switch {
	case !ok:
		return 0
	case repeat.RunsToEnd():
		return costOfUnmatchedToEnd
	case len(repeat.Body) > 1 && len(Sizes(repeat.Body)) == 0 && !slices.ContainsFunc(t.lines, hasStatedWidth):
		return costOfUnmatchedBlock
	}
	return 0
}
