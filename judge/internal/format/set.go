package format

import "github.com/gavel-judge/gavel/judge/internal/format/bigint"

// Set is a set or a multiset of the running state. An element has one or more parts, each a number or a text.
type Set struct {
	Var   *Var
	Multi bool // it may hold several copies of an element
}

// keySeparator stands between the parts of an element in its key. No number or text holds it.
const keySeparator = "\n"

// Parts returns the expressions for the parts of an element.
func (e *Expr) Parts() []*Expr {
	if e.Type == TypeTuple {
		return e.Args
	}
	return []*Expr{e}
}

// key returns the text that identifies an element. It is valid until the next call.
func (env *Env) key(element *Expr) []byte {
	// An argument may look up another element, which would reuse the buffer.
	key := env.keyBuffer[:0]
	env.keyBuffer = nil
	switch element.Op {
	case OpEdge:
		a, b := env.Eval(element.Args[0]), env.Eval(element.Args[1])
		key = bigint.Min(a, b).AppendDecimal(key, 0, 0)
		key = append(key, keySeparator...)
		key = bigint.Max(a, b).AppendDecimal(key, 0, 0)
	case OpTuple:
		for i, part := range element.Args {
			if i > 0 {
				key = append(key, keySeparator...)
			}
			key = env.appendPart(key, part)
		}
	default:
		key = env.appendPart(key, element)
	}
	env.keyBuffer = key
	return key
}

func (env *Env) appendPart(key []byte, part *Expr) []byte {
	if part.Type == TypeText {
		return append(key, env.text(part)...)
	}
	return env.Eval(part).AppendDecimal(key, 0, 0)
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
		return fromBool(members.copiesOf(env.key(e.Args[0])) > 0)
	case e.Op == OpCopies:
		return bigint.Of(members.copiesOf(env.key(e.Args[0])))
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
