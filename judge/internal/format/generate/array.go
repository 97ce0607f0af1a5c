package generate

import (
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/seen"
)

func (b *builder) array(a *format.Array, model *format.Node) bool {
	v, rows := a.Element.Variable(), 1
	cols, ok := b.size(a.Pos, a.Length)
	if ok && a.Rows != nil {
		rows, ok = b.size(a.Pos, a.Rows)
	}
	width := 1 + min(bigint.Max(v.Span.Lo.Abs(), v.Span.Hi.Abs()).MaxDigits(), 10)
	if !ok || !b.fits(a.Pos, rows, cols, width) || rows*cols > maxElements && !b.tooLarge(a.Pos) {
		return false
	}
	defer b.enterList()()
	b.pastFirst, b.distinctNeeded = false, 0
	models := resizedElements(model, rows, cols)
	values, ok := b.elements(a, rows*cols, models)
	if !ok || !b.applyMatrixRules(a, values, rows, cols) {
		return false
	}
	var texts []string
	if s, isText := a.Element.(*format.String); isText {
		if texts, ok = b.strings(a, s, values, models); !ok {
			return false
		}
	} else {
		sortBy(values, a.Order, bigint.Int.Cmp)
	}
	if b.Lists[v.Slot] = nil; v.KeepList {
		b.Lists[v.Slot] = values
	}
	for row := range rows {
		for i := row * cols; i < (row+1)*cols; i++ {
			if texts != nil {
				b.space()
				b.out = append(b.out, texts[i]...)
			} else if b.atom(a.Element, values[i], nil); len(b.out) > b.limit {
				return b.tooLarge(a.Pos)
			}
		}
		if a.Rows != nil {
			b.endLine()
		}
	}
	return true
}

// elements chooses the values of an array, or the lengths of its strings.
func (b *builder) elements(a *format.Array, n int, models []*format.Node) (values []bigint.Int, ok bool) {
	v := a.Element.Variable()
	distinct := a.Distinct && v.Role != format.RoleLength
	if a.Permutation && !bigint.Of(n).Equal(b.Eval(v.Max).Sub(b.Eval(v.Min)).Plus(1)) {
		return nil, b.fail(a.Pos, "%s did not have as many values as elements", a.Name)
	}
	if models == nil && a.Index == nil {
		values, ok = b.numbers(v, n, distinct)
	} else {
		values, ok = b.oneByOne(a, n, models)
	}
	if !ok || a.Sum == nil {
		return values, ok
	}
	if !b.adjustSum(a, values, models == nil) {
		return nil, false
	}
	if distinct && len(slices.CompactFunc(slices.SortedFunc(slices.Values(values), bigint.Int.Cmp), bigint.Int.Equal)) < n {
		return nil, b.fail(a.Pos, "distinct values of %s did not add up right", a.Name)
	}
	return values, true
}

func (b *builder) oneByOne(a *format.Array, n int, models []*format.Node) ([]bigint.Int, bool) {
	v, values := a.Element.Variable(), make([]bigint.Int, n)
	for i := range values {
		var model *format.Node
		if models != nil {
			model = models[i]
		}
		if a.Index != nil {
			b.Values[a.Index.Slot] = bigint.Of(i + 1)
		}
		x, ok := b.draw(v, model)
		if !ok {
			return nil, false
		}
		if values[i] = x; a.Permutation && model != nil {
			values[i] = model.Value
		}
	}
	if a.Permutation {
		rank(values, b.Eval(v.Min))
	}
	return values, true
}

// rank replaces values by first, first+1 and so on, keeping their order.
func rank(values []bigint.Int, first bigint.Int) {
	places := make([]int, len(values))
	for i := range places {
		places[i] = i
	}
	slices.SortStableFunc(places, func(i, j int) int { return values[i].Cmp(values[j]) })
	for k, i := range places {
		values[i] = first.Plus(int64(k))
	}
}

// numbers invents n values of a variable whose bounds are the same for all.
func (b *builder) numbers(v *format.Var, n int, distinct bool) ([]bigint.Int, bool) {
	if n == 0 {
		return nil, true
	}
	lo, hi, ok := b.allowedRange(v)
	if !ok {
		return nil, false
	}
	values := make([]bigint.Int, n)
	if distinct {
		if last := int64(n - 1); b.pins[v.Slot].atBound() {
			lo, hi = bigint.Max(b.Eval(v.Min), lo.Plus(-last)), bigint.Min(b.Eval(v.Max), hi.Plus(last))
		}
		if hi.Sub(lo).Less(bigint.Of(n - 1)) {
			return nil, b.fail(v.Pos, "there were not enough distinct values of %s", v.Name)
		}
		lo, hi = b.scaledRange(v, lo, hi, int64(n))
		b.distinct(values, lo, hi)
	} else {
		from, to := b.scaledRange(v, lo, hi, 0)
		for i := range values {
			values[i] = b.styled(v, from, to)
		}
		if v.IsSize {
			b.largestSize = max(b.largestSize, to.Sub(lo).Saturated())
		}
	}
	switch b.random.below(10) {
	case 0:
		sortBy(values, format.Ascending, bigint.Int.Cmp)
	case 1:
		sortBy(values, format.Descending, bigint.Int.Cmp)
	case 2:
		sortBy(values, format.Ascending, bigint.Int.Cmp)
		i, j := b.random.below(n), b.random.below(n)
		values[i], values[j] = values[j], values[i]
	}
	return values, true
}

