package compare

import (
	"bufio"
	"errors"
	"fmt"
	"math"
)

// numberScanner reads the numbers of a text, with the words around them.
type numberScanner struct {
	scanner *bufio.Scanner
	// line is the current chunk, which starts at offset. The current number is terms[index].
	line   []byte
	offset int64
	terms  terms
	index  int
	// lineHasNegation is worked out once for all the numbers of a line.
	lineHasNegation bool
}

// next moves to the next number, and reports whether there is one.
func (s *numberScanner) next() bool {
	for {
		for s.index++; s.index < len(s.terms); s.index++ {
			if s.terms[s.index].isNumber() {
				return true
			}
		}
		s.offset += int64(len(s.line))
		s.line, s.terms, s.index = nil, s.terms[:0], -1
		if !s.scanner.Scan() {
			return false
		}
		s.line = s.scanner.Bytes()
		s.terms = appendTerms(s.terms, s.line)
		s.lineHasNegation = s.terms.hasNegation()
	}
}

func (s *numberScanner) number() []byte { return s.line[s.terms[s.index].start:s.terms[s.index].end] }

// position is that of the current number, or of the end of the text.
func (s *numberScanner) position(src Source) position {
	if s.index < 0 {
		return position{src, math.MaxInt64}
	}
	return position{src, s.offset + int64(s.terms[s.index].start)}
}

// label returns the key of the words that name the current number, as in "sum: 5" and "the sum is 5", or "".
func (s *numberScanner) label() string {
	end := s.index - 1
	if !s.terms.at(end).is(":=") && !s.terms.at(end).hasRole(links) {
		return ""
	}
	start := end
	for s.terms.at(start - 1).isWord() {
		start--
	}
	return s.terms[start:end].key()
}

// withNumbers calls use with a scanner that is before the first number of a text.
func withNumbers(src Source, use func(*numberScanner) error) error {
	r, err := src.Open()
	if err != nil {
		return err
	}
	defer r.Close()
	s := &numberScanner{scanner: newChunkScanner(r)}
	err = use(s)
	return errors.Join(err, s.scanner.Err())
}

// maxLabelled is how many of an answer's numbers have their labels collected.
const maxLabelled = 1000

// compareNumbers is the mode Numbers. An answer without numbers is compared as tokens, since any text would pass otherwise.
func compareNumbers(expected, actual Source, o Options) (lazyMismatch, error) {
	c := numberComparison{expected: expected, actual: actual, options: o, labels: map[string]bool{}}
	c.options.IgnoreNotation = true
	count := 0
	err := withNumbers(expected, func(s *numberScanner) error {
		for ; count < maxLabelled && s.next(); count++ {
			c.labels[s.label()] = true
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if count == 0 {
		return compareTokens(expected, actual, o)
	}
	var refused lazyMismatch
	err = withNumbers(expected, func(want *numberScanner) error {
		return withNumbers(actual, func(got *numberScanner) error {
			refused = c.firstDifference(want, got)
			return nil
		})
	})
	if err != nil || refused != nil {
		return refused, err
	}
	return compareClaims(expected, actual)
}

// numberComparison pairs the numbers of an output with those of the answer, in order.
type numberComparison struct {
	expected, actual Source
	options          Options
	// labels are those of the answer's numbers.
	labels map[string]bool
}

func (c *numberComparison) firstDifference(want, got *numberScanner) lazyMismatch {
	for count := 1; ; count++ {
		wanted, printed := want.next(), got.next()
		var fault string
		switch {
		case !wanted && !printed:
			return nil
		case !printed:
			fault = fmt.Sprintf("expected %s as number %d, got no more numbers", quote(want.number()), count)
		case !wanted:
			fault = fmt.Sprintf("expected no more numbers, got %s as number %d", quote(got.number()), count)
		default:
			fault = c.faultOfPair(want, got, count)
		}
		if fault == "" {
			continue
		}
		return refuseAt(want.position(c.expected), got.position(c.actual), func(want, got Place) string {
			if got.EOF {
				return fmt.Sprintf("line %d: %s", want.Line, fault)
			}
			return fmt.Sprintf("line %d: %s", got.Line, fault)
		})
	}
}

// faultOfPair says what is wrong with the current number of the output, or returns "".
func (c *numberComparison) faultOfPair(want, got *numberScanner, count int) string {
	if !c.options.sameNumber(want.number(), got.number()) {
		why := c.options.explainNumbers(want.number(), got.number())
		return fmt.Sprintf("expected %s as number %d, got %s%s", quote(want.number()), count, quote(got.number()), why)
	}
	if got.lineHasNegation && !want.lineHasNegation && got.terms.followsNegation(got.index) {
		return fmt.Sprintf("the output has %s after a negation, and the answer does not", quote(got.number()))
	}
	label := got.label()
	if label != "" && c.labels[label] && want.label() != "" && want.label() != label {
		return fmt.Sprintf(`%s has the label "%s", which the answer gives to another number`, quote(got.number()), quote([]byte(label[:len(label)-1])))
	}
	return ""
}
