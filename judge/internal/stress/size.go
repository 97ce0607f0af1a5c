package stress

import (
	"bytes"
	"context"
	"strconv"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/check"
)

// inputSize has the measures of an input on which the work of a brute force mostly depends.
// The length in bytes would not do: a file of many tiny tests is long, and the number 10^18 is short.
type inputSize struct {
	// tests is at least 1.
	tests int
	// items counts the numbers, and the characters of all other words. longestTest is the most items in one test.
	items, longestTest int
	// largest is the greatest magnitude of a number, other than the count of tests.
	largest uint64
}

// sizeOf measures an input. The format may be nil. An input that it cannot split counts as one test.
func sizeOf(ctx context.Context, f *format.Format, input []byte) inputSize {
	var size inputSize
	for _, test := range splitTests(ctx, f, input) {
		size.addTest(test.Text)
	}
	if size.tests == 0 {
		size.addTest(input)
	}
	return size
}

func (s *inputSize) addTest(test []byte) {
	const mostDigits = 19
	items := 0
	for word := range bytes.FieldsSeq(test) {
		digits := bytes.TrimPrefix(word, []byte("-"))
		if len(digits) > mostDigits {
			items += len(word)
			continue
		}
		magnitude, err := strconv.ParseUint(string(digits), 10, 64)
		if err != nil {
			items += len(word)
			continue
		}
		items++
		s.largest = max(s.largest, magnitude)
	}
	s.tests++
	s.items += items
	s.longestTest = max(s.longestTest, items)
}

// isAtLeast reports whether no measure is less than that of another size.
func (s inputSize) isAtLeast(other inputSize) bool {
	return s.items >= other.items && s.longestTest >= other.longestTest && s.largest >= other.largest
}

// isTiny reports whether an input is too small for its size to excuse a reference that crashes on it.
func (s inputSize) isTiny() bool { return s.longestTest <= 8 && s.largest <= 8 }

// splitTests returns the tests of an input. It returns nil unless the input fits a format that allows several.
func splitTests(ctx context.Context, f *format.Format, input []byte) []check.Test {
	if f == nil || f.MaxTests() == 1 {
		return nil
	}
	tests, _ := check.Split(ctx, f, input) // An input that does not fit has no tests.
	return tests
}
