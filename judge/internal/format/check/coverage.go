package check

import (
	"fmt"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
)

// reachedBounds says, by slot, which bounds of a variable an input has reached, or which of its words.
type reachedBounds [][]bool

// These are the indices of a variable's bounds in reachedBounds. For a word, the index is that of the option.
const (
	reachedMin = 0
	reachedMax = 1
)

func newReachedBounds(f *format.Format) reachedBounds {
	// The slices share one array, because shrinking checks thousands of small inputs.
	r := make(reachedBounds, len(f.Vars))
	total := 0
	for _, v := range f.Vars {
		total += max(len(v.Options), 2)
	}
	all := make([]bool, total)
	for i, v := range f.Vars {
		n := max(len(v.Options), 2)
		r[i], all = all[:n], all[n:]
	}
	return r
}

func (r reachedBounds) merge(other reachedBounds) {
	for slot, flags := range other {
		for i, reached := range flags {
			r[slot][i] = r[slot][i] || reached
		}
	}
}

// Coverage collects the bounds that valid inputs reach. It is not safe for concurrent use.
type Coverage struct {
	format  *format.Format
	reached reachedBounds
}

// Bound is a limit of a format that no input has reached.
type Bound struct {
	Pos     diag.Pos
	Message string
	Pins    []format.Pin // with these, generate.Input reaches it
}

// NewCoverage returns a Coverage in which nothing is reached.
func NewCoverage(f *format.Format) *Coverage {
	return &Coverage{format: f, reached: newReachedBounds(f)}
}

// Merge adds what other has reached. other may be nil.
func (c *Coverage) Merge(other *Coverage) {
	if other != nil {
		c.reached.merge(other.reached)
	}
}

// isGoal reports whether some input should reach bound or word i of a variable.
func isGoal(v *format.Var, i int) bool {
	switch {
	case v.Role == format.RoleOption:
		return i < len(v.Options)
	case !v.Pinnable() || v.Fixed():
		return false
	case i == reachedMin:
		return v.Min != nil
	}
	return !v.Unbounded
}

// Missing lists the bounds that no input has reached, in the order of the format.
func (c *Coverage) Missing() []Bound {
	var missing []Bound
	for _, v := range c.format.Vars {
		for i, reached := range c.reached[v.Slot] {
			if !reached && isGoal(v, i) {
				missing = append(missing, c.bound(v, i))
			}
		}
	}
	return missing
}

// bound describes bound or word i of a variable.
func (c *Coverage) bound(v *format.Var, i int) Bound {
	var value, message string
	switch {
	case v.Role == format.RoleOption:
		value = v.Options[i]
		message = fmt.Sprintf("%s is never %s", v.Name, format.Quote(value))
	case i == reachedMin:
		value = "min"
		message = fmt.Sprintf("%s never reaches its minimum, %s", v.Name, v.Min.Source)
	default:
		value = "max"
		message = fmt.Sprintf("%s never reaches its maximum, %s", v.Name, v.Max.Source)
	}
	pins := append(kindsLeadingTo(c.format.Body, v), format.Pin{Name: v.Name, Value: value})
	return Bound{Pos: v.Pos, Message: message, Pins: pins}
}

// kindsLeadingTo pins the kind of line that holds a variable, if it is inside a choice.
func kindsLeadingTo(items []format.Item, v *format.Var) []format.Pin {
	for _, item := range items {
		switch item := item.(type) {
		case *format.Repeat:
			pins := kindsLeadingTo(item.Body, v)
			if pins != nil {
				return pins
			}
		case *format.Choice:
			for i, end := range item.EndSlots {
				if item.Kind.Slot < v.Slot && v.Slot < end && v.Name != item.Kind.Name {
					return []format.Pin{{Name: item.Kind.Name, Value: item.Kind.Options[i]}}
				}
			}
		}
	}
	return nil
}
