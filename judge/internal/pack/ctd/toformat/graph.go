package toformat

// asGraph returns a graph in place of a repeat whose lines are edges: they start with two numbers from 0 to n-1 or from
// 1 to n, and a rule forbids loops or repeated edges. It returns any other item as it is.
func asGraph(it item, uses map[*variable]int) item {
	l, isLoop := it.(*loop)
	if !isLoop || l.count == nil || l.sorted != nil || l.sums != nil || uses[l.index] > 0 {
		return it
	}
	row, isLine := l.body[0].(*line)
	if !isLine || len(row.fields) < 2 || len(row.fields[0]) != 1 || len(row.fields[1]) != 1 {
		return it
	}
	from, to := row.fields[0][0].value, row.fields[1][0].value
	if !areVertices(from, to) {
		return it
	}
	first, _ := from.low.asInteger()
	g := &graph{vertices: plus(from.high, 1-first), edges: l.count, first: first, with: row.fields[2:]}
	g.rules = edgeRules(l, from, to)

	inRules := usesIn(l.body[1:]...)
	for _, v := range valuesIn(row.fields) {
		if uses[v] > inRules[v] {
			return it
		}
	}
	if g.rules == nil || g.vertices.asVariable() == nil || !l.isFixed(g.vertices) || len(loopsIn(l.body)) > 0 {
		return it
	}
	return g
}

func areVertices(from, to *variable) bool {
	return from.isInteger() && to.isInteger() && same(from.low, to.low) && same(from.high, to.high) &&
		(from.low.equals(0) || from.low.equals(1))
}

// edgeRules returns the keys of a graph that say all rules of a repeat, or nil if there are none or it has others.
func edgeRules(l *loop, from, to *variable) []entry {
	areEnds := func(t *term, op string) bool { return t.is(op) && hasOperands(t, from, to) }
	var noLoops, noParallel bool
	for _, it := range l.body[1:] {
		rule := it.terms()
		_, isAssertion := it.(*assertion)
		_, isUpdate := it.(*update)
		switch {
		case isAssertion && areEnds(rule[0], "!="):
			noLoops = true
		case isAssertion && rule[0].is("not in") && areEnds(rule[0].args[0], "edge"), isUpdate && areEnds(rule[0], "edge"):
			noParallel = true
		default:
			return nil
		}
	}

	var rules []entry
	if l.distinct != nil {
		if len(l.distinct) != 2 || !areEnds(apply(opTuple, reference(l.distinct[0]), reference(l.distinct[1])), opTuple) {
			return nil
		}
		if !noParallel {
			rules = append(rules, entry{key: "directed", value: "true"})
		}
		noParallel = true
	}
	switch {
	case noLoops && noParallel:
		return append(rules, entry{key: "simple", value: "true"})
	case noLoops:
		return append(rules, entry{key: "loops", value: "false"})
	case noParallel:
		return append(rules, entry{key: "parallel", value: "false"})
	}
	return nil
}
