package check

import (
	"fmt"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// size evaluates how many there are of something. A size beyond int64 is cut to fit, since no input is that long.
func (c *checker) size(e *format.Expr) (int64, error) {
	n := c.Eval(e)
	if fault := c.TakeFault(); fault != "" {
		return 0, diag.Errorf(c.pos(), "the size %s has no value: %s", e.Source, fault)
	}
	if n.Sign() < 0 {
		return 0, diag.Errorf(c.pos(), "the size %s is %s, which is negative", e.Source, format.ShortNumber(n.String()))
	}
	return n.Saturated(), nil
}

// ownerName returns the name of what the variable belongs to: s for len(s).
func ownerName(v *format.Var) string {
	if v.Role == format.RoleLength {
		return v.Name[len("len(") : len(v.Name)-1]
	}
	return v.Name
}

// subject names the value being read, with its place if it is in an array.
func (c *checker) subject(v *format.Var) string {
	at := c.place
	switch {
	case at.array == nil:
		return ownerName(v)
	case at.array.Rows != nil:
		return fmt.Sprintf("%s[%d][%d]", ownerName(v), at.index/at.width+1, at.index%at.width+1)
	}
	return fmt.Sprintf("%s[%d]", ownerName(v), at.index+1)
}

// showBound shows a bound of v as it is written, and with its value if it holds a name: "10^5", or "n = 5".
func showBound(v *format.Var, e *format.Expr, value bigint.Int) string {
	hasName := strings.ContainsFunc(e.Source, func(c rune) bool { return c >= 'A' && c != '^' && c != 'e' && c != '_' })
	if e.Op == format.OpConst && !hasName {
		return e.Source
	}
	return e.Source + " = " + v.Show(value)
}

// showSize is showBound for a size, which belongs to no variable.
func (c *checker) showSize(e *format.Expr) string { return showBound(&format.Var{}, e, c.Eval(e)) }

// accept stores a value and notes the bounds that it reaches. It returns false if the value is out of bounds.
func (c *checker) accept(v *format.Var, x bigint.Int) bool {
	lo, hi := c.Eval(v.Min), c.Eval(v.Max)
	if x.Less(lo) || hi.Less(x) || c.Fault != "" {
		return false
	}
	if v.Domain != nil && !c.acceptInDomain(v, x) {
		return false
	}
	if x.Equal(lo) {
		c.reached[v.Slot][reachedMin] = true
	}
	if x.Equal(hi) {
		c.reached[v.Slot][reachedMax] = true
	}
	c.Values[v.Slot] = x
	if c.onNumber != nil {
		c.onNumber(v, x, lo, hi)
	}
	return true
}

// checkBounds is accept with an error that says which bound is broken. Code that runs for every
// value calls accept first, so that it works out pos and subject only for an error.
func (c *checker) checkBounds(v *format.Var, x bigint.Int, pos diag.Pos, subject string) error {
	if c.accept(v, x) {
		return nil
	}
	lo, hi := c.Eval(v.Min), c.Eval(v.Max)
	rule := "at most " + showBound(v, v.Max, hi)
	domainRule := ""
	if v.Domain != nil {
		domainRule = c.domainRule(v, x)
	}
	fault := c.TakeFault()
	switch {
	case fault != "":
		return diag.Errorf(pos, "the bounds of %s have no value: %s", subject, fault)
	case domainRule != "":
		rule = domainRule
	case v.Fixed():
		rule = showBound(v, v.Min, lo)
	case x.Less(lo):
		rule = "at least " + showBound(v, v.Min, lo)
	}
	return diag.Errorf(pos, "%s is %s, but must be %s", subject, v.Show(x), rule)
}
