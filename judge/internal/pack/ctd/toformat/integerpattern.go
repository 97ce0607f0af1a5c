package toformat

import (
	"math"
	"strconv"

	"github.com/gavel-judge/gavel/judge/internal/pack/ctd/syntax"
)

// integerPattern returns the pattern that matches the integers from low to high, which must not be less.
func integerPattern(low, high int64) *syntax.Pattern {
	var choices []*syntax.Pattern
	if low < 0 {
		choices = append(choices, sequence(oneOf("-"), integerPattern(max(-high, 1), -low)))
	}
	if high >= 0 {
		choices = append(choices, naturalPatterns(max(low, 0), high)...)
	}
	if len(choices) == 1 {
		return choices[0]
	}
	return &syntax.Pattern{Kind: syntax.Alternatives, Parts: choices}
}

// naturalPatterns covers a range by blocks such as 1200 to 1799: a prefix, a range of one digit, and then any digits.
func naturalPatterns(low, high int64) (blocks []*syntax.Pattern) {
	// All numbers of up to some digits take just one block.
	if digits := len(strconv.FormatInt(high+1, 10)) - 1; low <= 1 && digits >= 2 {
		blocks = naturalPatterns(low, 0)
		blocks = append(blocks, sequence(oneOf(digitChars[1:]), repeated(oneOf(digitChars), 0, digits-1)))
		low = int64(math.Pow10(digits))
	}
	for low <= high {
		size, free := int64(1), 0
		for low > 0 && low%(size*10) == 0 && size*10 <= high-low+1 {
			size *= 10
			free++
		}
		head := strconv.FormatInt(low/size, 10)
		first := low / size % 10
		count := min(10-first, (high-low+1)/size)
		parts := partsOf(textPattern(head[:len(head)-1]))
		parts = append(parts, oneOf(digitChars[first:first+count]))
		if free > 0 {
			parts = append(parts, repeated(oneOf(digitChars), free, free))
		}
		blocks = append(blocks, sequence(parts...))
		low += count * size
	}
	return blocks
}
