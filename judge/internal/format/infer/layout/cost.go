package layout

import "slices"

// cost measures how unusual a layout is. Of the layouts that fit, the one with the least cost is taken. The numbers
// below only rank them: a count that explains some lines costs less than to list those lines, and that costs less
// than to let them run on to the end of the input.
type cost int

const (
	// maxCost is that of a layout which describes its inputs no better than their text does.
	maxCost cost = 600

	costOfSpacing    cost = 15 // for each step away from Strict
	costOfEmptyLine  cost = 1
	costOfLine       cost = 10
	costOfField      cost = 5
	costOfArray      cost = 4
	costBesideArray  cost = 8 // for each field on the line of an array
	costOfChoice     cost = 50
	costOfText       cost = 60
	costOfBlock      cost = 12 // for a repeat of several lines
	costOfSentinel   cost = 45
	costOfRunToEnd   cost = 40
	mostForConstant  cost = 120 // however many lines or values a constant size stands for
	costOfOffByOne   cost = 8
	costOfRareSize   cost = 30
	costOfReusedSize cost = 3
	costOfLateSize   cost = 2 // for a size that is first used after one that was read later

	// These are added once an item has been tried on all of its text.
	costOfMixedField     cost = 40
	costOfUncountedList  cost = 70
	costOfIdleSize       cost = 20  // for a size that is never more than 1
	costOfUnmatchedToEnd cost = 100 // for a repeat to the end of the input, unless each repetition has a line of output
)

// costOfSize is the cost of a size that follows from some values, after the sizes that are already in use.
func costOfSize(size Size, used []Size) cost {
	var total cost
	switch {
	case size.Formula != Value || size.Plus > 0 || size.Plus < -1:
		total = costOfRareSize
	case size.Plus == -1:
		total = costOfOffByOne
	}
	isReused := slices.ContainsFunc(used, func(other Size) bool { return other.Formula != Constant && other.A == size.A })
	isLate := slices.ContainsFunc(used, func(other Size) bool { return other.Formula != Constant && other.A > size.A })
	switch {
	case isReused:
		total += costOfReusedSize
	case isLate:
		total += costOfLateSize
	}
	return total
}

// costOfFields is the cost of a line of single fields.
func costOfFields(fields int) cost {
	if fields == 0 {
		return costOfEmptyLine
	}
	return costOfLine + costOfField*cost(fields)
}

// costWhenCounted is what a line costs as the body of a repeat with a count. It is less than the line alone, since
// it also explains a number.
func costWhenCounted(line cost) cost { return max(line-costOfLine, costOfArray) }

// doubts is the cost of what the tally has seen of an item. If that rules the item out, it is maxCost.
func (t *tally) doubts(item Item) cost {
	var total cost
	for line, seen := range t.lines {
		total += seen.doubts(line)
	}
	for _, mostTimes := range t.repeats {
		if mostTimes <= 1 {
			total += costOfIdleSize
		}
	}
	if repeat, ok := item.(*Repeat); ok && !explainsItsLength(repeat) && t.hasUncountedList() {
		return maxCost // Any input at all would fit.
	}
	return total
}

func explainsItsLength(repeat *Repeat) bool {
	return repeat.Sentinel != "" || repeat.Count != nil && repeat.Count.Formula != Constant
}

func (t *tally) hasUncountedList() bool {
	for line, seen := range t.lines {
		if seen.isUncountedList(line) {
			return true
		}
	}
	return false
}

// isUncountedList reports whether the rows of a line are taken as text although many of their tokens are numbers.
func (seen *lineTally) isUncountedList(line *Line) bool {
	return line.Form == Text && seen.numbers*4 > seen.tokens
}

func (seen *lineTally) doubts(line *Line) cost {
	singles := line.Before + line.After
	switch {
	case seen.isUncountedList(line):
		return costOfUncountedList
	case seen.isMixed:
		return costOfMixedField
	case line.Form == Choice && !seen.looksLikeChoice():
		return maxCost
	case line.Length == nil:
		return 0
	case seen.mostTokens <= singles+1:
		return costOfIdleSize
	case singles == 0 && 0 < seen.numbers && seen.numbers < seen.tokens:
		return costOfMixedField
	}
	return 0
}

// looksLikeChoice reports whether the first tokens of the rows name kinds, and are not just values that differ.
func (seen *lineTally) looksLikeChoice() bool {
	for kind := range seen.kinds {
		number := ParseInteger([]byte(kind))
		if number != NoValue && (number < -1 || number > MaxKinds) {
			return false
		}
	}
	const fewKinds = 3
	return len(seen.kinds) <= fewKinds || len(seen.kinds) < seen.rows
}