// distinct fills values from a range that has enough, by Floyd's sampling.
func (b *builder) distinct(values []bigint.Int, lo, hi bigint.Int) {
	n := int64(len(values))
	switch b.random.below(8) {
	case 0:
		hi = lo.Plus(n - 1)
	case 1:
		lo = hi.Plus(1 - n)
	}
	all := hi.Sub(lo).Equal(bigint.Of(n - 1))
	var taken seen.Values
	for i := range values {
		top := hi.Plus(int64(i) + 1 - n)
		if values[i] = top; all {
			continue
		}
		x := b.random.between(lo, top)
		if _, repeated := taken.Number(x, 0); repeated {
			taken.Number(top, 0)
		} else {
			values[i] = x
		}
	}
	shuffle(&b.random, values)
}

// adjustSum moves values, within their bounds, until their sum is within its own.
func (b *builder) adjustSum(a *format.Array, values []bigint.Int, fresh bool) bool {
	v := a.Element.Variable()
	least, most, ok := b.allowedRange(a.Sum)
	if !ok {
		return false
	}
	total := bigint.Sum(values)
	target := total.Clamp(least, most)
	if len(values) > 0 && !target.Equal(total) {
		lo, hi, ok := b.declaredRange(v)
		if pin := b.pins[v.Slot]; ok && pin.kind == inRange {
			lo, hi, ok = b.allowedRange(v)
		}
		if !ok {
			return false
		}
		// Scaling keeps the values alike; without it a few take all of the sum.
		base := hi
		if target.Less(total) {
			base = lo
		}
		all := base.Mul(bigint.Of(len(values)))
		if fresh && !b.pins[v.Slot].atBound() && !total.Equal(all) && !b.random.oneIn(4) {
			for i, x := range values {
				values[i] = base.Add(x.Sub(base).Mul(target.Sub(all)).Div(total.Sub(all))).Clamp(lo, hi)
			}
			total = bigint.Sum(values)
		}
		first := values[0]
		for i, x := range slices.Backward(values) {
			values[i] = x.Add(target.Sub(total)).Clamp(lo, hi)
			total = total.Add(values[i].Sub(x))
		}
		if b.pins[v.Slot].atBound() && !b.relaxed && !first.Equal(values[0]) {
			return b.fail(a.Sum.Pos, "%s left no element at its bound", a.Sum.Name)
		}
	}
	return target.Equal(total) || b.fail(a.Sum.Pos, "%s could not be brought within its bounds", a.Sum.Name)
}

// applyMatrixRules gives a matrix its symmetry and its diagonal.
func (b *builder) applyMatrixRules(a *format.Array, values []bigint.Int, rows, cols int) bool {
	if a.Symmetric && rows != cols {
		return b.fail(a.Pos, "%s was not square", a.Name)
	}
	for row := range min(rows, cols) {
		if a.Diagonal != nil {
			values[row*cols+row] = b.Eval(a.Diagonal)
		}
		for col := 0; a.Symmetric && col < row; col++ {
			values[row*cols+col] = values[col*cols+row]
		}
	}
	return b.Fault == "" || b.fail(a.Pos, "", "")
}

// strings makes the elements of an array of strings, and corrects lengths where it must change them.
func (b *builder) strings(a *format.Array, s *format.String, lengths []bigint.Int, models []*format.Node) ([]string, bool) {
	const mostTries = 50
	texts, start, size := make([]string, len(lengths)), len(b.out), 0
	var taken seen.Values
	for i := range texts {
		var model *format.Node
		if models != nil {
			model = models[i]
		}
		for b.retries, b.pastFirst = 0, i > 0; ; b.retries++ {
			if !b.stringField(s, lengths[i], model) {
				return nil, false
			}
			texts[i], b.out = string(b.out[start:]), b.out[:start]
			if !a.Distinct {
				break
			}
			if _, repeated := taken.Text(texts[i], 0); !repeated {
				break
			}
			if b.waste += len(texts[i]); model != nil || b.retries == mostTries {
				return nil, b.fail(a.Pos, "there were not enough distinct strings for %s", a.Name)
			}
			if lo, hi, ok := b.allowedRange(s.Length); ok && a.Sum == nil && a.Index == nil && b.retries%3 == 2 {
				lengths[i] = lengths[i].Plus(1).Clamp(lo, hi)
			}
		}
		b.waste += len(texts[i])
		if size += len(texts[i]); start+size > b.limit {
			return nil, b.tooLarge(a.Pos)
		}
	}
	sortBy(texts, a.Order, strings.Compare)
	for i, text := range texts {
		lengths[i] = bigint.Of(len(text))
	}
	return texts, true
}

// resizedElements returns the elements of an array, cut or padded with nil to a shape.
func resizedElements(n *format.Node, rows, cols int) []*format.Node {
	if n == nil {
		return nil
	}
	cells, width := make([]*format.Node, rows*cols), int(min(n.Value.Int64(), maxElements))
	for i := range cells {
		if i%cols < width {
			cells[i] = n.Child(i/cols*width + i%cols)
		}
	}
	return cells
}
