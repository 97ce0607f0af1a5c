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

// maxEmptyRepeats bounds the repetitions that read nothing, since no end of file would stop them.
const maxEmptyRepeats = 1 << 22

// repeatReader reads one Repeat, and remembers what its rules need of the earlier repetitions.
type repeatReader struct {
	*checker
	repeat     *format.Repeat
	firstLine  int
	lineBefore int
	limit      int64 // the count, or else the most repetitions that are allowed
	done       int64

	totals     []bigint.Int // one for each of repeat.Totals
	rows       seen.Values
	previous   bigint.Int // the last value of the sorted column
	edges      []graph.Edge
	points     pointList
	pairPlaces [][2]compactPos // under loose spacing, where the two values of each edge or point are
}

func (c *checker) repeat(repeat *format.Repeat, into *format.Node) error {
	count := repeat.Count
	if count == nil {
		count = repeat.Times.Max
	}
	limit, err := c.size(count)
	if err != nil {
		return err
	}
	r := repeatReader{checker: c, repeat: repeat, firstLine: c.line, lineBefore: c.lastLine, limit: limit}
	r.totals = make([]bigint.Int, len(repeat.Totals))
	c.StartColumns(repeat)
	for ; r.more(); r.done++ {
		if r.done == limit {
			return diag.Errorf(c.pos(), "expected %s after %d %s, but found more", repeat.Ending(), limit, repeat.Times.Name)
		}
		err := r.next(into.Add())
		if err != nil {
			return r.hintAtMissingLines(err)
		}
	}
	return r.finish()
}

// more reports whether another repetition comes.
func (r *repeatReader) more() bool {
	if r.repeat.Count != nil {
		return r.done < r.limit
	}
	return r.readsBlankLine() || r.peek() != endOfFile && (r.repeat.ToEOF || !r.atLine(r.repeat.Until))
}

// next reads one repetition and enforces the rules on it.
func (r *repeatReader) next(into *format.Node) error {
	line := r.line
	start := r.progress()
	r.Values[r.repeat.Index.Slot] = bigint.Of(r.done + 1)
	err := r.block(r.repeat.Body, into)
	if err != nil {
		return err
	}
	if r.progress() == start {
		r.emptyRepeats++
		if r.emptyRepeats > maxEmptyRepeats || r.repeat.Count == nil {
			return diag.Errorf(r.pos(), "too many repetitions hold no line at all")
		}
	}
	if r.onTest != nil && r.repeat == r.format.Tests {
		r.onTest(line, start, r.offset())
	}
	r.KeepColumns(r.repeat)
	for i, total := range r.repeat.Totals {
		r.totals[i] = r.totals[i].Add(r.Eval(total.Of))
		// A sum that cannot fall again is reported where it passes its bound.
		if r.Eval(total.Var.Max).Less(r.totals[i]) && neverFalls(total) || r.Fault != "" {
			return r.checkTotal(total, r.totals[i], line)
		}
	}
	if r.repeat.Graph != nil {
		return r.edge(line)
	}
	if r.repeat.Points != nil {
		return r.point(line)
	}
	if r.repeat.Sorted != nil {
		err := r.checkSorted(line)
		if err != nil {
			return err
		}
	}
	if len(r.repeat.Distinct) > 0 {
		return r.checkDistinct(line)
	}
	return nil
}

// finish enforces the rules that need all the repetitions.
func (r *repeatReader) finish() error {
	if r.repeat.Count == nil {
		err := r.ending()
		if err != nil {
			return err
		}
	}
	for i, total := range r.repeat.Totals {
		err := r.checkTotal(total, r.totals[i], r.lastLine)
		if err != nil {
			return err
		}
		if r.Eval(total.Var.Max).Equal(r.totals[i]) {
			r.reached[total.Var.Slot][reachedMax] = true
		}
	}
	if r.repeat.Graph != nil {
		return r.checkGraph()
	}
	if r.repeat.Points != nil {
		return r.checkPoints()
	}
	return nil
}

// ending checks the number of repetitions of a Repeat that has no count, and reads its closing line.
func (r *repeatReader) ending() error {
	repeat := r.repeat
	mayBeLeftOut := r.loose && repeat.Until == ""
	if !repeat.ToEOF && r.peek() == endOfFile && !mayBeLeftOut {
		return r.expected(repeat.Ending())
	}
	err := r.checkBounds(repeat.Times, bigint.Of(r.done), r.pos(), "the number of "+repeat.Times.Name)
	if err != nil {
		return err
	}
	if repeat.ToEOF {
		return nil
	}
	r.skip(repeat.Until)
	return r.endLine()
}

// keepPlaces remembers where the two values of an edge or a point are. Under strict spacing that can be computed.
func (r *repeatReader) keepPlaces(first, second *format.Var) {
	if r.loose {
		pair := [2]compactPos{newCompactPos(r.places[first.Slot]), newCompactPos(r.places[second.Slot])}
		r.pairPlaces = append(r.pairPlaces, pair)
	}
}

// keptPlace returns where the first or the second value of edge or point i is.
func (r *repeatReader) keptPlace(i int, atSecond bool) diag.Pos {
	if atSecond {
		return r.pairPlaces[i][1].in(r.name)
	}
	return r.pairPlaces[i][0].in(r.name)
}

// hintAtMissingLines adds to a fault at the end of the file how many repetitions the count asked for.
func (r *repeatReader) hintAtMissingLines(err error) error {
	fault := r.faultHere(err)
	if fault != nil && fault.Hint == "" && r.repeat.Count != nil && r.peek() == endOfFile {
		fault.Hint = fmt.Sprintf("%s is %d, and the file ends after %d of them", r.repeat.Count.Source, r.limit, r.done)
	}
	return err
}

// neverFalls reports whether no repetition can lower a sum.
func neverFalls(t *format.Total) bool {
	each := t.Of.Span()
	return each.Known && each.Lo.Sign() >= 0
}

func (r *repeatReader) checkTotal(t *format.Total, sum bigint.Int, line int) error {
	most := r.Eval(t.Var.Max)
	fault := r.TakeFault()
	if fault != "" {
		return r.errorOnLine(line, "the sum of %s has no value: %s", t.Of.Source, fault)
	}
	if most.Less(sum) {
		bound := showBound(t.Var, t.Var.Max, most)
		return r.errorOnLine(line, "the sum of %s reaches %s, but must be at most %s", t.Of.Source, t.Var.Show(sum), bound)
	}
	return nil
}

func (r *repeatReader) checkSorted(line int) error {
	v := r.repeat.Sorted
	order := r.repeat.Order
	x := r.Values[v.Slot]
	if r.done > 0 && format.Order(r.previous.Cmp(x)) == order {
		return r.errorOnLine(line, "%s must be in %s order, but %s follows %s", v.Name, order, v.Show(x), v.Show(r.previous))
	}
	r.previous = x
	return nil
}

func (r *repeatReader) checkDistinct(line int) error {
	first, repeated := r.rows.Text(r.RowKey(r.repeat.Distinct), int64(line))
	if !repeated {
		return nil
	}
	var names []string
	for _, v := range r.repeat.Distinct {
		names = append(names, ownerName(v))
	}
	return r.errorOnLine(line, "%s must be distinct, but line %d has the same", strings.Join(names, ", "), first)
}
