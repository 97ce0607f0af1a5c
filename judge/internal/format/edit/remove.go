package edit

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/graph"
	"github.com/gavel-judge/gavel/judge/internal/format/seen"
)

// Removal says what becomes of the things that remain when others are taken off an axis.
type Removal int

const (
	Renumber Removal = iota // numbers keep pointing at the same things, and vertices merge into a neighbour
	Drop                    // numbers are only cut down to their new bounds, and vertices take their edges along
	Merge                   // what is removed is added to what remains, which keeps an overflow alive
	Removals
)

func (a *Axis) Length() int {
	if a.Size == nil {
		return a.Lists[0].length()
	}
	return int(min(max(a.Size.Value.Int64(), 0), 1<<30))
}

func (l List) length() int {
	switch width := int(l.Value.Int64()); {
	case l.shape == shapeChildren:
		return len(l.Children)
	case l.shape == shapeCols || width == 0:
		return width
	default:
		return (len(l.Children) + len(l.Text)) / width
	}
}

// Supports reports whether a way of removing differs from the first for this axis.
func (a *Axis) Supports(how Removal) bool {
	switch how {
	case Drop:
		return len(a.pointers)+len(a.Graphs) > 0
	case Merge:
		return slices.ContainsFunc(a.Lists, func(l List) bool { return l.numeric || l.Repeat != nil && l.Repeat.Graph == nil })
	}
	return true
}

// Remove takes the places from..to, counted from 0, off an axis.
func (d *Draft) Remove(a *Axis, from, to int, how Removal) {
	n, gone := a.Length(), to-from
	for _, l := range a.Lists {
		if l.Repeat != nil && l.Repeat.Graph != nil {
			gone = d.removeEdges(l, from, to)
			continue
		}
		// A list of n-1 parents starts at the second place; one of 2*n values has two for each.
		length := l.length()
		lo, hi := from+min(length-n, 0), to+min(length-n, 0)
		if length >= 2*n && length%n == 0 {
			lo, hi = from*(length/n), to*(length/n)
		}
		lo, hi = max(lo, 0), min(hi+max(-lo, 0), length)
		if how == Merge {
			d.merge(l, lo, hi)
		}
		d.cut(l, lo, hi)
	}
	for _, l := range a.Graphs {
		d.removeVertices(l, from, to, how == Renumber)
	}
	for _, x := range a.pointers {
		if place := x.Value.Plus(-x.first); how != Drop && !place.Less(bigint.Of(from)) {
			d.Set(x.Node, bigint.Max(place.Plus(int64(-gone)), bigint.Of(max(from-1, 0))).Plus(x.first))
		}
	}
	if a.Size != nil {
		d.Set(a.Size, a.Size.Value.Plus(int64(-gone)))
	}
}

func (d *Draft) cut(l List, from, to int) {
	if from >= to {
		return
	}
	n, width := d.Change(l.Node), int(l.Value.Int64())
	switch l.shape {
	case shapeChildren:
		n.Children = slices.Concat(n.Children[:from], n.Children[to:])
	case shapeRows:
		n.Children = withoutColumns(n.Children, len(n.Children), from*width, to*width)
		n.Text = string(withoutColumns([]byte(n.Text), len(n.Text), from*width, to*width))
	case shapeCols:
		n.Children = withoutColumns(n.Children, width, from, to)
		n.Text = string(withoutColumns([]byte(n.Text), width, from, to))
		n.Value = bigint.Of(width - (to - from))
	}
}

func withoutColumns[T any](table []T, width, from, to int) (rest []T) {
	for row := range slices.Chunk(table, max(width, 1)) {
		rest = append(append(rest, row[:from]...), row[to:]...)
	}
	return rest
}

// merge adds the numbers that are about to go to some of those that stay.
func (d *Draft) merge(l List, from, to int) {
	stay := len(l.Children) - (to - from)
	for i := from; i < to && stay > 0 && (l.numeric || l.Repeat != nil); i++ {
		heir := (i - from) % stay
		if heir >= from {
			heir += to - from
		}
		if l.numeric {
			d.Set(l.Children[heir], l.Children[heir].Value.Add(l.Children[i].Value))
			continue
		}
		line, ok := l.Repeat.Body[0].(*format.Line)
		for j := 0; ok && j < len(line.Fields); j++ {
			if number, ok := line.Fields[j].(*format.Number); ok && !number.Var.IsLimit {
				cell := l.Children[heir].Children[0].Children[j]
				d.Set(cell, cell.Value.Add(l.Children[i].Children[0].Children[j].Value))
			}
		}
	}
}

// removeEdges removes those of the edges from..to that a connected graph can spare, and counts them.
func (d *Draft) removeEdges(l List, from, to int) int {
	g, rows := l.Repeat.Graph, l.Children
	if to = min(to, len(rows)); from >= to {
		return 0
	}
	var needed []*format.Node
	if g.Connected {
		parts := graph.NewComponents(len(rows) + 1)
		for _, row := range slices.Concat(rows[:from], rows[to:]) {
			parts.Join(g.EdgeOf(row))
		}
		needed = slices.DeleteFunc(slices.Clone(rows[from:to]), func(row *format.Node) bool { return !parts.Join(g.EdgeOf(row)) })
	}
	d.Change(l.Node).Children = slices.Concat(rows[:from], needed, rows[to:])
	return len(rows) - len(l.Children)
}

// removeVertices removes the vertices from..to. Contracting each into a
// neighbour that stays keeps a connected graph connected and a tree a tree.
func (d *Draft) removeVertices(l List, from, to int, contract bool) {
	g, lo, hi := l.Repeat.Graph, int64(from), int64(to)
	heirs := map[int64]int64{}
	heir := func(v int64) int64 {
		last := v
		for next, ok := heirs[last]; ok; next, ok = heirs[last] {
			last = next
		}
		for v != last {
			v, heirs[v] = heirs[v], last
		}
		return last
	}
	goes := func(v int64) bool { return lo <= v && v < hi }
	var rows []*format.Node
	for _, row := range l.Children {
		e := g.EdgeOf(row)
		switch u, v := heir(e.From), heir(e.To); {
		case !contract || u == v || !goes(u) && !goes(v):
			rows = append(rows, row)
		case goes(u):
			heirs[u] = v
		default:
			heirs[v] = u
		}
	}
	var taken map[graph.Edge]int64
	rows = slices.DeleteFunc(rows, func(row *format.Node) bool {
		old := g.EdgeOf(row)
		e := graph.Edge{From: heir(old.From), To: heir(old.To)}
		if goes(e.From) || goes(e.To) || e.From == e.To && !g.Loops {
			return true
		}
		if g.Ordered && e.From > e.To {
			e = graph.Edge{From: e.To, To: e.From}
		}
		if _, repeated := seen.Add(&taken, g.EdgeKey(e), 0); repeated && !g.Parallel {
			return true
		}
		u, v := row.Ends()
		d.Set(u, bigint.Of(e.From+g.First-closedGap(e.From, lo, hi)))
		d.Set(v, bigint.Of(e.To+g.First-closedGap(e.To, lo, hi)))
		return false
	})
	if l.EdgeCount != nil {
		d.Set(l.EdgeCount, l.EdgeCount.Value.Plus(int64(len(rows)-len(l.Children))))
	}
	d.Change(l.Node).Children = rows
}

// closedGap is how far a number falls when those from lo to hi are gone.
func closedGap(v, lo, hi int64) int64 {
	if v >= hi {
		return hi - lo
	}
	return 0
}
