package formattest

import (
	"fmt"
	"slices"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/format"
)

// Rule is a format that shows one rule, with a valid input and a corruption of one of its tokens that breaks the rule.
type Rule struct {
	Name      string
	Format    string // it may use the constant N, which is small in tests and raised by the benchmark
	Good, Bad string
	Fault     string // the start of the message about Bad, as in "3:5: x is 4"
	// Pins make an input of the size N, as in "n=max m=max". The benchmark uses them with N at 20,000 and
	// at 200,000, and leaves out a rule that has none.
	Pins string
	// Largest replaces 200,000 for a rule that cannot reach it, or whose size is the side of a square.
	Largest int
}

// Rules returns at least one format for each rule that goes beyond plain bounds.
func Rules() []Rule {
	return slices.Concat(numberRules(), stringRules(), gridRules(), graphRules(), pointRules(), stateRules())
}

// EachRule runs a subtest on each of Rules.
func EachRule(t *testing.T, test func(t *testing.T, r Rule, f *format.Format)) {
	for _, r := range Rules() {
		t.Run(r.Name, func(t *testing.T) { test(t, r, Parse(t, r.Small())) })
	}
}

// Sized returns the format with a value for its constant N.
func (r Rule) Sized(n int) string { return fmt.Sprintf("%s\nconstants: {N: %d}\n", r.Format, n) }

// Small returns the format at the size that tests use.
func (r Rule) Small() string { return r.Sized(30) }
