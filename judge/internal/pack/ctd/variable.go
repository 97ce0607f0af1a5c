package ctd

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/interrupt"
	"github.com/gavel-judge/gavel/judge/internal/pack/ctd/syntax"
)

// reference is a variable as a script names it: n, or g[i,j].
type reference struct {
	slot    int
	indices []expression
}

// cell is a place in a variable. The zero cell is the one without an index.
type cell struct {
	dimensions int
	i, j       int64
	key        string // all the indices, if there are more than two or one is beyond int64
}

// variable holds the values of one name. The usual array, which is filled from 0 or 1 upwards, is kept in the slice dense.
// All other cells with an index are in the map sparse.
type variable struct {
	scalar      value
	dense       []value
	sparse      map[cell]value
	size        int            // how many cells are set
	occurrences map[string]int // how often each value occurs; nil until INARRAY needs it
}

func (v *variable) cells() int { return len(v.dense) + len(v.sparse) }

func (v *variable) isDense(c cell) bool {
	return c.dimensions == 1 && uint64(c.i) < uint64(len(v.dense))
}

func (v *variable) get(c cell) value {
	switch {
	case c == cell{}:
		return v.scalar
	case v.isDense(c):
		return v.dense[c.i]
	}
	return v.sparse[c]
}

func (v *variable) set(c cell, x value) {
	old := v.get(c)
	if old.kind == kindUnset {
		v.size++
	}
	if v.occurrences != nil {
		if old.kind != kindUnset {
			key := string(old.appendKey(nil))
			v.occurrences[key]--
			if v.occurrences[key] == 0 {
				delete(v.occurrences, key)
			}
		}
		v.occurrences[string(x.appendKey(nil))]++
	}
	const maxGrowth = 8 // an index further beyond the end goes in the map
	grow := c.i + 1 - int64(len(v.dense))
	if c.dimensions == 1 && v.sparse == nil && c.i >= 0 && grow > 0 && grow <= maxGrowth {
		v.dense = append(v.dense, make([]value, grow)...)
	}
	switch {
	case c == cell{}:
		v.scalar = x
	case v.isDense(c):
		v.dense[c.i] = x
	case v.sparse == nil:
		v.sparse = map[cell]value{c: x}
	default:
		v.sparse[c] = x
	}
}

// all yields the cells that are set. Their order is fixed only if sorted is true.
func (v *variable) all(poller *interrupt.Poller, sorted bool) iter.Seq[cell] {
	return func(yield func(cell) bool) {
		if v.scalar.kind != kindUnset && !yield(cell{}) {
			return
		}
		for i, x := range v.dense {
			if x.kind != kindUnset && !yield(cell{dimensions: 1, i: int64(i)}) {
				return
			}
		}
		rest := maps.Keys(v.sparse)
		if sorted {
			rest = slices.Values(slices.SortedFunc(rest, func(a, b cell) int {
				poller.Step()
				return compareCells(a, b)
			}))
		}
		rest(yield)
	}
}

func compareCells(a, b cell) int {
	return cmp.Or(cmp.Compare(a.dimensions, b.dimensions), cmp.Compare(a.i, b.i), cmp.Compare(a.j, b.j), cmp.Compare(a.key, b.key))
}

func (c cell) String() string {
	switch {
	case c.key != "":
		return "[" + syntax.Clip(strings.TrimSuffix(c.key, ",")) + "]"
	case c.dimensions == 1:
		return "[" + strconv.FormatInt(c.i, 10) + "]"
	case c.dimensions == 2:
		return fmt.Sprintf("[%d,%d]", c.i, c.j)
	}
	return ""
}

// variables holds all the variables of one check.
type variables struct {
	*control
	names        []string // by slot
	bySlot       []variable
	cells        int    // how many values the arrays have room for
	whyNotUnique string // why the latest UNIQUE was false
}

func (vs *variables) set(slot int, c cell, x value) {
	v := &vs.bySlot[slot]
	before := v.cells()
	v.set(c, x)
	vs.cells += v.cells() - before
	if vs.cells > maxCells {
		vs.fault("the arrays hold more than %d values", maxCells)
	}
}

func (vs *variables) unset(slot int) {
	vs.cells -= vs.bySlot[slot].cells()
	vs.bySlot[slot] = variable{}
}

// array returns a variable, which must have at least one value.
func (vs *variables) array(slot int) *variable {
	if vs.bySlot[slot].size == 0 {
		vs.fault("%s has no value", vs.names[slot])
	}
	return &vs.bySlot[slot]
}

func (vs *variables) inArray(x value, slot int) bool {
	v := vs.array(slot)
	if v.occurrences == nil {
		v.occurrences = map[string]int{}
		for c := range v.all(vs.Poller, false) {
			vs.Step()
			v.occurrences[string(v.get(c).appendKey(nil))]++
		}
	}
	return v.occurrences[string(x.appendKey(nil))] > 0
}

// unique is the test UNIQUE. After a failure it searches again in sorted order, so that the message is always the same.
func (vs *variables) unique(slots []int) bool {
	if vs.findRepeat(slots, false) == "" {
		return true
	}
	vs.whyNotUnique = vs.findRepeat(slots, true)
	return false
}

// findRepeat returns why the tuples of values in some arrays are not unique, or "" if they are.
func (vs *variables) findRepeat(slots []int, sorted bool) string {
	names := vs.names
	first := vs.array(slots[0])
	for _, slot := range slots {
		if vs.array(slot).size != first.size {
			return fmt.Sprintf("%s and %s have different indices", names[slots[0]], names[slot])
		}
	}
	seen := make(map[string]struct{}, first.size)
	var key []byte
	for c := range first.all(vs.Poller, sorted) {
		vs.Step()
		key = key[:0]
		for _, slot := range slots {
			x := vs.bySlot[slot].get(c)
			if x.kind == kindUnset {
				return fmt.Sprintf("%s%s has no value", names[slot], c)
			}
			key = x.appendKey(key)
		}
		before := len(seen)
		seen[string(key)] = struct{}{}
		if len(seen) == before {
			var parts []string
			for _, slot := range slots {
				parts = append(parts, fmt.Sprintf("%s%s = %s", names[slot], c, vs.bySlot[slot].get(c)))
			}
			return strings.Join(parts, ", ") + " is a repeat"
		}
	}
	return ""
}
