package syntax

import (
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

func (p *parser) array(n yamlnode.Node, kind string, keys mapping) *format.Array {
	a := &format.Array{Name: p.nameOf(keys, kind), Pos: n.Pos(), Permutation: flag(keys, "permutation"), Symmetric: flag(keys, "symmetric")}
	a.Distinct = flag(keys, "distinct") || a.Permutation
	var cells *format.Expr
	if kind == "matrix" {
		a.Rows, a.Length = p.size(keys["rows"]), p.size(keys["cols"])
		cells = format.Binary(format.OpMul, a.Rows, a.Length)
		cells.Source = a.Rows.Source + "*" + a.Length.Source
	} else {
		a.Length = p.size(keys["length"])
		cells = a.Length
	}
	p.nested(func() {
		index := p.position(n, cells)
		a.Element = p.element(n, a, keys, cells)
		if v := a.Element.Variable(); format.LastSlot(v.Min, v.Max) == index.Slot {
			a.Index = index
			p.forbid(keys, "when the bounds depend on i", "sorted", "distinct", "permutation", "sum", "symmetric")
		}
	})
	if sorted, ok := keys["sorted"]; ok {
		a.Order = p.order(sorted, sorted.Word())
	}
	p.arrayRules(n, a, keys, cells)
	if has(keys, "name") {
		p.define(keys["name"], a.Name, symbol{value: listOf(a.Name, a.Element.Variable()), length: cells})
	}
	return a
}

func (p *parser) element(n yamlnode.Node, a *format.Array, keys mapping, cells *format.Expr) format.Atom {
	values, ok := keys["values"]
	switch {
	case ok && values.IsMapping():
		p.forbid(keys, "to strings", "decimals", "permutation", "symmetric", "diagonal")
		if inner, ok := p.mapping(values, "string"); ok {
			s := p.stringField(values, a.Name, inner)
			if s.Allowed[' '] || s.Length.Span.Known && s.Length.Span.Lo.Sign() == 0 {
				p.reject(values, `use "repeat" with a line for each`, "the strings of an array cannot be empty or hold spaces")
			}
			s.Length.KeepText = a.Distinct || has(keys, "sorted")
			return s
		}
	case ok:
		return p.atom(values, a.Name, values.Word(), keys)
	case !a.Permutation:
		p.reject(n, "", `the key "values" is missing`)
	}
	p.forbid(keys, `without "values"`, "decimals")
	return &format.Number{Var: p.newVar(n, a.Name, format.RoleValue, format.Constant(bigint.Of(1)), cells)}
}

func (p *parser) order(n yamlnode.Node, word string) format.Order {
	switch strings.ToLower(word) {
	case "true", "ascending":
		return format.Ascending
	case "descending":
		return format.Descending
	case "false":
	default:
		p.reject(n, `add "distinct: true" for a strict order`, `an order is true, ascending or descending, not %s`, format.Quote(word))
	}
	return format.Unsorted
}

func (p *parser) arrayRules(n yamlnode.Node, a *format.Array, keys mapping, cells *format.Expr) {
	v := a.Element.Variable()
	if choices := format.Offset(format.Binary(format.OpSub, v.Max, v.Min), 1); a.Distinct && v.Role != format.RoleLength {
		p.requireAtMost(n, cells, choices, "there are too few values for so many distinct elements")
		implyBounds(cells, nil, choices)
		if a.Permutation {
			p.requireAtMost(n, choices, cells, "a permutation has exactly as many values as elements")
		}
	}
	if total, ok := keys["sum"]; ok {
		least, most := format.Binary(format.OpMul, cells, v.Min), format.Binary(format.OpMul, cells, v.Max)
		lo, hi := p.bounds(total, total.Word())
		if v.Role == format.RoleOption || lo.Places > v.Places {
			p.reject(total, "", "the elements cannot add up to this")
		}
		a.Sum = p.newVar(total, "sum("+a.Name+")", format.RoleTally, lo.Scaled(v.Places), hi.Scaled(v.Places))
		p.requireAtMost(total, least, a.Sum.Max, "the elements always add up to more than this")
		p.requireAtMost(total, a.Sum.Min, most, "the elements always add up to less than this")
		if v.Min.Op == format.OpConst && v.Min.Value.Sign() > 0 {
			implyBounds(cells, nil, format.Binary(format.OpDiv, a.Sum.Max, v.Min))
		}
	}
	if diagonal, ok := keys["diagonal"]; ok {
		if a.Diagonal = p.expr(diagonal, diagonal.Word(), format.TypeNumber).Scaled(v.Places); v.Role != format.RoleValue || a.Diagonal.Places > v.Places {
			p.reject(diagonal, "", "the diagonal is a number like the other elements")
		}
	}
	if a.Symmetric || a.Diagonal != nil {
		p.forbid(keys, "to a symmetric matrix, or one with a fixed diagonal", "distinct", "permutation", "sum")
	}
	if a.Symmetric {
		v.KeepList = true
		p.requireAtMost(n, a.Rows, a.Length, "a symmetric matrix is square")
		p.requireAtMost(n, a.Length, a.Rows, "a symmetric matrix is square")
	}
}
