package format

import "github.com/gavel-judge/gavel/judge/internal/format/bigint"

// Set is a set or a multiset of the running state. An element has one or more parts, each a number or a text.
type Set struct {
	Var   *Var
	Multi bool // it may hold several copies of an element
}

// Parts returns the expressions for the parts of an element.
func (e *Expr) Parts() []*Expr {
	if e.Type == TypeTuple {
		return e.Args
	}
	return []*Expr{e}
}

// Members returns what a set holds at present.
func (env *Env) Members(s *Set) *Members {
	if env.sets == nil {
		env.sets = make([]*Members, len(env.Values))
	}
	if env.sets[s.Var.Slot] == nil {
		env.sets[s.Var.Slot] = &Members{}
	}
	return env.sets[s.Var.Slot]
}

// overSet evaluates an operation on a set.
func (env *Env) overSet(e *Expr) bigint.Int {
	members := env.Members(e.Set)
	switch {
	case e.Op == OpIn:
		return fromBool(members.copiesOf(env.element(e.Args[0])) > 0)
	case e.Op == OpCopies:
		return bigint.Of(members.copiesOf(env.element(e.Args[0])))
	case e.Op == OpSetSize:
		return bigint.Of(members.size)
	case members.size == 0:
		env.Fault = e.Var.Name + " is empty"
		return bigint.Int{}
	case e.Op == OpSetLeast:
		return members.first(&members.ascending, Ascending)
	}
	return members.first(&members.descending, Descending)
}
