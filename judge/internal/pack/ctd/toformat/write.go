package toformat

import (
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// writer turns items into YAML.
type writer struct {
	*namer
	uses map[*variable]int
}

// write returns the "input:" block of a document. No name that it makes up is one of those in the script.
func write(d *document, inScript map[string]int) string {
	w := writer{namer: newNamer(d, inScript), uses: usesIn(d.items...)}
	var input, constants mapping
	for _, v := range d.constants {
		constants.addScalar(w.of(v), w.term(v.first))
	}
	if constants != nil {
		input = append(input, entry{key: "constants", mapping: constants})
	}
	tests, keys := w.findTests(d.items)
	if tests == nil {
		input = append(input, entry{key: "lines", list: w.items(d.items)})
	} else {
		lines := entry{key: "lines", list: w.items(tests.body)}
		input = append(input, entry{key: "tests", mapping: append(keys, w.sums(tests)...)}, lines)
	}
	return strings.Join(mapping{{key: "input", mapping: input}}.block(), "\n") + "\n"
}

// findTests returns the loop over the tests of a file, and the keys that say how it ends. It returns nil if the file is
// one test. A count of tests looks like that of any other lines, so only its name tells.
func (w writer) findTests(items []item) (*loop, mapping) {
	if len(items) == 0 {
		return nil, nil
	}
	l, isLoop := items[len(items)-1].(*loop)
	if !isLoop || l.distinct != nil || l.sorted != nil || w.uses[l.index] > 0 {
		return nil, nil
	}
	if len(items) == 1 && l.count == nil {
		return l, w.loopEnd(l)
	}
	count := onlyPart(items[0]).value
	if len(items) != 2 || count == nil || l.count.asVariable() != count || w.uses[count] != 1 || !namesTests(count.name) {
		return nil, nil
	}
	return l, mapping{{key: "count", value: scalar(w.bounds(count))}}
}

func namesTests(name string) bool {
	return slices.Contains([]string{"t", "tc", "tt", "nt", "ntc"}, name) || strings.Contains(name, "test") || strings.Contains(name, "case")
}

func (w writer) items(items []item) []mapping {
	return lists.Map(items, w.item)
}

func (w writer) item(it item) (m mapping) {
	switch it := it.(type) {
	case *line:
		return w.line(it)
	case *loop:
		return w.repeat(it)
	case *choice:
		return w.choice(it)
	case *graph:
		return w.graph(it)
	case *state:
		return w.state(it)
	}
	return w.rules([]item{it})
}

func (w writer) state(s *state) mapping {
	var declared mapping
	for _, v := range s.variables {
		first := "set"
		switch {
		case v.role == counter && v.first.places() == v.decimals.most:
			first = w.term(v.first)
		case v.role == counter && v.first.value != nil:
			first = v.first.value.FloatString(v.decimals.most)
		case v.role == counter:
			first = w.term(v.first) + " + 0." + strings.Repeat("0", v.decimals.most)
		case v.first != nil:
			first = "set(" + w.term(v.first) + ")"
		}
		declared.addScalar(w.of(v), first)
	}
	return mapping{{key: "state", mapping: declared}}
}

// rules writes the assertions and updates among some items, in which no assertion follows an update.
func (w writer) rules(items []item) (m mapping) {
	m.addScalars("assert", lists.Map(itemsOf[*assertion](items), func(a *assertion) string { return w.term(a.condition) }))
	m.addScalars("then", lists.Map(itemsOf[*update](items), w.update))
	return m
}

func (w writer) update(u *update) string {
	name := w.of(u.target)
	if u.target.role == set {
		return "add " + w.term(u.value) + " to " + name
	}
	value, suffix := u.value, ""
	if value.is("if") && value.args[2].variable == u.target {
		value, suffix = value.args[1], " if "+w.term(value.args[0])
	}
	if added := addedTo(u.target, value); added != nil {
		return name + " += " + w.term(added) + suffix
	}
	if value.is("-") && value.args[0].variable == u.target {
		return name + " -= " + w.term(value.args[1]) + suffix
	}
	return name + " = " + w.term(value) + suffix
}

// body writes the items of a repeat or of a kind of line, with the key "line" if they are one line and its rules.
func (w writer) body(items []item) mapping {
	rules := items[1:]
	row, isLine := items[0].(*line)
	onlyRulesFollow := len(itemsOf[*assertion](rules))+len(itemsOf[*update](rules)) == len(rules)
	if isLine && onlyRulesFollow && len(row.fields) > 0 && onlyPart(row).array == nil {
		return append(mapping{{key: "line", value: w.fields(row.fields)}}, w.rules(rules)...)
	}
	return mapping{{key: "lines", list: w.items(items)}}
}

func (w writer) choice(c *choice) mapping {
	kinds := []mapping{}
	for _, kind := range c.kinds {
		w.temporarily(func() { kinds = append(kinds, w.body(kind)) })
	}
	return mapping{{key: "choice", list: kinds}}
}

func (w writer) repeat(l *loop) mapping {
	if table := w.table(l); table != nil {
		return table
	}
	m := w.loopEnd(l)
	if w.isIndexHidden(l) {
		m.add("index", w.of(l.index))
	} else {
		w.names[l.index] = "i"
	}
	if c, isChoice := l.body[0].(*choice); isChoice && len(l.body) == 1 {
		m = append(m, w.choice(c)...)
	} else {
		m = append(m, w.body(l.body)...)
	}
	if l.distinct != nil {
		m.add("distinct", flowList(lists.Map(l.distinct, w.of)))
	}
	if l.sorted != nil && l.descending {
		m.add("sorted", w.of(l.sorted)+" descending")
	} else if l.sorted != nil {
		m.add("sorted", w.of(l.sorted))
	}
	return mapping{{key: "repeat", mapping: append(m, w.sums(l)...)}}
}

// isIndexHidden reports whether the index of a repeat is used inside another loop, where "i" means that loop's own.
func (w writer) isIndexHidden(l *loop) (isHidden bool) {
	eachItem(l.body, func(it item) {
		switch it.(type) {
		case *loop, *graph:
			isHidden = isHidden || usesIn(it)[l.index] > 0
		}
	})
	return isHidden
}

func (w writer) loopEnd(l *loop) (m mapping) {
	if l.count != nil {
		m.addScalar("count", w.term(l.count))
		return m
	}
	if l.until == untilEOF {
		m.add("until", untilEOF)
	} else {
		m.add("until", quoted(l.until))
	}
	if l.least != nil && !l.least.equals(1) {
		m.addScalar("min", w.term(l.least))
	}
	if l.most != nil {
		m.addScalar("max", w.term(l.most))
	}
	return m
}

func (w writer) sums(l *loop) mapping {
	if l.sums == nil {
		return nil
	}
	var sums mapping
	for _, s := range l.sums {
		sums.addScalar(scalar(w.term(s.of)), w.term(s.most))
	}
	return mapping{{key: "sum", mapping: sums}}
}

func (w writer) graph(g *graph) mapping {
	var m mapping
	m.addScalar("vertices", w.term(g.vertices))
	m.addScalar("edges", w.term(g.edges))
	if g.first == 0 {
		m.add("first", "0")
	}
	m = append(m, g.rules...)
	if len(g.with) > 0 {
		m.add("with", w.fields(g.with))
	}
	return mapping{{key: "graph", mapping: m}}
}
