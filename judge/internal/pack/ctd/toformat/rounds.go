package toformat

import (
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/pack/ctd/syntax"
)

// rounds follows the variables that the body of one loop assigns. Each scalar gets a counter, and so does the latest
// cell of each array that the loop fills. Those that nothing reads are removed later.
type rounds struct {
	*translator
	source   *repetition
	loop     *loop
	after    scope // what is known once the loop has ended
	counters []carried
}

// carried is a counter, and how to find the value that a round hands on in it.
type carried struct {
	counter *variable
	final   func() *term
}

// startLoop declares the index and the counters of a loop, and sets the scope to that at the start of any round.
func (t *translator) startLoop(c *repetition, count *term) *rounds {
	index := t.declare(&variable{role: loopIndex, block: t.block})
	index.setBounds(integer(1), count)
	l := &loop{count: count, until: c.until, index: index, stateBefore: &state{}, stateAfter: &state{}}
	t.block.items = append(t.block.items, l.stateBefore)

	r := &rounds{translator: t, source: c, loop: l, after: t.scope.clone()}
	if c.counter != nil {
		r.startIndex(c.counter)
	}
	for _, targets := range lists.GroupBy(targetsIn(c.body...), func(e *syntax.Expr) string { return e.Name }) {
		name := targets[0].Name
		cells := lists.Filter(targets, func(e *syntax.Expr) bool { return len(e.Args) > 0 })
		if len(cells) > 0 {
			r.startArray(cells)
		}
		if len(cells) < len(targets) && (c.counter == nil || name != c.counter.Name) {
			r.startScalar(name)
		}
	}
	return r
}

func (r *rounds) startIndex(target *syntax.Expr) {
	r.loop.index.name = target.Name
	if len(target.Args) > 0 {
		r.scope.forget(target)
		r.after.forget(target)
		return
	}
	r.scope.scalars[target.Name] = r.position()
	r.after.scalars[target.Name] = r.loop.count
	if r.loop.count == nil {
		var total *term
		total = r.carry(target.Name, integer(0), func() *term { return plus(total, 1) })
		r.after.scalars[target.Name] = total
	}
}

// position returns the number of the round as the script counts it, from 0.
func (r *rounds) position() *term {
	if r.unknown[r.originOf("")] {
		return nil
	}
	return plus(reference(r.loop.index), -1)
}

func (r *rounds) startScalar(name string) {
	first, isSet := r.scope.scalars[name]
	if !isSet {
		first = integer(0) // A script that works never reads this value.
	}
	latest := r.carry(name, first, func() *term { return r.scope.scalars[name] })
	r.scope.scalars[name], r.after.scalars[name] = latest, latest
}

// startArray takes the assignments to one array. If all are at the index of the loop, the loop fills that array.
func (r *rounds) startArray(targets []*syntax.Expr) {
	name := targets[0].Name
	before, isSet := r.scope.arrays[name]
	r.after.forget(targets[0])
	r.scope.forget(targets[0])
	if unsets(r.source.body, name) {
		r.scope.unset(name)
		return
	}
	at := r.fillingIndex(targets)
	base, offset := splitOffset(at)
	if base.asVariable() != r.loop.index {
		return
	}

	first := integer(0)
	if isSet {
		first = before.at(integer(offset))
	}
	previous := r.carry(name+"[]", first, func() *term { return r.scope.arrays[name].at(at) })
	cells := []cell{{indices: []*term{plus(at, -1)}, value: previous}}
	r.scope.arrays[name] = array{cells: cells, filler: r.loop, offset: offset, hasOthers: isSet}
}

// fillingIndex returns the index of some assignments, if they all have the same one and it depends on the round alone.
func (r *rounds) fillingIndex(targets []*syntax.Expr) *term {
	assigned := countAssignments(r.source.body)
	isAssigned := func(e *syntax.Expr) bool { return assigned[e.Name] > 0 }
	first := targets[0]
	areAlike := lists.All(targets, func(e *syntax.Expr) bool { return spelling(e) == spelling(first) })
	if !areAlike || len(first.Args) != 1 || anyExpr(first.Args[0], isAssigned) {
		return nil
	}
	return r.value(first.Args[0])
}

func (r *rounds) originOf(counter string) origin {
	return origin{command: r.source.body[0], counter: counter}
}

// carry declares a counter. It returns nil if the format cannot have it.
func (r *rounds) carry(name string, first *term, final func() *term) *term {
	// The state of an array is declared before its line, so it cannot start with a value of that line.
	isTooLate := len(r.block.parts) > 0 && first.latest() > r.block.lineStart
	if !first.isNumber() || isTooLate || r.unknown[r.originOf(name)] {
		return nil
	}
	v := r.declare(&variable{role: counter, name: name, origin: r.originOf(name), first: first, isFloat: first.isFloat})
	v.holdsValue = strings.HasSuffix(name, "[]") || anyCommand(r.source.body, func(c syntax.Command) bool {
		n, isNumber := c.(*syntax.Number)
		return isNumber && n.Target != nil && n.Target.Name == name
	})
	v.decimals.most = max(first.places(), r.places[v.origin])
	v.isFloat = v.isFloat || v.decimals.most > 0
	r.loop.stateBefore.variables = append(r.loop.stateBefore.variables, v)
	r.counters = append(r.counters, carried{counter: v, final: final})
	return reference(v)
}

// endRound adds the updates of the counters.
func (r *rounds) endRound() {
	var updates []*update
	for _, c := range r.counters {
		final := c.final()
		switch {
		case !final.isNumber() || final.places() > maxDecimals:
			r.unknown[c.counter.origin] = true
		case final.places() > c.counter.decimals.most:
			r.places[c.counter.origin] = final.places()
		case final.asVariable() != c.counter:
			updates = append(updates, &update{target: c.counter, value: final})
		}
	}
	// All values are in terms of the counters at the start of the round, so a counter changes after all that read it.
	for len(updates) > 0 {
		next := slices.IndexFunc(updates, func(u *update) bool {
			return !slices.ContainsFunc(updates, func(other *update) bool { return other != u && other.value.mentions(u.target) })
		})
		if next < 0 {
			r.unknown[updates[0].target.origin] = true
			return
		}
		r.block.add(updates[next])
		updates = slices.Delete(updates, next, next+1)
	}
}

// end sets the scope to that after the loop.
func (r *rounds) end() {
	for name, a := range r.scope.arrays {
		if a.filler == r.loop {
			a.column, a.cells = a.current(), nil
			r.after.arrays[name] = a
		}
	}
	for name := range r.after.arrays {
		if _, isSet := r.scope.arrays[name]; !isSet {
			r.after.unset(name)
		}
	}
	r.scope = r.after
}

// giveUpState makes the index and the counters unknown, for a loop whose rounds are not those of the format.
func (r *rounds) giveUpState() {
	r.unknown[r.originOf("")] = true
	for _, c := range r.counters {
		r.unknown[c.counter.origin] = true
	}
}
