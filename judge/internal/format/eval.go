package format

import (
	"strconv"

	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// Env holds the latest value of each variable, by slot.
type Env struct {
	Values []bigint.Int
	Texts  []string
	Lists  [][]bigint.Int
	tables tableValues
	Fault  string // why an evaluation failed; its result is then meaningless
	// Poller counts the steps of checking or generating, among them those of an expression that reads a whole list.
	Poller *interrupt.Poller

	undoable    bool
	changes     changeLog
	sets        []*Members    // by slot
	summaries   []listSummary // by slot
	occurrences map[occurrenceKey]occurrences
}

// NewEnv returns an Env in which every variable of f is zero.
func NewEnv(poller *interrupt.Poller, f *Format) Env {
	n := len(f.Vars)
	return Env{Poller: poller, Values: make([]bigint.Int, n), Texts: make([]string, n), Lists: make([][]bigint.Int, n)}
}

// TakeFault returns the fault of the evaluations since the last call, or "".
func (env *Env) TakeFault() string {
	fault := env.Fault
	env.Fault = ""
	return fault
}

// Eval returns the value of a number or a condition. If it has none, Eval sets env.Fault.
func (env *Env) Eval(e *Expr) bigint.Int {
	if e.Op == OpConst {
		return e.Value
	}
	return env.compute(e)
}

// compute is kept apart from Eval so that the common case, a constant, is inlined.
func (env *Env) compute(e *Expr) bigint.Int {
	switch e.Op {
	case OpVar:
		return env.Values[e.Var.Slot]
	case OpElement:
		list := env.Lists[e.Var.Slot]
		if i, ok := env.index(e.Args[0], len(list)); ok {
			return list[i]
		}
		return bigint.Int{}
	case OpCell:
		return env.cellNumber(e)
	case OpSize:
		return bigint.Of(len(env.Lists[e.Var.Slot]))
	case OpSum, OpLeast, OpGreatest:
		return env.overList(e)
	case OpIn, OpCopies, OpSetSize, OpSetLeast, OpSetGreatest:
		return env.overSet(e)
	case OpOccurs:
		return env.occurs(e)
	case OpAll, OpCountWhere:
		return env.overIndex(e)
	case OpIf:
		return env.Eval(env.branch(e))
	case OpFactorial:
		return env.factorial(env.Eval(e.Args[0]))
	case OpSameText:
		return fromBool(env.Text(e.Args[0]) == env.Text(e.Args[1]))
	case OpPrime:
		return fromBool(env.isPrime(env.Eval(e.Args[0])))
	case OpAnd:
		return fromBool(env.Holds(e.Args[0]) && env.Holds(e.Args[1]))
	case OpOr:
		return fromBool(env.Holds(e.Args[0]) || env.Holds(e.Args[1]))
	}
	x, fault := Apply(e.Op, env.Eval(e.Args[0]), env.Eval(e.Args[1]))
	if fault != "" {
		env.Fault = fault
	}
	return x
}

// Holds reports whether a condition is true.
func (env *Env) Holds(e *Expr) bool { return env.Eval(e).Int64() != 0 }

// branch returns the argument of if(condition, a, b) that gives its value.
func (env *Env) branch(e *Expr) *Expr {
	if env.Holds(e.Args[0]) {
		return e.Args[1]
	}
	return e.Args[2]
}

// ValueCount returns how many values the bounds of a variable allow at present.
func (env *Env) ValueCount(v *Var) bigint.Int {
	return env.Eval(v.Max).Sub(env.Eval(v.Min)).Plus(1)
}

// index evaluates a place in a list, counted from 1, and returns it counted from 0.
func (env *Env) index(e *Expr, size int) (i int, ok bool) {
	x := env.Eval(e)
	if x.Sign() <= 0 || bigint.Of(size).Less(x) {
		env.Fault = "the index " + ShortNumber(x.String()) + " is outside 1.." + strconv.Itoa(size)
		return 0, false
	}
	return int(x.Int64() - 1), true
}

// Text returns the value of an expression whose type is text.
func (env *Env) Text(e *Expr) string {
	switch {
	case e.Op == OpText:
		return e.Text
	case e.Op == OpIf:
		return env.Text(env.branch(e))
	case e.Op == OpCell:
		return env.cellText(e)
	case e.Op == OpChar:
		all := env.Text(e.Args[0])
		if i, ok := env.index(e.Args[1], len(all)); ok {
			return all[i : i+1]
		}
		return ""
	case e.Var.Role == RoleOption:
		return e.Var.Options[env.Values[e.Var.Slot].Int64()]
	}
	return env.Texts[e.Var.Slot]
}

// RowKey identifies the current values of some variables.
func (env *Env) RowKey(vars []*Var) string {
	var key []byte
	for _, v := range vars {
		key = env.Values[v.Slot].AppendDecimal(key, 0, 0)
		key = append(key, ' ')
		key = append(key, env.Texts[v.Slot]...)
	}
	return string(key)
}

// StartColumns empties the lists that KeepColumns fills.
func (env *Env) StartColumns(r *Repeat) {
	for _, v := range r.Columns {
		env.StartList(v)
	}
}

// KeepColumns collects the values of the current repetition that later expressions need.
func (env *Env) KeepColumns(r *Repeat) {
	for _, v := range r.Columns {
		if v.KeepList {
			env.AppendToList(v, env.Values[v.Slot])
		}
	}
}
