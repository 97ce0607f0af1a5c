package check

import (
	"fmt"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// acceptInDomain reports whether a value that is within its bounds is in the variable's domain, and notes
// the ends that it reaches. What the domain owes to assertions is left for those to enforce.
func (c *checker) acceptInDomain(v *format.Var, x bigint.Int) bool {
	d := v.Domain
	if !c.InParts(d, x) || c.Unmet(d, x) != nil || c.Fault != "" {
		return false
	}
	reached := c.reached[v.Slot]
	if !slices.Contains(reached, false) {
		return true
	}
	allowed := c.Allowed(v)
	if c.TakeFault() != "" {
		return true // The fault is in an assertion, which will report it.
	}
	note := func(first int, r format.Interval) {
		if r.Holds(x) {
			reached[first+reachedMin] = reached[first+reachedMin] || x.Equal(r.Lo)
			reached[first+reachedMax] = reached[first+reachedMax] || x.Equal(r.Hi)
		}
	}
	note(0, allowed.Hull())
	for i := range unionParts(v) {
		note(firstGoalOf(i), allowed.Ranges[i])
	}
	return true
}

// domainRule says which rule of its domain a value breaks, in words that complete "it must be".
// It returns "" if the value is outside the only range, where the bounds say it better.
func (c *checker) domainRule(v *format.Var, x bigint.Int) string {
	d := v.Domain
	inParts := c.InParts(d, x)
	switch {
	case !inParts && len(d.Parts) == 1:
		return ""
	case !inParts:
		return "in " + d.Union() + c.showValuesOf(d.Exprs()[:2*len(d.Parts)]...)
	}
	q := c.Unmet(d, x)
	switch {
	case q == nil:
		return ""
	case q.Prime:
		return q.Source
	}
	return q.Source + c.showValuesOf(q.Step)
}

// showValuesOf gives the values of the variables that some expressions use, as in ", where k = 3".
func (c *checker) showValuesOf(exprs ...*format.Expr) (text string) {
	var shown []*format.Var
	for _, e := range exprs {
		e.Walk(func(part *format.Expr) {
			if part.Op != format.OpVar || slices.Contains(shown, part.Var) {
				return
			}
			joint := " and"
			if len(shown) == 0 {
				joint = ", where"
			}
			shown = append(shown, part.Var)
			text += fmt.Sprintf("%s %s = %s", joint, part.Var.Name, part.Var.Show(c.Eval(part)))
		})
	}
	return text
}

// unionParts returns how many parts of a variable's domain have goals of their own. A single range has none.
func unionParts(v *format.Var) int {
	if v.Domain == nil || len(v.Domain.Parts) == 1 {
		return 0
	}
	return len(v.Domain.Parts)
}

// firstGoalOf returns the index in Coverage.reached of the minimum of part i of a union. Its maximum comes next.
func firstGoalOf(part int) int { return 2 + 2*part }

// goalEnd returns the bound that goal i of a variable with a domain stands for, as a message shows it.
// If no input can reach it, ok is false.
func goalEnd(v *format.Var, i int) (text string, ok bool) {
	d := v.Domain
	written, widest := format.Part{Min: v.Min, Max: v.Max}, d.Widest.Hull()
	if i >= firstGoalOf(0) {
		written, widest = d.Parts[i/2-1], d.Widest.Ranges[i/2-1]
	}
	bound, value, side := written.Min, widest.Lo, "above"
	if i%2 == reachedMax {
		bound, value, side = written.Max, widest.Hi, "below"
	}
	switch {
	case d.Known && widest.Empty():
		return "", false
	case len(d.Qualifiers) == 0 || d.Constant && bound.Value.Equal(value):
		return bound.Source, true
	case d.Constant:
		return v.Show(value), true
	}
	return fmt.Sprintf("the nearest allowed value at or %s %s", side, bound.Source), true
}

// isDomainGoal reports whether some input should reach goal i of a variable with a domain. Of goals that are one
// bound, only the first counts. The least and the greatest of a union count only if they are the end of a known part.
func isDomainGoal(v *format.Var, i int) bool {
	end, reachable := goalEnd(v, i)
	isSame := func(j int) bool {
		other, ok := goalEnd(v, j)
		return ok && other == end
	}
	if !reachable {
		return false
	}
	if i < firstGoalOf(0) {
		for part := range unionParts(v) {
			if isSame(firstGoalOf(part) + i) {
				return true
			}
		}
		return unionParts(v) == 0
	}
	for earlier := range i {
		if isSame(earlier) {
			return false
		}
	}
	return true
}

// domainBound describes goal i of a variable with a domain, and returns the value of the pin that reaches it.
func domainBound(v *format.Var, i int) (pin, message string) {
	end, _ := goalEnd(v, i)
	pin = [...]string{"min", "max"}[i%2]
	noun := [...]string{"minimum", "maximum"}[i%2]
	if i < firstGoalOf(0) {
		return pin, fmt.Sprintf("%s never reaches its %s, %s", v.Name, noun, end)
	}
	part := v.Domain.Parts[i/2-1]
	pin = format.PartPin(i/2-1) + "." + pin
	if part.Min == part.Max {
		return pin, fmt.Sprintf("%s is never %s", v.Name, part.Source())
	}
	return pin, fmt.Sprintf("%s never reaches the %s of its range %s, %s", v.Name, noun, part.Source(), end)
}
