package toformat

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/pack/ctd/syntax"
)

// document is a format before it is written.
type document struct {
	constants []*variable
	items     []item
}

// role says what a variable is.
type role int

const (
	numberValue role = iota
	wordValue
	stringValue
	loopIndex // counted from 1
	counter
	set
	constant
)

// variable is anything that has a name in the format. Unlike one of a script, it is declared only once.
type variable struct {
	role   role
	name   string // in the script; may be ""
	serial int    // the order of declaration
	origin origin
	block  *block // of a value or of the index of a loop: the lines that it is in

	// low and high bound a number, or the length of a string. The high of a string may be nil.
	low, high *term
	span      span // of the number or the length
	isFloat   bool
	decimals  struct{ fewest, most int }

	// These are for the element of a square matrix.
	isSymmetric bool
	diagonal    *term // may be nil

	pattern    *syntax.Pattern // of a word or a string
	words      []string
	isNarrowed bool // the length of a string is bounded more tightly than by its pattern

	holdsValue bool  // a counter has the name of a value that its loop reads
	first      *term // the value of a constant, the first of a counter, or the list with which a set starts
}

// item is an entry of "lines": a *line, *loop, *choice, *graph, *assertion, *state or *update.
type item interface {
	// terms returns the terms that are directly in the item, some of which may be nil.
	terms() []*term
}

// line has a field for each part between its spaces.
type line struct{ fields [][]part }

// part is a piece of a line. One of text, value and array is set.
type part struct {
	text  string
	value *variable
	array *loop
	// takesSpace says that the space beside an array is there only if the array is not empty.
	takesSpace bool
	command    syntax.Command
}

// loop is a repeat or, if it has an element, an array.
type loop struct {
	count       *term  // nil if the loop has until
	until       string // a line, or "eof"
	least, most *term  // bounds on the count of a loop with until; may be nil
	index       *variable
	body        []item // of an array: only assertions and updates

	element   *variable
	separator string

	// These are declared just before the loop and just after it, or before and after the line of an array.
	stateBefore, stateAfter *state

	unique     [][]*term // the columns of each UNIQUE, until they are settled
	distinct   []*variable
	sorted     *variable
	descending bool
	sums       []boundedSum
}

type boundedSum struct{ of, most *term }

type choice struct{ kinds [][]item }

// graph is a list of edges.
type graph struct {
	vertices, edges *term
	first           int64
	with            [][]part
	rules           []entry
}

type assertion struct{ condition *term }

type state struct{ variables []*variable }

// update sets a counter, or adds to a set.
type update struct {
	target *variable
	value  *term
}

func (l *line) terms() []*term { return boundsIn(l.fields) }

func (l *loop) terms() []*term {
	all := []*term{l.count, l.least, l.most}
	if l.element != nil {
		all = append(all, l.element.low, l.element.high, l.element.diagonal)
	}
	for _, s := range l.sums {
		all = append(all, s.of, s.most)
	}
	return all
}

func (g *graph) terms() []*term     { return append(boundsIn(g.with), g.vertices, g.edges) }
func (*choice) terms() []*term      { return nil }
func (a *assertion) terms() []*term { return []*term{a.condition} }
func (u *update) terms() []*term    { return []*term{u.value} }

func (s *state) terms() (all []*term) {
	for _, v := range s.variables {
		all = append(all, v.first)
	}
	return all
}

func boundsIn(fields [][]part) (all []*term) {
	for _, v := range valuesIn(fields) {
		all = append(all, v.low, v.high)
	}
	return all
}

// valuesIn returns the single values of some fields, and not the elements of their arrays.
func valuesIn(fields [][]part) (all []*variable) {
	for _, p := range slices.Concat(fields...) {
		if p.value != nil {
			all = append(all, p.value)
		}
	}
	return all
}

// onlyPart returns the part of a line that has just one. For any other item it returns the zero part.
func onlyPart(it item) part {
	l, isLine := it.(*line)
	if !isLine || len(l.fields) != 1 || len(l.fields[0]) != 1 {
		return part{}
	}
	return l.fields[0][0]
}

// hasColumn reports whether each round of a loop reads a value exactly once, so that it is a list afterwards.
func (l *loop) hasColumn(v *variable) bool {
	return v != nil && (v == l.element || slices.ContainsFunc(l.body, func(it item) bool {
		row, isLine := it.(*line)
		return isLine && slices.Contains(valuesIn(row.fields), v)
	}))
}

// isFixed reports whether a term has the same value in every round of a loop, as far as its variables' ages show.
func (l *loop) isFixed(t *term) bool { return t.latest() < l.index.serial }

// eachItem visits some items and all those inside them, in the order of the input.
func eachItem(items []item, visit func(item)) {
	for _, it := range items {
		visit(it)
		switch it := it.(type) {
		case *line:
			for _, p := range slices.Concat(it.fields...) {
				if p.array != nil {
					eachItem([]item{p.array}, visit)
				}
			}
		case *loop:
			eachItem(it.body, visit)
		case *choice:
			eachItem(slices.Concat(it.kinds...), visit)
		}
	}
}

func eachLoop(items []item, visit func(*loop)) {
	eachItem(items, func(it item) {
		if l, ok := it.(*loop); ok {
			visit(l)
		}
	})
}

// editLists replaces each list of items in the document, the inner ones first.
func (d *document) editLists(edit func([]item) []item) {
	var all []item
	eachItem(d.items, func(it item) { all = append(all, it) })
	for _, it := range slices.Backward(all) {
		switch it := it.(type) {
		case *loop:
			it.body = edit(it.body)
		case *choice:
			for i, kind := range it.kinds {
				it.kinds[i] = edit(kind)
			}
		}
	}
	d.items = edit(d.items)
}

// usesIn counts how often the terms of some items mention each variable.
func usesIn(items ...item) map[*variable]int {
	uses := map[*variable]int{}
	eachItem(items, func(it item) {
		for _, t := range it.terms() {
			t.eachVariable(func(v *variable) { uses[v]++ })
		}
	})
	return uses
}

// removeUnused takes out the constants, counters and sets on which no bound and no assertion depends.
func (d *document) removeUnused() {
	needs := map[*variable][]*term{}
	var roots []*term
	eachItem(d.items, func(it item) {
		switch it := it.(type) {
		case *update:
			needs[it.target] = append(needs[it.target], it.value)
		case *state:
		default:
			roots = append(roots, it.terms()...)
		}
	})
	isUsed := map[*variable]bool{}
	var use func(*variable)
	use = func(v *variable) {
		if isUsed[v] {
			return
		}
		isUsed[v] = true
		for _, t := range append(needs[v], v.first) {
			t.eachVariable(use)
		}
	}
	for _, t := range roots {
		t.eachVariable(use)
	}

	isUnused := func(v *variable) bool { return !isUsed[v] }
	d.constants = slices.DeleteFunc(d.constants, isUnused)
	d.editLists(func(items []item) []item {
		return slices.DeleteFunc(items, func(it item) bool {
			if s, isState := it.(*state); isState {
				s.variables = slices.DeleteFunc(s.variables, isUnused)
				return len(s.variables) == 0
			}
			u, isUpdate := it.(*update)
			return isUpdate && isUnused(u.target)
		})
	})
}
