package check

import (
	"fmt"
	"iter"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
)

// reachedBounds says, by slot, which bounds of a variable an input has reached, or which of its words.
type reachedBounds [][]bool

const (
	reachedMin = 0
	reachedMax = 1
)

func newReachedBounds(f *format.Format) reachedBounds {
	r, total := make(reachedBounds, len(f.Vars)), 0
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
	Pins    []format.Pin // with these, Generate reaches it
}

// NewCoverage returns a Coverage in which nothing is reached.
func NewCoverage(f *format.Format) *Coverage {
	return &Coverage{format: f, reached: newReachedBounds(f)}
}

// Merge adds what other has reached.
func (c *Coverage) Merge(other *Coverage) {
	if other != nil {
		c.reached.merge(other.reached)
	}
}

// goals yields each bound and word that inputs should reach.
func (c *Coverage) goals() iter.Seq2[*format.Var, int] {
	return func(yield func(*format.Var, int) bool) {
		for _, v := range c.format.Vars {
			for i := range c.reached[v.Slot] {
				if isGoal(v, i) && !yield(v, i) {
					return
				}
			}
		}
	}
}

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
	for v, i := range c.goals() {
		if c.reached[v.Slot][i] {
			continue
		}
		var message string
		pin := format.Pin{Name: v.Name}
		switch {
		case v.Role == format.RoleOption:
			pin.Value, message = v.Options[i], fmt.Sprintf("%s is never %s", v.Name, format.Quote(v.Options[i]))
		case i == reachedMin:
			pin.Value, message = "min", fmt.Sprintf("%s never reaches its minimum, %s", v.Name, v.Min.Source)
		default:
			pin.Value, message = "max", fmt.Sprintf("%s never reaches its maximum, %s", v.Name, v.Max.Source)
		}
		missing = append(missing, Bound{Pos: v.Pos, Message: message, Pins: append(kindsLeadingTo(c.format.Body, v), pin)})
	}
	return missing
}

// kindsLeadingTo pins the kind of line that holds a variable, if it is inside a choice.
func kindsLeadingTo(items []format.Item, v *format.Var) []format.Pin {
	for _, item := range items {
		switch item := item.(type) {
		case *format.Repeat:
			if pins := kindsLeadingTo(item.Body, v); pins != nil {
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
