package verify

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// These numbers fit in 32 or 64 bits, so that a checker can read them,
// and are past the bounds of 10^9 and 10^18 that statements give.
const (
	past32BitBounds = "2000000011"
	past64BitBounds = "9000000000000000041"
)

func formatInteger(value int64) string { return strconv.FormatInt(value, 10) }

// value is that of a token that is a number.
func (t token) value() float64 {
	value, _ := strconv.ParseFloat(t.text, 64)
	return value
}

// numbersByPlace returns the numbers, with a list for each place.
func numbersByPlace(s sites) [][]tokenSite {
	return lists.GroupBy(lists.Filter(s.tokens, tokenSite.isNumber), func(t tokenSite) place { return t.place })
}

// areSmallNaturals reports whether the numbers could be indexes or counts.
func areSmallNaturals(numbers []tokenSite) bool {
	return lists.All(numbers, func(t tokenSite) bool {
		value, ok := t.integer()
		return ok && value >= 0 && value <= 1e6
	})
}

// moveNumbersOutOfRange replaces a number with one that is far from all that the answers have at its place.
func moveNumbersOutOfRange(s sites) []corruption {
	var corruptions []corruption
	for _, numbers := range numbersByPlace(s) {
		small := areSmallNaturals(numbers)
		fit32Bits := lists.All(numbers, func(t tokenSite) bool { return math.Abs(t.value()) <= 1e9 })
		for _, t := range numbers {
			corruptions = append(corruptions, t.corruptUnlessOptional("huge", past64BitBounds))
			if fit32Bits {
				corruptions = append(corruptions, t.corruptUnlessOptional("low", "-"+past32BitBounds))
			}
			if fit32Bits && !small {
				// Negative values may be right here, so the checker must accept both extremes.
				corruptions = append(corruptions, t.corruptUnlessOptional("low", past32BitBounds))
			}
			if small && t.place.token == inMiddle && isListOfLabels(t.in.integers()) {
				corruptions = append(corruptions, t.corrupt("high", past32BitBounds))
			}
		}
	}
	return withFileEnds(corruptions)
}

// isListOfLabels reports whether values look like colours or indexes, and not like any numbers that are small by choice.
func isListOfLabels(values []int64) bool {
	return !slices.IsSorted(values) && slices.Max(values) <= int64(len(values))
}

// wrapIndexes subtracts the size of the input from an index. In Python, the result names the same item.
func wrapIndexes(s sites) []corruption {
	var corruptions []corruption
	for _, numbers := range lists.Filter(numbersByPlace(s), areSmallNaturals) {
		for _, t := range numbers {
			size := firstInteger(t.in.test.of.input)
			if values := t.in.integers(); len(values) >= minListLength && isPermutation(values) {
				size = int64(len(values))
			}
			index, _ := t.integer()
			if index >= size || size > 1e6 {
				continue
			}
			c := t.corrupt("", formatInteger(index-size))
			c.control = &edit{t.span, formatInteger(index - 3*size)}
			corruptions = append(corruptions, c)
		}
	}
	return corruptions
}

// firstInteger returns the integer with which a text starts, or 0.
func firstInteger(content string) int64 {
	for field := range strings.FieldsSeq(content) {
		value, _ := newToken(0, field).integer()
		return value
	}
	return 0
}

// changeClaims raises, lowers and halves the number before a solution. If that number is only a bound
// that the solution must keep, a checker accepts one direction at most.
func changeClaims(s sites) []corruption {
	var corruptions []corruption
	for _, test := range s.tests {
		claim, found := test.claim()
		value, isInteger := claim.integer()
		if !found || !isInteger || value == 0 {
			continue
		}
		for _, other := range []int64{value + 1, value - 1, value / 2} {
			corruptions = append(corruptions, test.corrupt(claim.span, formatInteger(other)))
		}
	}
	return corruptions
}

// lowerLoneNumbers lowers a number that is alone on its line, where no line has more. It goes down by one, by half
// and to 1, which all stay in range. Few properties of a number hold for all three.
func lowerLoneNumbers(s sites) []corruption {
	const minValue = 4 // Below it the three are not distinct.
	if slices.ContainsFunc(s.lines, func(l lineSite) bool { return len(l.tokens) > 1 }) {
		return nil
	}
	var corruptions []corruption
	for _, t := range s.tokens {
		value, isInteger := t.integer()
		// A later line may be an item of a list, in which many values are right.
		if !isInteger || value < minValue || t.place.line != atStart {
			continue
		}
		for _, lower := range []int64{value - 1, value / 2, 1} {
			corruptions = append(corruptions, t.corrupt("", formatInteger(lower)))
		}
	}
	return corruptions
}

// shiftReals moves a number with several decimals up and down, by more than any usual tolerance.
func shiftReals(s sites) []corruption {
	const (
		minDecimals = 3
		share       = 0.02
		// Below this size the shift is under a half, so it also finds a loose tolerance that is absolute.
		smallSize = 20
	)
	var corruptions []corruption
	for _, t := range lists.Filter(s.tokens, tokenSite.isNumber) {
		_, decimals, _ := strings.Cut(t.text, ".")
		if len(decimals) < minDecimals {
			continue
		}
		size := max(1, math.Abs(t.value()))
		shifted := func(by float64) string { return strconv.FormatFloat(t.value()+by*size, 'f', len(decimals), 64) }
		variant := "large"
		if size < smallSize {
			variant = "small"
		}
		for _, by := range []float64{share, -share} {
			c := t.corrupt(variant, shifted(by))
			c.juryControl = &edit{t.span, shifted(100)}
			corruptions = append(corruptions, c)
		}
	}
	return corruptions
}
