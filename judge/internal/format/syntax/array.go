package syntax

import (
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// arrayParser reads the keys of one array or matrix.
type arrayParser struct {
	*parser
	node yamlnode.Node
	// keys are those of a matrix. An array has the ones that the two share, and sorted.
	keys   matrixKeys
	sorted yamlnode.Node
	state  stateKeys
	array  *format.Array
	cells  *format.Expr // the number of elements
}

// array reads the value of "array:".
func (p *parser) array(n yamlnode.Node, keys arrayKeys) *format.Array {
	a := &format.Array{Name: keys.nameOr("array"), Pos: n.Pos(), Length: p.size(keys.Length)}
	shared := matrixKeys{nameKey: keys.nameKey, elementKeys: keys.elementKeys, collectionKeys: keys.collectionKeys}
	rules := arrayParser{parser: p, node: n, keys: shared, sorted: keys.Sorted, state: keys.stateKeys, array: a, cells: a.Length}
	rules.elementAndRules()
	return a
}

// matrix reads the value of "matrix:".
func (p *parser) matrix(n yamlnode.Node, keys matrixKeys) *format.Array {
	a := &format.Array{Name: keys.nameOr("matrix"), Pos: n.Pos(), Rows: p.size(keys.Rows), Length: p.size(keys.Cols)}
	cells := format.Binary(format.OpMul, a.Rows, a.Length)
	cells.Source = a.Rows.Source + "*" + a.Length.Source
	rules := arrayParser{parser: p, node: n, keys: keys, array: a, cells: cells}
	rules.elementAndRules()
	return a
}

// elementAndRules reads all but the size, and brings the name into scope.
func (p *arrayParser) elementAndRules() {
	a := p.array
	a.Permutation = p.keys.Permutation.Bool()
	a.Symmetric = p.keys.Symmetric.Bool()
	a.Distinct = p.keys.Distinct.Bool() || a.Permutation
	p.nested(p.elementAndIndex)
	if p.sorted.Present() {
		a.Order = p.order(p.sorted, p.sorted.Word())
	}
	p.distinct()
	p.sum()
	p.matrixRules()
	p.layout()
	p.requireDiagonalFits()
	p.implySizes()
	if p.keys.Name.Present() {
		p.define(p.keys.Name, a.Name, symbol{value: listOf(a.Name, a.Element.Variable()), length: p.cells, table: matrixTable(a)})
	}
}

// elementAndIndex reads the element, whose bounds may use its place in the array.
func (p *arrayParser) elementAndIndex() {
	index := p.position(p.node, p.cells)
	p.elementWithState(index)
	v := p.array.Element.Variable()
	if format.LastSlot(v.Min, v.Max) == index.Slot {
		p.array.Index = index
		p.forbid("when the bounds depend on i", p.sorted, p.keys.Distinct, p.keys.Permutation, p.keys.Sum, p.keys.Symmetric)
	}
}

// element reads the key "values". Without it, the values are 1 to the number of elements, as in a permutation.
func (p *arrayParser) element() format.Atom {
	a := p.array
	values := p.keys.Values
	switch {
	case p.keys.Words.Present():
		p.forbid(`beside "words"`, values, p.keys.Decimals)
		return p.listedWords(p.keys.Words, a.Name)
	case values.IsMapping():
		p.forbid("to strings", p.keys.Decimals, p.keys.Permutation, p.keys.Symmetric, p.keys.Diagonal)
		inner, ok := decode[stringKeys](p.parser, values)
		if ok {
			s := p.stringField(values, a.Name, inner)
			if s.Allowed[' '] || s.Length.Span.Known && s.Length.Span.Lo.Sign() == 0 {
				p.reject(values, `use "repeat" with a line for each`, "the strings of an array cannot be empty or hold spaces")
			}
			s.Length.KeepText = a.Distinct || p.sorted.Present()
			return s
		}
	case values.Present():
		return p.atom(values, a.Name, values.Word(), p.keys.Decimals)
	case !a.Permutation:
		p.reject(p.node, "", `the key "values" is missing`)
	}
	p.forbid(`without "values"`, p.keys.Decimals)
	return &format.Number{Var: p.newVar(p.node, a.Name, format.RoleValue, format.Integer(1), p.cells)}
}

// distinct checks that the elements have enough values to be distinct.
func (p *arrayParser) distinct() {
	v := p.array.Element.Variable()
	if !p.array.Distinct || v.Role == format.RoleLength {
		return
	}
	choices := valueCount(v)
	p.requireAtMost(p.node, p.cells, choices, "there are too few values for so many distinct elements")
	implyBounds(p.cells, nil, choices)
	if p.array.Permutation && (v.Domain == nil || v.Domain.Constant) {
		p.requireAtMost(p.node, choices, p.cells, "a permutation has exactly as many values as elements")
	}
}

func (p *arrayParser) sum() {
	n := p.keys.Sum
	if !n.Present() {
		return
	}
	a := p.array
	v := a.Element.Variable()
	needAsNumber(v)
	ranges := p.numberRanges(n, n.Word())
	if v.Role == format.RoleOption || ranges.places > v.Places {
		p.reject(n, "", "the elements cannot add up to this")
	}
	a.Sum = p.rangedVar(n, "sum("+a.Name+")", format.RoleTally, ranges, v.Places)
	least := format.Binary(format.OpMul, p.cells, v.Min)
	most := format.Binary(format.OpMul, p.cells, v.Max)
	p.requireAtMost(n, least, a.Sum.Max, "the elements always add up to more than this")
	p.requireAtMost(n, a.Sum.Min, most, "the elements always add up to less than this")
	if v.Min.Op == format.OpConst && v.Min.Value.Sign() > 0 {
		implyBounds(p.cells, nil, format.Binary(format.OpDiv, a.Sum.Max, v.Min))
	}
}

// matrixRules reads the diagonal of a matrix, and checks that a symmetric one can be square.
func (p *arrayParser) matrixRules() {
	a := p.array
	v := a.Element.Variable()
	if n := p.keys.Diagonal; n.Present() {
		needAsNumber(v)
		a.Diagonal = p.expr(n, n.Word(), format.TypeNumber).Scaled(v.Places)
		if v.Role != format.RoleValue || a.Diagonal.Places > v.Places {
			p.reject(n, "", "the diagonal is a number like the other elements")
		}
	}
	if a.Symmetric || a.Diagonal != nil {
		p.forbid("to a symmetric matrix, or one with a fixed diagonal", p.keys.Distinct, p.keys.Permutation, p.keys.Sum)
	}
	if a.Symmetric {
		v.KeepList = true
		p.requireAtMost(p.node, a.Rows, a.Length, "a symmetric matrix is square")
		p.requireAtMost(p.node, a.Length, a.Rows, "a symmetric matrix is square")
	}
}

// order reads the direction of a sorted array or column.
func (r *nodeReader) order(n yamlnode.Node, word string) format.Order {
	switch strings.ToLower(word) {
	case "true", "ascending":
		return format.Ascending
	case "descending":
		return format.Descending
	case "false":
		return format.Unsorted
	}
	r.reject(n, `add "distinct: true" for a strict order`, `an order is true, ascending or descending, not %s`, format.Quote(word))
	return format.Unsorted
}
