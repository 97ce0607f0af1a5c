package check

import (
	"fmt"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// size evaluates how many there are of something. No input is as long as the greatest int64.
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

// ownerName is the name of what the variable belongs to: s for len(s).
func ownerName(v *format.Var) string {
	if v.Role == format.RoleLength {
		return v.Name[len("len(") : len(v.Name)-1]
	}
	return v.Name
}

// subject names the value being read, with its place if it is in an array.
func (c *checker) subject(v *format.Var) string {
	switch {
	case c.inArray == nil:
		return ownerName(v)
	case c.inArray.Rows != nil:
		return fmt.Sprintf("%s[%d][%d]", ownerName(v), c.element/c.width+1, c.element%c.width+1)
	}
	return fmt.Sprintf("%s[%d]", ownerName(v), c.element+1)
}

// showBound shows a bound with its value: "5", or "n = 5".
func showBound(v *format.Var, e *format.Expr, value bigint.Int) string {
	if e.Op == format.OpConst && !strings.ContainsFunc(e.Source, func(c rune) bool { return c >= 'A' && c != '^' && c != 'e' && c != '_' }) {
		return e.Source
	}
	return e.Source + " = " + v.Show(value)
}

// accept stores a value and notes the bounds that it reaches, or returns false if it is out of them.
func (c *checker) accept(v *format.Var, x bigint.Int) bool {
	lo, hi := c.Eval(v.Min), c.Eval(v.Max)
	if x.Less(lo) || hi.Less(x) || c.Fault != "" {
		return false
	}
	if x.Equal(lo) {
		c.reached[v.Slot][reachedMin] = true
	}
	if x.Equal(hi) {
		c.reached[v.Slot][reachedMax] = true
	}
	if c.Values[v.Slot] = x; c.onNumber != nil {
		c.onNumber(v, x, lo, hi)
	}
	return true
}

func (c *checker) checkBounds(v *format.Var, x bigint.Int, pos diag.Pos, subject string) error {
	if c.accept(v, x) {
		return nil
	}
	lo, hi := c.Eval(v.Min), c.Eval(v.Max)
	rule := "at most " + showBound(v, v.Max, hi)
	switch fault := c.TakeFault(); {
	case fault != "":
		return diag.Errorf(pos, "the bounds of %s have no value: %s", subject, fault)
	case v.Fixed():
		rule = showBound(v, v.Min, lo)
	case x.Less(lo):
		rule = "at least " + showBound(v, v.Min, lo)
	}
	return diag.Errorf(pos, "%s is %s, but must be %s", subject, v.Show(x), rule)
}
