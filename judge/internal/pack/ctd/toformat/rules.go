package toformat

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/pack/ctd/syntax"
)

// guard says when some rules apply: if a condition holds, or else for each value of an index.
type guard struct {
	condition *term
	index     *variable
}

func (t *translator) guarded(g guard, commands []syntax.Command) {
	t.guards = append(t.guards, g)
	t.run(commands)
	t.guards = t.guards[:len(t.guards)-1]
}

// conditionalRules translates an IF that reads nothing.
func (t *translator) conditionalRules(c *syntax.If, condition *term) {
	before := t.scope.clone()
	t.guarded(guard{condition: condition}, c.Then)
	then := t.scope
	t.scope = before
	t.guarded(guard{condition: not(condition)}, c.Else)
	t.scope = mergeScopes(condition, then, t.scope)
}

// repeatedRules translates a loop that reads nothing. What it computes is unknown, but its assertions hold for all rounds.
func (t *translator) repeatedRules(c *syntax.Loop) {
	forgetTargets := func() {
		for _, target := range targetsIn(c) {
			t.scope.forget(target)
		}
	}
	var count *term
	if c.Count != nil && c.Separator == nil {
		t.assign(c.Counter, integer(0))
		count = t.value(c.Count)
	}
	forgetTargets()
	var g guard
	if count.isNumber() {
		g.index = t.declare(&variable{role: loopIndex, name: "j"})
		g.index.setBounds(integer(1), count)
		t.assign(c.Counter, plus(reference(g.index), -1))
	}
	t.guarded(g, inside(c))
	forgetTargets()
	t.assign(c.Counter, count)
}

// assert translates each part of a conjunction by itself, so that one that cannot be said does not take the others with it.
func (t *translator) assert(c *syntax.Assert, test *syntax.Expr) {
	if test.Op == syntax.And {
		t.assert(c, test.Args[0])
		t.assert(c, test.Args[1])
		return
	}
	t.rules = appendOnce(t.rules, test)
	isSaid := false
	switch {
	case !t.isWanted(test):
	case test.Op == syntax.Unique:
		isSaid = t.unique(c, test.Args)
	default:
		isSaid = t.require(t.condition(test)) || t.squareRule(test)
	}
	if !isSaid {
		t.leaveOut(c, test.Quote())
	}
}

// require makes the format demand a condition under the present guards, and reports whether it can.
func (t *translator) require(condition *term) bool {
	for _, g := range slices.Backward(t.guards) {
		if g.index == nil {
			condition = or(not(g.condition), condition)
		} else if !condition.is(opTrue) {
			condition = apply(opAll, reference(g.index), g.index.high, condition)
		}
	}
	if condition == nil {
		return false
	}
	t.addAssertion(condition)
	return true
}

func (t *translator) addAssertion(condition *term) {
	switch {
	case condition.is(opTrue):
	case condition.is("and"):
		t.addAssertion(condition.args[0])
		t.addAssertion(condition.args[1])
	case !isComparison(condition):
		t.block.add(&assertion{condition: condition})
	default:
		left, right := condition.args[0], condition.args[1]
		becameBound := t.narrow(condition.op, left, right) || t.narrow(mirrored(condition.op), right, left)
		if !becameBound {
			t.block.add(&assertion{condition: condition})
		}
	}
}

// narrow puts a comparison into the bounds of a number or of a length, if it can take their place. It reports whether it did.
func (t *translator) narrow(op string, subject, limit *term) bool {
	v, wanted := subject.asVariable(), numberValue
	if subject.is("len") {
		v, wanted = subject.args[0].asVariable(), stringValue
	}
	if v == nil || v.role != wanted || v.block != t.block || limit.latest() >= v.serial || limit.places() > v.decimals.most {
		return false
	}
	if v.isFloat && op != "<=" && op != ">=" {
		return false
	}
	low, high := v.low, v.high
	switch {
	case op == "==":
		low, high = limit, limit
	case op == "<=":
		high = limit
	case op == ">=":
		low = limit
	case op == "<", op == "!=" && same(limit, high):
		high = plus(limit, -1)
	case op == ">", op == "!=" && same(limit, low):
		low = plus(limit, 1)
	default:
		return false
	}
	keepsLow := compare(">=", low, v.low).is(opTrue)
	keepsHigh := high != nil && (v.high == nil || compare("<=", high, v.high).is(opTrue))
	if !keepsLow || !keepsHigh {
		return false
	}
	v.setBounds(low, high)
	v.isNarrowed = true
	return true
}
