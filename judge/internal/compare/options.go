package compare

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Mode says which differences in layout are forgiven.
type Mode string

// These are the modes. The zero Mode means Tokens.
const (
	// Tokens compares what lies between ASCII white space.
	Tokens Mode = "tokens"
	// Lines compares line by line, forgiving blanks at the end of a line and
	// empty lines at the end of the text.
	Lines Mode = "lines"
	// Exact compares bytes, except that CRLF equals LF unless Options.Raw is set.
	Exact Mode = "exact"
	// UnorderedLines is Lines in any order. Empty lines do not count.
	UnorderedLines Mode = "unordered_lines"
	// UnorderedTokens is Tokens in any order.
	UnorderedTokens Mode = "unordered_tokens"
)

// Modes lists the names of the modes.
func Modes() []string {
	return []string{string(Tokens), string(Lines), string(Exact), string(UnorderedLines), string(UnorderedTokens)}
}

// Options choose a comparer. The zero Options compare tokens exactly.
type Options struct {
	Mode Mode
	// IgnoreCase makes ASCII letters equal in either case.
	IgnoreCase bool
	// Absolute and Relative are tolerances for decimal numbers; 0 is not set.
	// Meeting either passes. Relative is a share of the expected value.
	Absolute, Relative float64
	// ExactIntegers exempts the answer's integer tokens from the tolerance.
	ExactIntegers bool
	// Raw makes Exact tell CRLF from LF.
	Raw bool
	// ExactSpaces makes Tokens want the same white space too, byte for byte.
	ExactSpaces bool
	// Doubles also passes numbers that meet the tolerance once rounded to
	// float64, and makes a tolerance of 0 count: 2.50 then equals 2.5.
	Doubles bool
}

// Validate refuses options that cannot work together.
func (o Options) Validate() error {
	if !slices.Contains(Modes(), string(o.mode())) {
		return fmt.Errorf("unknown checker %q: the choices are %s", o.Mode, strings.Join(Modes(), ", "))
	}
	for _, t := range [...]float64{o.Absolute, o.Relative} {
		if t < 0 || math.IsNaN(t) || math.IsInf(t, 0) {
			return fmt.Errorf("a tolerance must be a positive number such as 1e-6, not %v", t)
		}
	}
	switch {
	case o.tolerant() && o.mode() != Tokens && o.Mode != Lines:
		return fmt.Errorf("a tolerance works with tokens or lines, not with %s", o.Mode)
	case o.IgnoreCase && o.Mode == Exact:
		return errors.New("exact cannot ignore letter case: use lines or tokens")
	case o.ExactSpaces && o.mode() != Tokens:
		return fmt.Errorf("exact white space works with tokens, not with %s", o.Mode)
	case o.ExactIntegers && !o.tolerant():
		return errors.New("exact integers need a tolerance: without one, every token is compared exactly")
	}
	return nil
}

// String describes the options in a few words: "tokens, tolerance 1e-6".
func (o Options) String() string {
	parts := []string{string(o.mode())}
	if o.Raw && o.Mode == Exact {
		parts = append(parts, "raw")
	}
	if o.ExactSpaces {
		parts = append(parts, "exact white space")
	}
	if o.IgnoreCase {
		parts = append(parts, "any letter case")
	}
	if o.tolerant() && o.Absolute == o.Relative {
		parts = append(parts, "tolerance "+formatFloat(o.Absolute, -1))
	} else {
		if o.Absolute > 0 {
			parts = append(parts, "absolute tolerance "+formatFloat(o.Absolute, -1))
		}
		if o.Relative > 0 {
			parts = append(parts, "relative tolerance "+formatFloat(o.Relative, -1))
		}
	}
	if o.ExactIntegers {
		parts = append(parts, "exact integers")
	}
	return strings.Join(parts, ", ")
}

func (o Options) mode() Mode { return cmp.Or(o.Mode, Tokens) }

func (o Options) tolerant() bool { return o.Absolute > 0 || o.Relative > 0 || o.Doubles }

// exactGaps reports whether blanks at the end of a line or of the text count.
func (o Options) exactGaps() bool { return o.Mode == Exact || o.ExactSpaces }

// keepsReturns reports whether CRLF differs from LF.
func (o Options) keepsReturns() bool { return o.Mode == Exact && o.Raw || o.ExactSpaces }

func (o Options) unordered() bool { return o.Mode == UnorderedLines || o.Mode == UnorderedTokens }

// formatFloat writes x as people type tolerances: 1e-6, not 1e-06.
func formatFloat(x float64, digits int) string {
	return strings.NewReplacer("e-0", "e-", "e+0", "e", "e+", "e").Replace(strconv.FormatFloat(x, 'g', digits, 64))
}

// name is what a message calls the checker.
func (o Options) name() string {
	if o.ExactSpaces {
		return "space-sensitive"
	}
	return string(o.mode())
}
