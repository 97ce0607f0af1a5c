package syntax

import (
	"fmt"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// requireAtMost records a fault if a is always greater than b.
func (r *nodeReader) requireAtMost(n yamlnode.Node, a, b *format.Expr, message string, args ...any) {
	if !r.failed && a.Span().Above(b.Span()) {
		r.reject(n, "", message, args...)
	}
}

// expr reads an expression over the names in scope. After a fault it returns the constant 0.
func (t *symbolTable) expr(n yamlnode.Node, source string, want format.Type) *format.Expr {
	reader := t.reader()
	e := reader.limitSize(reader.parse(source, want))
	t.noteTestCount(e)
	t.accepted(n, reader)
	return e
}

// bounds reads "LOW..HIGH", or one expression as both.
func (t *symbolTable) bounds(n yamlnode.Node, source string) (lo, hi *format.Expr) {
	quoted := format.Quote(strings.TrimSpace(source))
	union, qualifiers := cutQualifiers(source)
	if len(qualifiers) > 0 || strings.Contains(union, "|") && !strings.ContainsAny(union, `"'`) {
		const hint = `write one range and add an assertion, such as "len(s) % 2 == 0" or "len(s) != 4"`
		t.reject(n, hint, "%s is more than one plain range, which is all that %q takes", quoted, n.Key())
		zero := format.Integer(0)
		return zero, zero
	}
	lo, hi = t.ends(n, source)
	if lo != hi {
		t.requireAtMost(n, lo, hi, "the range %s is empty", quoted)
	}
	return lo, hi
}

// ends is bounds for a range that may be empty.
func (t *symbolTable) ends(n yamlnode.Node, source string) (lo, hi *format.Expr) {
	quoted := format.Quote(strings.TrimSpace(source))
	hasEllipsis := strings.Contains(source, "...") || strings.Contains(source, "…")
	if hasEllipsis && !strings.ContainsAny(source, `"'`) {
		from, to, _ := cutAtDots(source)
		t.reject(n, fmt.Sprintf(`a range is written "%s..%s"`, from, to), "%s has too many dots", quoted)
		zero := format.Integer(0)
		return zero, zero
	}
	low, high, isRange := cutRange(source)
	lo = t.expr(n, low, format.TypeNumber)
	if !isRange {
		from, to, _ := strings.Cut(strings.ReplaceAll(source, " ", ""), "-")
		if isDigits(from) && lo.Op == format.OpConst && lo.Value.Sign() < 0 {
			t.reject(n, fmt.Sprintf(`a range is written "%s..%s"`, from, to), "%s is a subtraction", quoted)
		}
		return lo, lo
	}
	hi = t.expr(n, high, format.TypeNumber)
	places := max(lo.Places, hi.Places)
	return lo.Scaled(places), hi.Scaled(places)
}

// valueCount returns the expression for how many values the bounds of a variable allow.
func valueCount(v *format.Var) *format.Expr {
	if v.Domain != nil {
		return domainCount(v)
	}
	return format.Offset(format.Binary(format.OpSub, v.Max, v.Min), 1)
}

// counts reads bounds on how many there are of something.
func (t *symbolTable) counts(n yamlnode.Node) (lo, hi *format.Expr) {
	lo, hi = t.bounds(n, n.Word())
	if lo.Places > 0 {
		t.reject(n, "", "a count is a whole number")
	}
	t.requireAtMost(n, format.Integer(0), hi, "a count cannot be negative")
	if lo.Op == format.OpConst && lo.Value.Sign() < 0 {
		t.reject(n, "", "a count cannot be negative")
	}
	return lo, hi
}

// size reads an expression that says how long something is.
func (t *symbolTable) size(n yamlnode.Node) *format.Expr {
	lo, hi := t.counts(n)
	if lo != hi {
		t.reject(n, `read it on an earlier line, as in "line: [n in 1..100]", and write n here`, "this size is one value, not a range")
	}
	markSize(lo)
	return lo
}

// markSize notes that a size depends on the variables of e, and so on those of their lower bounds.
func markSize(e *format.Expr) {
	for _, v := range e.Vars() {
		if !v.IsSize {
			v.IsSize = true
			v.IsLimit = true
			markSize(v.Min)
		}
	}
}

// implyBounds tells the generator that a count is at least floor and at most ceiling. Either may be nil.
// It has an effect only if the count is a variable plus a constant, and the bound is known before it.
func implyBounds(count, floor, ceiling *format.Expr) {
	v, plus := count.Linear()
	if v != nil {
		v.Floors = appendBound(v.Floors, floor, v, plus)
		v.Ceilings = appendBound(v.Ceilings, ceiling, v, plus)
	}
}

// implyDirectBounds is implyBounds for a rule of format version 1, whose seeds were made without these bounds.
func implyDirectBounds(count, floor, ceiling *format.Expr) {
	v, plus := count.Linear()
	if v != nil {
		v.DirectFloors = appendBound(v.DirectFloors, floor, v, plus)
		v.DirectCeilings = appendBound(v.DirectCeilings, ceiling, v, plus)
	}
}

// appendBound turns a bound on v plus a constant into one on v, and appends that. It skips a bound that is nil or not known before v.
func appendBound(bounds []*format.Expr, bound *format.Expr, v *format.Var, plus int64) []*format.Expr {
	if bound == nil || format.LastSlot(bound) >= v.Slot {
		return bounds
	}
	return append(bounds, format.Offset(bound, -plus))
}

// cutRange parts a text at its first ".." outside parentheses. One within them belongs to all or count.
func cutRange(source string) (low, high string, isRange bool) {
	depth := 0
	for i, c := range source {
		switch {
		case c == '(':
			depth++
		case c == ')':
			depth--
		case depth <= 0 && strings.HasPrefix(source[i:], ".."):
			return source[:i], source[i+len(".."):], true
		}
	}
	if depth != 0 {
		return strings.Cut(source, "..") // A parenthesis in quotes, or a missing one, has upset the count.
	}
	return source, "", false
}
