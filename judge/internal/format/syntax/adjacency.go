package syntax

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// readForm reads the key "form", and refuses the keys that belong to the other forms.
func (p *graphParser) readForm() {
	p.form = format.FormEdges
	n := p.keys.Form
	if n.Present() {
		known := []string{"edges", "parents", "lists", "matrix"}
		switch {
		case !slices.Contains(known, n.Word()):
			p.reject(n, diag.DidYouMean(n.Word(), known), "the form is one of %s", strings.Join(known, ", "))
		case n.Word() == "parents" && !p.rules.Tree:
			p.reject(n, `write "tree:" in place of "graph:"`, "only a tree has parents")
		default:
			p.form = format.GraphForm(n.Word())
		}
	}
	if p.form == format.FormParents {
		p.forbid("to parents, which all lead to the root", p.keys.Reachable)
	} else {
		p.forbid(`without "form: parents"`, p.rooted.Marker, p.rooted.PerLine)
	}
	if p.form != format.FormMatrix {
		p.forbid(`without "form: matrix"`, p.keys.Chars, p.keys.Absent, p.keys.Diagonal)
	}
	if p.form == format.FormLists || p.form == format.FormMatrix {
		p.forbid(`to lists or a matrix, which can hold only "weights"`, p.keys.With)
	}
}

// adjacency reads the keys of a form other than a list of edges.
func (p *graphParser) adjacency(edges *format.Repeat) *format.Adjacency {
	a := &format.Adjacency{Form: p.form, Edges: edges}
	rest := edges.Body[0].(*format.Line).Fields[2:]
	if p.form == format.FormParents {
		p.parents(a, rest)
		return a
	}
	if p.keys.Weights.Present() {
		p.weight(a, rest[0])
	}
	if p.form == format.FormMatrix {
		p.cells(a)
		return a
	}
	most := p.rules.Vertices
	if p.rules.Parallel {
		most = format.Integer[int64](math.MaxInt64)
	}
	a.Length = &format.Number{Var: p.newVar(p.node, "the number of neighbours", format.RoleVertex, format.Integer(0), most)}
	p.rules.To.Name = "a neighbour"
	return a
}

// weight takes the weight of the edges in lists or a matrix. It does not become a list, since an edge may be written twice.
func (p *graphParser) weight(a *format.Adjacency, field format.Field) {
	weight, isNumber := field.(*format.Number)
	if !isNumber {
		p.reject(p.keys.Weights, "", "in lists or a matrix, weights are numbers")
		return
	}
	a.Weight = weight
	s, found := p.scope["w"]
	if found && s.value.Var == weight.Var {
		delete(p.scope, "w")
		p.hints["w"] = "the weights in lists or a matrix cannot be used in expressions"
	}
}

// parents reads how the parents are laid out, and brings their list into scope.
func (p *graphParser) parents(a *format.Adjacency, rest []format.Field) {
	g := p.rules
	if len(rest) > 0 || p.rooted.PerLine.Bool() {
		a.Rest = &format.Line{Fields: rest}
	}
	if len(rest) > 0 && p.rooted.PerLine.Present() && !p.rooted.PerLine.Bool() {
		p.reject(p.rooted.PerLine, "declare the other values as an array after the tree", "with further values, each parent has a line of its own")
	}
	least := format.Integer(g.First)
	length := a.Edges.Count
	n := p.rooted.Marker
	if n.Present() {
		a.Marker = n.Word()
		length = g.Vertices
		marker, err := strconv.ParseInt(a.Marker, 10, 64)
		switch {
		case a.Marker == format.MarkerSelf:
		case err != nil || marker >= g.First || strconv.FormatInt(marker, 10) != a.Marker:
			p.reject(n, "", "the marker is %q or a number below the first vertex, which is %d", format.MarkerSelf, g.First)
		default:
			least = format.Integer(marker)
		}
	} else if g.AnyRoot {
		p.reject(p.rooted.Root, `as in "marker: 0"`, `a "marker" is needed to tell which vertex is the root`)
	}
	g.From.Name = "the parent"
	a.Parents = p.newVar(p.node, g.Name, format.RoleVertex, least, g.From.Max)
	if p.keys.Name.Present() {
		p.define(p.keys.Name, g.Name, symbol{value: listOf(g.Name, a.Parents), length: length})
	}
}

// cells reads what the cells of a matrix look like.
func (p *graphParser) cells(a *format.Adjacency) {
	keys := p.keys
	a.Absent, a.Present = "0", "1"
	if keys.Absent.Present() {
		a.Absent = p.cell(keys.Absent)
	}
	if keys.Chars.Present() {
		p.forbid(`beside "chars"`, keys.Weights, keys.Absent)
		chars := p.cell(keys.Chars)
		if len(chars) != 2 || chars[0] == chars[1] {
			p.reject(keys.Chars, `as in "01" or "NY"`, `"chars" is two characters: one for no edge, then one for an edge`)
			return
		}
		a.Packed = true
		a.Absent, a.Present = chars[:1], chars[1:]
	}
	if a.Weight == nil && a.Absent == a.Present || a.Weight != nil && mayBeWritten(a.Weight, a.Absent) {
		const hint = `give "absent" a value that no edge has; if every cell is a value, declare a "matrix:"`
		p.reject(p.node, hint, "%s would stand both for an edge and for no edge", a.Absent)
	}
	a.Diagonal = a.Absent
	if keys.Diagonal.Present() {
		a.Diagonal = p.cell(keys.Diagonal)
		if p.rules.Loops {
			p.forbid("to a graph with loops", keys.Diagonal)
		}
		if a.Packed && len(a.Diagonal) != 1 {
			p.reject(keys.Diagonal, "", `with "chars", the diagonal is one character`)
		}
	}
}

// cell reads the fixed text of a cell.
func (p *graphParser) cell(n yamlnode.Node) string {
	word := n.Word()
	if word == "" || strings.ContainsFunc(word, func(c rune) bool { return c <= ' ' || c > '~' }) {
		p.reject(n, "", "%s is not one word of printable ASCII", format.Quote(word))
	}
	return word
}

// mayBeWritten reports whether a number can have a value that is written as some word.
func mayBeWritten(number *format.Number, word string) bool {
	v := number.Var
	e, ok := Constant(word)
	if !ok || e.Op != format.OpConst || e.Places < number.MinPlaces || e.Places > v.Places || !v.Span.Known {
		return false
	}
	x := e.Scaled(v.Places).Value
	if v.Domain != nil && v.Domain.Known {
		return v.Domain.Widest.Has(x)
	}
	return x.Equal(x.Clamp(v.Span.Lo, bigint.Max(v.Span.Lo, v.Span.Hi)))
}
