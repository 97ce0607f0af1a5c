package check

import (
	"fmt"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
)

// Coverage collects the bounds that valid inputs reach. It is not safe for concurrent use.
type Coverage struct {
	format  *format.Format
	reached [][]bool // by slot, which bounds of a variable have been reached, or which of its words
}

// These are the indices of a variable's bounds in Coverage.reached. For a word, the index is that of the option.
// The ends of the parts of a union follow, as firstGoalOf says.
const (
	reachedMin = 0
	reachedMax = 1
)

// Bound is a limit of a format that no input has reached.
type Bound struct {
	Pos     diag.Pos
	Message string
	Pins    []format.Pin // with these, generate.Input reaches it
}

// NewCoverage returns a Coverage in which nothing is reached.
func NewCoverage(f *format.Format) *Coverage {
	// The slices share one array, because shrinking checks thousands of small inputs.
	total := 0
	for _, v := range f.Vars {
		total += goalCount(v)
	}
	all := make([]bool, total)
	reached := make([][]bool, len(f.Vars))
	for slot, v := range f.Vars {
		n := goalCount(v)
		reached[slot], all = all[:n], all[n:]
	}
	return &Coverage{format: f, reached: reached}
}

// goalCount returns how many entries a variable has in Coverage.reached.
func goalCount(v *format.Var) int { return max(len(v.Options), firstGoalOf(unionParts(v))) }

// Merge adds what other has reached. It does nothing if either is nil.
func (c *Coverage) Merge(other *Coverage) {
	if c == nil || other == nil {
		return
	}
	for slot, flags := range other.reached {
		for i, reached := range flags {
			c.reached[slot][i] = c.reached[slot][i] || reached
		}
	}
}

// isGoal reports whether some input should reach bound or word i of a variable.
func isGoal(v *format.Var, i int) bool {
	switch {
	case v.Role == format.RoleOption:
		return i < len(v.Options)
	case !v.Pinnable() || v.Fixed() || v.IsMember():
		return false
	case v.Domain != nil:
		return isDomainGoal(v, i)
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
				missing = append(missing, boundOf(v, i))
			}
		}
	}
	return missing
}

// boundOf describes bound or word i of a variable.
func boundOf(v *format.Var, i int) Bound {
	var value, message string
	switch {
	case v.Role == format.RoleOption:
		value = v.Options[i]
		message = fmt.Sprintf("%s is never %s", v.Name, format.Quote(value))
	case v.Domain != nil:
		value, message = domainBound(v, i)
	case i == reachedMin:
		value = "min"
		message = fmt.Sprintf("%s never reaches its minimum, %s", v.Name, v.Min.Source)
	default:
		value = "max"
		message = fmt.Sprintf("%s never reaches its maximum, %s", v.Name, v.Max.Source)
	}
	var pins []format.Pin
	if v.LineKind != "" && v.Name != format.KindName {
		pins = append(pins, format.Pin{Name: format.KindName, Value: v.LineKind})
	}
	pins = append(pins, format.Pin{Name: v.Name, Value: value})
	return Bound{Pos: v.Pos, Message: message, Pins: pins}
}
