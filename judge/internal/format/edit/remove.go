package edit

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// Removal says what becomes of the things that remain when others are taken off an axis.
type Removal int

// These are the ways of removing.
const (
	Renumber Removal = iota // numbers keep pointing at the same things, and vertices merge into a neighbour
	Drop                    // numbers are only cut down to their new bounds, and vertices take their edges along
	Merge                   // what is removed is added to what remains, so that a sum that overflows still does
	Removals                // the number of ways
)

// Length returns the number of places on the axis.
func (a *Axis) Length() int {
	if a.Size == nil {
		return a.Lists[0].length()
	}
	return int(min(max(a.Size.Value.Int64(), 0), 1<<30))
}

func (l List) length() int {
	width := int(l.Value.Int64())
	switch {
	case l.shape == shapeChildren:
		return len(l.Children)
	case l.shape == shapeCols || width == 0:
		return width
	default:
		return (len(l.Children) + len(l.Text)) / width
	}
}

// Supports reports whether a way of removing is worth trying on this axis. It is not if it does the same as Renumber.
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
	n := a.Length()
	removed := to - from
	for _, l := range a.Lists {
		if l.Repeat != nil && l.Repeat.Graph != nil {
			removed = d.removeEdges(l, from, to)
			continue
		}
		lo, hi := l.rangeFor(from, to, n)
		if how == Merge {
			d.merge(l, lo, hi)
		}
		d.cut(l, lo, hi)
	}
	for _, l := range a.Graphs {
		d.removeVertices(l, from, to, how == Renumber)
	}
	for _, p := range a.pointers {
		place := p.Value.Plus(-p.first)
		if how == Drop || place.Less(bigint.Of(from)) {
			continue
		}
		// A pointer at a removed place moves to the place before.
		place = bigint.Max(place.Plus(int64(-removed)), bigint.Of(max(from-1, 0)))
		d.Set(p.Node, place.Plus(p.first))
	}
	if a.Size != nil {
		d.Set(a.Size, a.Size.Value.Plus(int64(-removed)))
	}
}

// rangeFor returns the part of the list that belongs to the places from..to of an axis of n places.
// A list of n-1 parents starts at the second place, and one of 2*n values has two for each.
func (l List) rangeFor(from, to, n int) (lo, hi int) {
	length := l.length()
	shift := min(length-n, 0)
	lo, hi = from+shift, to+shift
	if length >= 2*n && length%n == 0 {
		lo, hi = from*(length/n), to*(length/n)
	}
	return max(lo, 0), min(hi+max(-lo, 0), length)
}

// cut removes the elements, rows or columns from..to of a list.
func (d *Draft) cut(l List, from, to int) {
	if from >= to {
		return
	}
	n := d.Change(l.Node)
	width := int(n.Value.Int64())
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

// withoutColumns returns a copy of a table, stored row after row, that lacks the columns from..to.
func withoutColumns[T any](table []T, width, from, to int) (rest []T) {
	for row := range slices.Chunk(table, max(width, 1)) {
		rest = append(rest, row[:from]...)
		rest = append(rest, row[to:]...)
	}
	return rest
}

// merge adds the numbers from..to of a list, which are about to be removed, to some of those that stay.
// Of a repetition it adds the numbers on the first line that bound nothing else.
func (d *Draft) merge(l List, from, to int) {
	staying := len(l.Children) - (to - from)
	if staying <= 0 || !l.numeric && l.Repeat == nil {
		return
	}
	add := func(target, source *format.Node) { d.Set(target, target.Value.Add(source.Value)) }
	for i := from; i < to; i++ {
		k := (i - from) % staying
		if k >= from {
			k += to - from
		}
		target, source := l.Children[k], l.Children[i]
		if l.numeric {
			add(target, source)
			continue
		}
		line, ok := l.Repeat.Body[0].(*format.Line)
		if !ok {
			return
		}
		for j, field := range line.Fields {
			if number, ok := field.(*format.Number); ok && !number.Var.IsLimit {
				add(target.Children[0].Children[j], source.Children[0].Children[j])
			}
		}
	}
}
