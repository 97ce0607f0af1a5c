package edit

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

func (d *Draft) scanBlock(items []format.Item, n *format.Node) {
	for i, item := range items {
		switch child := n.Children[i]; item := item.(type) {
		case *format.Line:
			for j, field := range item.Fields {
				d.scanField(field, child.Children[j])
			}
		case *format.Grid:
			d.Texts = append(d.Texts, Text{child, &item.Alphabet})
			d.attach(item.Rows, List{Node: child, shape: shapeRows})
			d.attach(item.Cols, List{Node: child, shape: shapeCols})
		case *format.Repeat:
			d.scanRepeat(item, child)
		case *format.Choice:
			d.scanBlock(item.Kinds[child.Value.Int64()], child.Children[0])
		}
	}
}

func (d *Draft) scanRepeat(r *format.Repeat, n *format.Node) {
	l := List{Node: n, Repeat: r}
	d.Lists = append(d.Lists, l)
	switch vertices := d.axesOf(verticesOf(r.Graph)); {
	case r.Count == nil:
		d.Axes = append(d.Axes, &Axis{Lists: []List{l}})
	case r.Graph == nil:
		d.attach(r.Count, l)
	default:
		if own := d.axesOf(r.Count); len(own) == 1 && !slices.Contains(vertices, own[0]) {
			l.EdgeCount = own[0].Size
			d.attach(r.Count, l)
		}
		for _, a := range vertices {
			a.Graphs = append(a.Graphs, l)
		}
	}
	for _, child := range n.Children {
		d.scanBlock(r.Body, child)
	}
}

func verticesOf(g *format.Graph) *format.Expr {
	if g == nil {
		return format.Constant(bigint.Int{})
	}
	return g.Vertices
}

func (d *Draft) axesOf(size *format.Expr) (axes []*Axis) {
	for _, v := range size.Vars() {
		if a := d.latestAxis[v.Slot]; a != nil {
			axes = append(axes, a)
		}
	}
	return axes
}

func (d *Draft) attach(size *format.Expr, l List) {
	for _, a := range d.axesOf(size) {
		a.Lists = append(a.Lists, l)
	}
}

func (d *Draft) scanField(field format.Field, n *format.Node) {
	switch field := field.(type) {
	case *format.Array:
		d.scanArray(field, n)
	case format.Atom:
		v := field.Variable()
		d.scanAtom(field, n, true)
		if v.Role == format.RoleValue && v.Places == 0 && v.IsLimit && n.Value.IsInt64() {
			d.latestAxis[v.Slot] = &Axis{Size: n}
			d.Axes = append(d.Axes, d.latestAxis[v.Slot])
		}
	}
}

func (d *Draft) scanArray(a *format.Array, n *format.Node) {
	_, isNumber := a.Element.(*format.Number)
	l := List{Node: n, shape: shapeCols, numeric: isNumber && a.Rows == nil && !a.Permutation}
	d.Lists = append(d.Lists, l)
	if d.attach(a.Length, l); a.Rows != nil {
		d.attach(a.Rows, List{Node: n, shape: shapeRows})
	}
	for _, child := range n.Children {
		d.scanAtom(a.Element, child, !a.Permutation)
	}
	// Elements bounded by their own place, as parents in a tree are, point into the array itself.
	if v, plus := a.Element.Variable().Max.Linear(); v != nil && v == a.Index {
		for _, along := range d.axesOf(a.Length) {
			for _, child := range n.Children {
				along.pointers = append(along.pointers, pointer{child, plus + 1})
			}
		}
	}
}

func (d *Draft) scanAtom(a format.Atom, n *format.Node, mayPoint bool) {
	v := a.Variable()
	if text, ok := a.(*format.String); ok {
		d.Texts = append(d.Texts, Text{n, &text.Alphabet})
		if l := (List{Node: n, shape: shapeCols}); v.Fixed() {
			d.attach(v.Min, l)
		} else {
			d.Axes = append(d.Axes, &Axis{Lists: []List{l}})
			d.latestAxis[v.Slot] = d.Axes[len(d.Axes)-1]
		}
		return
	}
	d.Columns[v.Slot].Cells = append(d.Columns[v.Slot].Cells, n)
	if size, plus := v.Max.Linear(); mayPoint && v.Role == format.RoleValue && size != nil && d.latestAxis[size.Slot] != nil {
		d.latestAxis[size.Slot].pointers = append(d.latestAxis[size.Slot].pointers, pointer{n, plus + 1})
	}
}
