package layout

import "slices"

// cost measures how unusual a layout is. Of the layouts that fit, the one with the least cost is taken. The numbers
// below only rank them. Each item costs about the same, so fewer items win, and a count that explains some lines costs
// less than to let them run on to the end of the input.
type cost int

// These are known before an item is tried.
const (
	// maxCost is that of a layout which describes its inputs no better than their text does.
	maxCost cost = 600

	costOfSpacing   cost = 12 // for each step away from Strict
	costOfEmptyLine cost = 1
	costOfLine      cost = 10
	costOfField     cost = 3
	costOfArray     cost = 11
	costOfChoice    cost = 45
	costOfText      cost = 55
	// costOfSharingLine keeps a few fields, such as "2 5 7", from being taken for an array with fields beside it.
	costOfSharingLine cost = 16

	costOfRepeat   cost = 4
	costOfBlock    cost = 6 // for a repeat of several lines, at each depth
	costOfSentinel cost = 28
	costOfRunToEnd cost = 18
	// An array or a repeat of a constant size costs what its values or lines would, but no more than these.
	mostForConstantArray  cost = 55
	mostForConstantRepeat cost = 110
	// costOfConstantRowInBlock is less than that of a line, since the other repetitions of the block bear it out.
	costOfConstantRowInBlock cost = 6

	costOfDouble     cost = 18
	costOfOffByOne   cost = 5
	costOfRareSize   cost = 32
	costOfReusedSize cost = 3
	costOfLateRows   cost = 10 // for a matrix whose number of rows does not start a line, as it usually does
	costOfOuterCount cost = 35 // for a size within a block that is also the count of that block
	costOfLateSize   cost = 2  // for a size that is first used after one that was read later
)

// These are added once an item has been tried on all of its text.
const (
	costOfStraySpace    cost = 15 // for taking it as a part of a text, and not as loose spacing
	costOfMixedField    cost = 40
	costOfUncountedList cost = 70
	costOfSameSize      cost = 6  // for a size that is always the same small number
	costOfChance        cost = 15 // for one that is never above 1, is also unusual, or is as wide as a few fields
	// These two do not apply if the answers have one line for each repetition.
	costOfUnmatchedToEnd cost = 118
	costOfUnmatchedBlock cost = 12 // for a block with no size inside, which might as well be two repeats
)

// These are added to a complete layout that goes against the hints of its inputs.
const (
	costOfIgnoringCount    cost = 45
	costOfIgnoringSentinel cost = 25
)

// costOfSize is the cost of a size that follows from some values, after the sizes that a state already uses.
func (s *state) costOfSize(size Size) cost {
	var total cost
	switch {
	case size.Formula == Double && size.Plus == 0:
		total = costOfDouble
	case size.Formula != Value || size.Plus > 0 || size.Plus < -1:
		total = costOfRareSize
	case size.Plus == -1:
		total = costOfOffByOne
	}
	isReused := slices.ContainsFunc(s.used, func(other Size) bool { return other.Formula != Constant && other.A == size.A })
	isLate := slices.ContainsFunc(s.used, func(other Size) bool { return other.Formula != Constant && other.A > size.A })
	switch {
	case s.block != nil && s.block.repeat.Count != nil && s.block.repeat.Count.A == size.A:
		total += costOfOuterCount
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
