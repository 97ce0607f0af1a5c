package generate

import (
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/sequence"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// arrayBuilder makes one array or matrix. It chooses all the values, applies each rule to them, and then writes them.
type arrayBuilder struct {
	*builder
	array      *format.Array
	element    *format.Var
	rows, cols int
	model      *format.Node // has a child for each element; nil if the array has no model
	values     []bigint.Int // for strings, their lengths
	texts      []string     // nil unless the elements are strings
}

func (b *builder) array(array *format.Array, model *format.Node) bool {
	a := arrayBuilder{builder: b, array: array, element: array.Element.Variable()}
	if a.pinnedShape(array.TextOrder) == format.OrderDistinct {
		distinct := *array
		distinct.Distinct = true
		a.array = &distinct
	}
	if !a.measure() {
		return false
	}
	leave := b.enterList()
	defer leave()
	b.pastFirst = false
	b.distinctNeeded = 0
	a.model = resized(b.Poller, model, a.rows, a.cols)
	if len(array.After) > 0 {
		return a.buildOneByOne()
	}
	if !a.chooseValues() || !a.applySum() || !a.applyMatrixRules() {
		if array.HasNewElements() {
			b.waste += failureWaste * a.rows * a.cols // The values took time, though none was written.
		}
		return false
	}
	if s, ok := array.Element.(*format.String); ok {
		if !a.chooseTexts(s) {
			return false
		}
	} else {
		sequence.Sort(a.Poller, a.values, array.Order, bigint.Int.Cmp)
	}
	if a.element.KeepList {
		b.SetList(a.element, a.values)
	}
	return a.write()
}

// measure evaluates the numbers of rows and columns, and checks that there is room for them.
func (a *arrayBuilder) measure() (ok bool) {
	pos := a.array.Pos
	a.cols, ok = a.size(pos, a.array.Length)
	if !ok {
		return false
	}
	a.rows = 1
	if a.array.Rows != nil {
		a.rows, ok = a.size(pos, a.array.Rows)
		if !ok {
			return false
		}
	}
	span := a.element.Span
	digits := bigint.Max(span.Lo.Abs(), span.Hi.Abs()).MaxDigits()
	if !a.fits(a.rows, a.cols, 1+min(digits, 10)) || a.rows*a.cols > maxElements {
		return a.tooLarge(pos)
	}
	return true
}

// resized returns a copy of an array's node, with its elements cut or padded with nil to a shape.
func resized(poller *interrupt.Poller, n *format.Node, rows, cols int) *format.Node {
	if n == nil {
		return nil
	}
	width := int(min(n.Value.Int64(), maxElements))
	cells := make([]*format.Node, rows*cols)
	for i := range cells {
		poller.Step()
		row, col := i/cols, i%cols
		if col < width {
			cells[i] = n.Child(row*width + col)
		}
	}
	return &format.Node{Children: cells}
}

// distinctValues reports whether the values must differ. Distinct strings may well have equal lengths.
func (a *arrayBuilder) distinctValues() bool {
	return a.array.Distinct && a.element.Role != format.RoleLength
}

// chooseValues chooses the values of the elements, or the lengths of the strings.
func (a *arrayBuilder) chooseValues() (ok bool) {
	array := a.array
	n := a.rows * a.cols
	if array.Permutation && !a.hasValueCount(n) {
		return a.fail(array.Pos, "%s did not have as many values as elements", array.Name)
	}
	if a.model == nil && array.Index == nil {
		a.values, ok = a.drawList(a.element, n, a.distinctValues())
		if !ok && a.distinctValues() {
			a.fitDistinct()
		}
		return ok
	}
	a.values = make([]bigint.Int, n)
	for i := range a.values {
		a.Poller.Step()
		if array.Index != nil {
			a.Values[array.Index.Slot] = bigint.Of(i + 1)
		}
		model := a.model.Child(i)
		a.values[i], ok = a.draw(a.element, model)
		if !ok {
			return false
		}
		if array.Permutation && model != nil {
			a.values[i] = model.Value // draw has clamped it, which would lose its order among the others.
		}
	}
	if array.Permutation {
		rank(a.Poller, a.values, a.Allowed(a.element).Least(a.Poller, n))
	}
	return true
}

// hasValueCount reports whether the elements can have exactly n values.
func (a *arrayBuilder) hasValueCount(n int) bool {
	if a.element.Domain == nil {
		return bigint.Of(n).Equal(a.ValueCount(a.element))
	}
	count := len(a.Allowed(a.element).Least(a.Poller, n+1))
	a.waste += count
	return count == n && a.Fault == ""
}

// rank replaces values by as many others, which are ascending, and keeps their order.
func rank(poller *interrupt.Poller, values, ascending []bigint.Int) {
	for k, i := range sequence.PlacesInOrder(poller, values) {
		poller.Step()
		values[i] = ascending[k]
	}
}

// applyMatrixRules gives a matrix its symmetry and its diagonal.
func (a *arrayBuilder) applyMatrixRules() bool {
	array := a.array
	if array.Symmetric && a.rows != a.cols {
		return a.fail(array.Pos, "%s was not square", array.Name)
	}
	for row := range min(a.rows, a.cols) {
		if array.Diagonal != nil {
			a.values[row*a.cols+row] = a.Eval(array.Diagonal)
		}
		for col := 0; array.Symmetric && col < row; col++ {
			a.Poller.Step()
			a.values[row*a.cols+col] = a.values[col*a.cols+row]
		}
	}
	if a.Fault != "" {
		return a.fail(array.Pos, "", "") // fail gives the fault as the reason.
	}
	return true
}

func (a *arrayBuilder) write() bool {
	for row := range a.rows {
		a.startRow()
		for i := row * a.cols; i < (row+1)*a.cols; i++ {
			a.Poller.Step()
			a.separate(i - row*a.cols)
			if a.texts != nil {
				a.space()
				a.out = append(a.out, a.texts[i]...)
				continue
			}
			a.atom(a.array.Element, a.values[i], nil)
			if len(a.out) > a.limit {
				return a.tooLarge(a.array.Pos)
			}
		}
		a.endRow()
	}
	return true
}
