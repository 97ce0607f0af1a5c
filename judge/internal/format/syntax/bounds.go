package syntax

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// requireAtMost records a fault if a is always greater than b.
func (p *parser) requireAtMost(n yamlnode.Node, a, b *format.Expr, message string, args ...any) {
	if !p.failed && a.Span().Above(b.Span()) {
		p.reject(n, "", message, args...)
	}
}

func (p *parser) expr(n yamlnode.Node, source string, want format.Type) *format.Expr {
	reader := exprParser{scope: p.scope, hints: p.hints}
	e := reader.limitSize(reader.parse(source, want))
	if count := p.scope["tests"].value; count != nil && slices.Contains(e.Vars(), count.Var) {
		p.format.UsesTestCount = true
	}
	if fault := reader.fault; fault != nil {
		p.reject(n, fault.Hint, "%s", fault.Message)
	}
	return e
}

// bounds reads "LOW..HIGH", or one expression as both.
func (p *parser) bounds(n yamlnode.Node, source string) (lo, hi *format.Expr) {
	low, high, isRange := strings.Cut(source, "..")
	if lo = p.expr(n, low, format.TypeNumber); !isRange {
		from, to, _ := strings.Cut(strings.ReplaceAll(source, " ", ""), "-")
		if isDigits(from) && lo.Op == format.OpConst && lo.Value.Sign() < 0 {
			p.reject(n, fmt.Sprintf(`a range is written "%s..%s"`, from, to), "%s is a subtraction", format.Quote(strings.TrimSpace(source)))
		}
		return lo, lo
	}
	hi = p.expr(n, high, format.TypeNumber)
	places := max(lo.Places, hi.Places)
	lo, hi = lo.Scaled(places), hi.Scaled(places)
	p.requireAtMost(n, lo, hi, "the range %s is empty", format.Quote(strings.TrimSpace(source)))
	return lo, hi
}

// counts reads bounds on how many there are of something.
func (p *parser) counts(n yamlnode.Node) (lo, hi *format.Expr) {
	if lo, hi = p.bounds(n, n.Word()); lo.Places > 0 {
		p.reject(n, "", "a count is a whole number")
	}
	p.requireAtMost(n, format.Constant(bigint.Int{}), hi, "a count cannot be negative")
	if lo.Op == format.OpConst && lo.Value.Sign() < 0 {
		p.reject(n, "", "a count cannot be negative")
	}
	return lo, hi
}

// size reads an expression that says how long something is.
func (p *parser) size(n yamlnode.Node) *format.Expr {
	lo, hi := p.counts(n)
	if lo != hi {
		p.reject(n, `read it on an earlier line, as in "line: [n in 1..100]", and write n here`, "this size is one value, not a range")
	}
	markSize(lo)
	return lo
}

func markSize(e *format.Expr) {
	for _, v := range e.Vars() {
		if !v.IsSize {
			v.IsSize, v.IsLimit = true, true
			markSize(v.Min)
		}
	}
}

// implyBounds tells the generator that a count can be no less than floor or no more than ceiling; either may be nil.
func implyBounds(count, floor, ceiling *format.Expr) {
	v, plus := count.Linear()
	if v == nil {
		return
	}
	if floor != nil && format.LastSlot(floor) < v.Slot {
		v.Floors = append(v.Floors, format.Offset(floor, -plus))
	}
	if ceiling != nil && format.LastSlot(ceiling) < v.Slot {
		v.Ceilings = append(v.Ceilings, format.Offset(ceiling, -plus))
	}
}

// unlimited stands for a bound that was not written.
func unlimited() *format.Expr { return format.Constant(bigint.Of(int64(math.MaxInt64))) }
