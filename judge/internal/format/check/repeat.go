package check

import (
	"fmt"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/graph"
	"github.com/gavel-judge/gavel/judge/internal/format/seen"
)

// repeatState is what the rules of a Repeat remember from one repetition to the next.
type repeatState struct {
	totals   []bigint.Int
	rows     seen.Values
	previous bigint.Int
	edges    []graph.Edge
}

func (c *checker) repeat(r *format.Repeat, into *format.Node) (err error) {
	var count int64
	first := c.line
	if r.Count != nil {
		count, err = c.size(r.Count)
	} else {
		count, err = c.size(r.Times.Max)
	}
	if err != nil {
		return err
	}
	t := repeatState{totals: make([]bigint.Int, len(r.Totals))}
	c.StartColumns(r)
	done := int64(0)
	for ; r.Count != nil && done < count || r.Count == nil && !c.atEnd(r); done++ {
		if done == count {
			return diag.Errorf(c.pos(), "expected %s after %d %s, but found more", r.Ending(), count, r.Times.Name)
		}
		if err := c.repetition(r, done, &t, into.Add()); err != nil {
			return c.hintAtMissingLines(err, r, done, count)
		}
	}
	if r.Count == nil {
		if err := c.closingLine(r, done); err != nil {
			return err
		}
	}
	for i, total := range r.Totals {
		if err := c.total(total, t.totals[i], c.line-1, true); err != nil {
			return err
		}
	}
	if r.Graph != nil {
		return c.graph(r.Graph, t.edges, first)
	}
	return nil
}

// hintAtMissingLines adds to a fault at the end of the file how many repetitions were promised.
func (c *checker) hintAtMissingLines(err error, r *format.Repeat, done, count int64) error {
	if fault, ok := err.(*diag.Error); ok && fault.Hint == "" && r.Count != nil && fault.Pos == c.pos() && c.peek() == endOfFile { //nolint:errorlint // never wrapped
		fault.Hint = fmt.Sprintf("%s is %d, and the file ends after %d of them", r.Count.Source, count, done)
	}
	return err
}

func (c *checker) atEnd(r *format.Repeat) bool {
	return c.peek() == endOfFile || !r.ToEOF && c.atLine(r.Until)
}

func (c *checker) closingLine(r *format.Repeat, done int64) error {
	if !r.ToEOF && c.peek() == endOfFile {
		return c.expected(r.Ending())
	}
	if err := c.checkBounds(r.Times, bigint.Of(done), c.pos(), "the number of "+r.Times.Name); err != nil || r.ToEOF {
		return err
	}
	c.at += len(r.Until)
	return c.endLine()
}

func (c *checker) repetition(r *format.Repeat, done int64, t *repeatState, into *format.Node) error {
	line, start := c.line, c.offset()
	c.Values[r.Index.Slot] = bigint.Of(done + 1)
	if err := c.block(r.Body, into); err != nil {
		return err
	}
	if c.offset() == start {
		if c.empties++; c.empties > maxEmptyRepeats || r.Count == nil {
			return diag.Errorf(c.pos(), "too many repetitions hold no line at all")
		}
	}
	if c.onTest != nil && r == c.format.Tests {
		c.onTest(line, start, c.offset())
	}
	c.KeepColumns(r)
	for i, total := range r.Totals {
		t.totals[i] = t.totals[i].Add(c.Eval(total.Of))
		// A sum that cannot fall again is reported where it passes its bound.
		if c.Eval(total.Var.Max).Less(t.totals[i]) && neverFalls(total) || c.Fault != "" {
			return c.total(total, t.totals[i], line, false)
		}
	}
	if g := r.Graph; g != nil {
		return c.edge(g, &t.edges, line)
	}
	return c.columnRules(r, done, t, line)
}

func neverFalls(t *format.Total) bool {
	each := t.Of.Span()
	return each.Known && each.Lo.Sign() >= 0
}

func (c *checker) total(t *format.Total, sum bigint.Int, line int, final bool) error {
	most := c.Eval(t.Var.Max)
	if fault := c.TakeFault(); fault != "" {
		return diag.Errorf(c.lineStartPos(line), "the sum of %s has no value: %s", t.Of.Source, fault)
	}
	if most.Less(sum) {
		return diag.Errorf(c.lineStartPos(line), "the sum of %s reaches %s, but must be at most %s", t.Of.Source, t.Var.Show(sum), showBound(t.Var, t.Var.Max, most))
	}
	if final && most.Equal(sum) {
		c.reached[t.Var.Slot][reachedMax] = true
	}
	return nil
}

func (c *checker) columnRules(r *format.Repeat, done int64, t *repeatState, line int) error {
	if v := r.Sorted; v != nil {
		x := c.Values[v.Slot]
		if done > 0 && format.Order(t.previous.Cmp(x)) == r.Order {
			return diag.Errorf(c.lineStartPos(line), "%s must be in %s order, but %s follows %s", v.Name, r.Order, v.Show(x), v.Show(t.previous))
		}
		t.previous = x
	}
	if len(r.Distinct) == 0 {
		return nil
	}
	if first, repeated := t.rows.Text(c.RowKey(r.Distinct), int64(line)); repeated {
		var names []string
		for _, v := range r.Distinct {
			names = append(names, ownerName(v))
		}
		return diag.Errorf(c.lineStartPos(line), "%s must be distinct, but line %d has the same", strings.Join(names, ", "), first)
	}
	return nil
}
