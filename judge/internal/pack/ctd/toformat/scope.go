package toformat

import (
	"maps"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/pack/ctd/syntax"
)

// scope says what is known of the script's variables at one point. A name that is absent has no value yet.
type scope struct {
	scalars map[string]*term
	arrays  map[string]array
}

// array is what is known of a variable with indices.
type array struct {
	cells []cell
	// filler is the loop that sets one cell in each round, at its index plus the offset. It may be nil.
	filler *loop
	offset int64
	// column is the value that a round leaves in its cell. It is nil until the filler has ended.
	column *term
	// hasOthers means that the array may hold cells that the filler has not set.
	hasOthers bool
}

type cell struct {
	indices []*term
	value   *term
}

func newScope() scope { return scope{scalars: map[string]*term{}, arrays: map[string]array{}} }

func (s scope) clone() scope {
	return scope{scalars: maps.Clone(s.scalars), arrays: maps.Clone(s.arrays)}
}

// forget makes all values of a variable unknown.
func (s scope) forget(target *syntax.Expr) {
	if len(target.Args) == 0 {
		s.scalars[target.Name] = nil
	} else {
		s.arrays[target.Name] = array{hasOthers: true}
	}
}

func (s scope) unset(name string) {
	delete(s.scalars, name)
	delete(s.arrays, name)
}

func (s scope) setCell(name string, indices []*term, value *term) {
	a := s.arrays[name]
	a.cells = slices.DeleteFunc(slices.Clone(a.cells), func(c cell) bool { return mayCoincide(c.indices, indices) })
	a.cells = append(a.cells, cell{indices: indices, value: value})
	if a.column != nil {
		a.filler, a.column = nil, nil
	}
	s.arrays[name] = a
}

func mayCoincide(a, b []*term) bool {
	return slices.EqualFunc(a, b, func(x, y *term) bool { return !compare("==", x, y).is(opFalse) })
}

// at returns the value of a cell.
func (a array) at(indices ...*term) *term {
	for _, c := range a.cells {
		if slices.EqualFunc(c.indices, indices, same) {
			return c.value
		}
	}
	if len(indices) != 1 || !a.isList() {
		return nil
	}
	return apply(opElement, a.column, plus(indices[0], -a.offset))
}

// current returns the value that the present round of the filler has set.
func (a array) current() *term { return a.at(plus(reference(a.filler.index), a.offset)) }

// isList reports whether the array is a list of numbers that expressions of the format can use.
func (a array) isList() bool { return a.column.isNumber() && a.filler.hasColumn(a.column.variable) }

// mergeScopes returns what is known after an IF, from what is known at the end of each of its branches.
func mergeScopes(condition *term, then, otherwise scope) scope {
	merged := newScope()
	for _, branch := range []scope{then, otherwise} {
		for name := range branch.scalars {
			merged.scalars[name] = choose(condition, then.scalars[name], otherwise.scalars[name])
		}
		for name := range branch.arrays {
			merged.arrays[name] = mergeArrays(condition, then.arrays[name], otherwise.arrays[name])
		}
	}
	return merged
}

func mergeArrays(condition *term, then, otherwise array) array {
	if then.filler != otherwise.filler {
		return array{hasOthers: true}
	}
	merged := then
	merged.cells = nil
	for _, c := range then.cells {
		merged.cells = append(merged.cells, cell{indices: c.indices, value: choose(condition, c.value, otherwise.at(c.indices...))})
	}
	return merged
}
