package generate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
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
	if !a.measure() {
		return false
	}
	leave := b.enterList()
	defer leave()
	b.pastFirst = false
	b.distinctNeeded = 0
	a.model = resized(b.Poller, model, a.rows, a.cols)
	if len(array.After) > 0 {
		return a.buildInOrder()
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
		sortBy(a.Poller, a.values, array.Order, bigint.Int.Cmp)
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
	for k, i := range placesInOrder(poller, values) {
		poller.Step()
		values[i] = ascending[k]
	}
}

// placesInOrder returns the places of some values, from that of the least on.
func placesInOrder(poller *interrupt.Poller, values []bigint.Int) []int {
	places := indices(len(values))
	slices.SortFunc(places, func(i, j int) int {
		poller.Step()
		return cmp.Or(values[i].Cmp(values[j]), i-j)
	})
	return places
}

// indices returns the numbers from 0 to n-1.
func indices(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

// applySum brings the sum of the values within its bounds, if it has any.
func (a *arrayBuilder) applySum() bool {
	sum := a.array.Sum
	if a.buildsDistinctStrings() {
		return a.fitLengths(a.array.Element.(*format.String))
	}
	if sum == nil {
		return true
	}
	least, most, ok := a.allowedRange(sum)
	if !ok {
		return false
	}
	// Shrinking and mutating keep no bytes of format version 1, so a model is always fitted directly.
	if a.hasDomain(a.element) || sum.Domain != nil || a.distinctValues() && (a.direct || a.model != nil) {
		return a.fitSum(least, most)
	}
	total := bigint.Sum(a.values)
	target := total.Clamp(least, most)
	if len(a.values) > 0 && !target.Equal(total) {
		total, ok = a.moveSum(total, target)
		if !ok {
			return false
		}
	}
	if !target.Equal(total) {
		return a.fail(sum.Pos, "%s could not be brought within its bounds", sum.Name)
	}
	if a.distinctValues() {
		sorted := slices.Clone(a.values)
		sortBy(a.Poller, sorted, format.Ascending, bigint.Int.Cmp)
		if len(slices.CompactFunc(sorted, bigint.Int.Equal)) < len(a.values) {
			return a.fail(a.array.Pos, "distinct values of %s did not add up right", a.array.Name)
		}
	}
	return true
}

// moveSum moves the values, within their bounds, from one sum toward another. It returns the sum that they reach.
func (a *arrayBuilder) moveSum(total, target bigint.Int) (reached bigint.Int, ok bool) {
	values := a.values
	pin := a.pins[a.element.Slot]
	lo, hi, ok := a.declaredRange(a.element)
	if ok && pin.kind == inRange {
		lo, hi, ok = a.allowedRange(a.element)
	}
	if !ok {
		return total, false
	}

	// New values are mostly scaled toward a bound first. That keeps them alike, where the
	// next step alone would leave a few with all of the sum.
	base := hi
	if target.Less(total) {
		base = lo
	}
	baseSum := base.Mul(bigint.Of(len(values)))
	if a.model == nil && !pin.atBound() && !total.Equal(baseSum) && !a.random.oneIn(4) {
		for i, x := range values {
			a.Poller.Step()
			distance := x.Sub(base).Mul(target.Sub(baseSum)).Div(total.Sub(baseSum))
			values[i] = base.Add(distance).Clamp(lo, hi)
		}
		total = bigint.Sum(values)
	}

	// The last values take up what remains, so that the first can stay at a pinned bound.
	first := values[0]
	for i, x := range slices.Backward(values) {
		a.Poller.Step()
		values[i] = x.Add(target.Sub(total)).Clamp(lo, hi)
		total = total.Add(values[i].Sub(x))
	}
	if pin.atBound() && !a.relaxed && !first.Equal(values[0]) {
		return total, a.fail(a.array.Sum.Pos, "%s left no element at its bound", a.array.Sum.Name)
	}
	return total, true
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

// chooseTexts makes the elements of an array of strings, and updates the values to their final lengths.
func (a *arrayBuilder) chooseTexts(s *format.String) bool {
	a.texts = make([]string, len(a.values))
	unused := unusedStrings{rules: s, poller: a.Poller, latest: map[int][]byte{}}
	size := 0
	for i := range a.texts {
		a.pastFirst = i > 0
		if !a.chooseText(s, i, &unused) {
			return false
		}
		a.waste += len(a.texts[i])
		size += len(a.texts[i])
		if len(a.out)+size > a.limit {
			return a.tooLarge(a.array.Pos)
		}
	}
	sortBy(a.Poller, a.texts, a.array.Order, strings.Compare)
	for i, text := range a.texts {
		a.values[i] = bigint.Of(len(text))
	}
	return true
}

// chooseText makes string i. If the strings must be distinct it tries again, now and then with one more character.
func (a *arrayBuilder) chooseText(s *format.String, i int, unused *unusedStrings) bool {
	const directRetries = 2 // after which a string is taken from those that are left, if they can be listed
	maxRetries := 50
	if a.buildsDistinctStrings() {
		maxRetries += 20 * len(a.texts) // The last of n strings takes about n tries.
	}
	start := len(a.out)
	for a.retries = 0; ; a.retries++ {
		a.Poller.Step()
		if !a.stringField(s, a.values[i], a.model.Child(i)) {
			return false
		}
		// The string is taken back off the output, because the strings may yet be sorted.
		a.texts[i] = string(a.out[start:])
		a.out = a.out[:start]
		if !a.array.Distinct {
			return true
		}
		_, repeated := unused.taken.Text(a.texts[i], 0)
		if !repeated {
			return true
		}
		a.waste += len(a.texts[i])
		if a.buildsDistinctStrings() && a.canList(s) && a.retries == directRetries {
			text, found := unused.take(len(a.texts[i]))
			a.texts[i] = text
			return found || a.fail(a.array.Pos, "there were not enough distinct strings for %s", a.array.Name)
		}
		if a.model.Child(i) != nil || a.retries == maxRetries || a.buildsDistinctStrings() && a.waste > maxWaste {
			return a.fail(a.array.Pos, "there were not enough distinct strings for %s", a.array.Name)
		}
		lo, hi, ok := a.allowedRange(s.Length)
		switch {
		case !ok || a.array.Sum != nil || a.array.Index != nil || a.retries%3 != 2:
		case a.buildsDistinctStrings() && a.retries > 30: // The longer strings may be used up too.
			a.values[i] = a.random.between(lo, bigint.Min(hi, a.values[i].Plus(1)))
		default:
			a.values[i] = a.values[i].Plus(1).Clamp(lo, hi)
		}
	}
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
