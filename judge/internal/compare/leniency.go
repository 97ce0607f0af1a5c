package compare

import (
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// Leniency is what must change in a checker's keys for it to accept an output. More leniency never
// refuses what less accepts, so the [Leniency.Union] of several accepts the outputs of them all.
type Leniency struct {
	// Mode is Lines or Tokens in place of a stricter mode, or "" for no change.
	Mode           Mode    `json:",omitempty"`
	Tolerance      float64 `json:",omitempty"`
	IgnoreCase     bool    `json:",omitempty"`
	IgnoreNotation bool    `json:",omitempty"`
	IgnoreSpacing  bool    `json:",omitempty"`
	IgnorePrompts  bool    `json:",omitempty"`
	IgnoreDebug    bool    `json:",omitempty"`
}

// Union returns the least leniency that includes both.
func (l Leniency) Union(other Leniency) Leniency {
	if l.Mode == "" || other.Mode == Tokens {
		l.Mode = other.Mode
	}
	l.Tolerance = max(l.Tolerance, other.Tolerance)
	l.IgnoreCase = l.IgnoreCase || other.IgnoreCase
	l.IgnoreNotation = l.IgnoreNotation || other.IgnoreNotation
	l.IgnoreSpacing = l.IgnoreSpacing || other.IgnoreSpacing
	l.IgnorePrompts = l.IgnorePrompts || other.IgnorePrompts
	l.IgnoreDebug = l.IgnoreDebug || other.IgnoreDebug
	return l
}

// With returns the options made more lenient.
func (o Options) With(l Leniency) Options {
	if l.Mode != "" {
		o.Mode = l.Mode
		o.ExactSpaces = false
	}
	if l.Tolerance > 0 {
		// Two integers that differ are a wrong count, however large they are, so a first tolerance leaves them out.
		o.ExactIntegers = o.ExactIntegers || !o.hasTolerance()
		o.Absolute = max(o.Absolute, l.Tolerance)
		o.Relative = max(o.Relative, l.Tolerance)
	}
	o.IgnoreCase = o.IgnoreCase || l.IgnoreCase
	o.IgnoreNotation = o.IgnoreNotation || l.IgnoreNotation
	o.IgnoreSpacing = o.IgnoreSpacing || l.IgnoreSpacing
	o.IgnorePrompts = o.IgnorePrompts || l.IgnorePrompts
	o.IgnoreDebug = o.IgnoreDebug || l.IgnoreDebug
	return o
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
