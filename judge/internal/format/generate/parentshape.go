package generate

import (
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// nextParent returns the parent, from lo to hi, that the pinned shape of a tree gives the next vertex.
func (d *drawer) nextParent(v *format.Var, lo, hi bigint.Int) (parent bigint.Int, ok bool) {
	const (
		spineStyle = 16 // the purpose of the style that decides the length of a spine
		deepReach  = 4  // how many of the latest vertices a deep tree chooses among
	)
	r := &d.random
	shape := v.Arrangement.Parents
	option := d.pinnedShape(shape)
	root, latest := d.Eval(v.Min), d.Eval(v.Max)

	// A caterpillar and a broom start with a path through a third to two thirds of the vertices.
	third := d.Eval(v.Arrangement.Index.Max).Int64()/3 + 1
	spineEnd := root.Plus(third + int64(d.style(v, spineStyle)%uint64(third)))
	switch {
	case option == format.ParentsRandom:
		parent = r.Between(lo, hi)
	case option == format.ParentsStar:
		parent = root
	case option == format.ParentsBinary:
		parent = root.Add(latest.Sub(root).ShiftRight(1))
	case option == format.ParentsDeep:
		parent = r.Between(bigint.Max(root, latest.Plus(1-deepReach)), latest)
	case option == format.ParentsPath || latest.Less(spineEnd):
		parent = latest
	case option == format.ParentsBroom:
		parent = spineEnd.Plus(-1)
	default:
		parent = r.Between(root, spineEnd.Plus(-1))
	}
	if parent.Less(lo) || hi.Less(parent) {
		return parent, d.failShape(shape, option)
	}
	return parent, true
}
