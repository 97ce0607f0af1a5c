package compare

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/text"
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
	// Contains looks for each line of the answer in the output, and refuses an output that also gives another answer.
	Contains Mode = "contains"
	// Regex takes the answer for a pattern that the whole output must match.
	Regex Mode = "regex"
	// Numbers compares the numbers by their values, and no other text.
	Numbers Mode = "numbers"
)

// Modes lists the names of the modes.
func Modes() []string {
	return []string{
		string(Tokens), string(Lines), string(Exact), string(UnorderedLines), string(UnorderedTokens),
		string(Contains), string(Regex), string(Numbers),
	}
}

// Switches lists the keys that may stand for a whole checker: "ignore_case" means {ignore_case: true}.
func Switches() []string {
	return []string{"ignore_case", "ignore_notation", "ignore_spacing", "ignore_prompts", "ignore_debug"}
}

// WithSwitch returns the Options in which only one of the Switches is on. It returns false for any other name.
func WithSwitch(name string) (Options, bool) {
	o := Options{
		IgnoreCase:     name == "ignore_case",
		IgnoreNotation: name == "ignore_notation",
		IgnoreSpacing:  name == "ignore_spacing",
		IgnorePrompts:  name == "ignore_prompts",
		IgnoreDebug:    name == "ignore_debug",
	}
	return o, o != Options{}
}

// Phrases is a list of short texts, one on each line. It is a string so that Options can be compared with ==.
type Phrases string

// PhrasesOf joins texts that have no line breaks.
func PhrasesOf(texts []string) Phrases { return Phrases(strings.Join(texts, "\n")) }

// List returns the texts, or nil if there are none.
func (p Phrases) List() []string {
	if p == "" {
		return nil
	}
	return strings.Split(string(p), "\n")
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

	// IgnoreNotation compares numbers by their values, so that 2.50 equals 2.5.
	IgnoreNotation bool `json:",omitempty"`
	// IgnoreSpacing forgives white space wherever it does not separate two numbers.
	// Line breaks still count in the modes that compare lines.
	IgnoreSpacing bool `json:",omitempty"`
	// IgnorePrompts forgives prompts in both texts, and labels that only the output has.
	IgnorePrompts bool `json:",omitempty"`
	// IgnoreDebug forgives lines of the output that look like debug text and unlike the answer.
	IgnoreDebug bool `json:",omitempty"`
	// MustNotContain has the texts that the output may not have, unless the answer has them too.
	MustNotContain Phrases `json:",omitempty"`
	// Rivals are lines from all the problem's cases, by which Contains knows a
	// second answer. They are no key of a spec: see [FindRivals].
	Rivals Phrases `json:",omitempty"`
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
	case o.hasTolerance() && !o.readsNumbers():
		return fmt.Errorf("a tolerance works with tokens, lines, contains or numbers, not with %s", o.Mode)
	case o.IgnoreNotation && !o.readsNumbers():
		return fmt.Errorf("ignore_notation works with tokens, lines, contains or numbers, not with %s", o.Mode)
	case o.IgnoreSpacing && !o.canIgnoreSpacing():
		return fmt.Errorf("ignore_spacing works with tokens, lines or unordered_lines, not with %s", o.name())
	case o.IgnoreCase && o.Mode == Exact:
		return errors.New("exact cannot ignore letter case: use lines or tokens")
	case o.ExactSpaces && o.mode() != Tokens:
		return fmt.Errorf("exact white space works with tokens, not with %s", o.Mode)
	case o.ExactIntegers && !o.hasTolerance():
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
	if o.hasTolerance() && o.Absolute == o.Relative {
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
	if o.IgnoreNotation {
		parts = append(parts, "any notation")
	}
	if o.IgnoreSpacing {
		parts = append(parts, "any spacing")
	}
	if o.IgnorePrompts {
		parts = append(parts, "prompts ignored")
	}
	if o.IgnoreDebug {
		parts = append(parts, "debug lines ignored")
	}
	if o.MustNotContain != "" {
		parts = append(parts, text.Count(len(o.MustNotContain.List()), "barred text"))
	}
	return strings.Join(parts, ", ")
}

// YAML writes the options as the value of "checker:" or --checker, such as "{mode: lines, ignore_case: true}".
// It leaves out what only another tool's package can ask for.
func (o Options) YAML() string {
	var keys []string
	add := func(isSet bool, key, value string) {
		if isSet {
			keys = append(keys, key+": "+value)
		}
	}
	oneTolerance := o.Absolute == o.Relative
	add(o.IgnorePrompts, "ignore_prompts", "true")
	add(o.IgnoreDebug, "ignore_debug", "true")
	add(o.IgnoreCase, "ignore_case", "true")
	add(o.IgnoreSpacing, "ignore_spacing", "true")
	add(o.IgnoreNotation || o.Doubles && o.Absolute+o.Relative == 0, "ignore_notation", "true")
	add(oneTolerance && o.Absolute > 0, "tolerance", formatFloat(o.Absolute, -1))
	add(!oneTolerance && o.Absolute > 0, "absolute_tolerance", formatFloat(o.Absolute, -1))
	add(!oneTolerance && o.Relative > 0, "relative_tolerance", formatFloat(o.Relative, -1))
	add(o.ExactIntegers, "exact_integers", "true")
	add(o.MustNotContain != "", "must_not_contain", "["+strings.Join(lists.Map(o.MustNotContain.List(), strconv.Quote), ", ")+"]")
	if o.Mode != "" || len(keys) == 0 {
		keys = append([]string{"mode: " + string(o.mode())}, keys...)
	}
	return "{" + strings.Join(keys, ", ") + "}"
}

func (o Options) mode() Mode { return cmp.Or(o.Mode, Tokens) }

func (o Options) hasTolerance() bool { return o.Absolute > 0 || o.Relative > 0 || o.Doubles }

// comparesByValue reports whether numbers are compared by their values.
func (o Options) comparesByValue() bool { return o.hasTolerance() || o.IgnoreNotation }

// readsNumbers reports whether the mode can compare numbers by their values.
func (o Options) readsNumbers() bool {
	return slices.Contains([]Mode{Tokens, Lines, Contains, Numbers}, o.mode())
}

// searchesText reports whether the mode looks for the answer within the output, and does not pair their tokens or lines.
func (o Options) searchesText() bool {
	return o.Mode == Contains || o.Mode == Regex || o.Mode == Numbers
}

// LeavesTextOut reports whether outputs with very different words can pass for the same answer.
func (o Options) LeavesTextOut() bool { return o.searchesText() || o.IgnorePrompts || o.IgnoreDebug }

// isPlain reports whether the texts are compared as they stand, so that a matcher alone gives the verdict.
func (o Options) isPlain() bool {
	return !o.LeavesTextOut() && !o.IgnoreSpacing && o.MustNotContain == ""
}

func (o Options) canIgnoreSpacing() bool {
	return !o.ExactSpaces && slices.Contains([]Mode{Tokens, Lines, UnorderedLines}, o.mode())
}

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
