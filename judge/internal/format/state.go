package format

import (
	"slices"
	"strconv"

	"github.com/gavel-judge/gavel/judge/internal/diag"
)

// Action is what an Update does.
type Action uint8

// These are the actions.
const (
	Assign    Action = iota // gives Target the number or text Value
	Clear                   // empties Set
	Add                     // adds Value to Set: one element, each number of a list, or the numbers from Value to Last
	Remove                  // takes one copy of Value out of Set, if it is there
	RemoveAll               // takes every copy of Value out of Set
)

// Update changes the running state.
type Update struct {
	Pos    diag.Pos
	Source string
	Action Action
	Target *Var // for an action on a set, Set.Var
	Set    *Set
	Value  *Expr
	Last   *Expr // nil unless a range is added
	If     *Expr // nil if the update always happens

	Declares bool // it gives the state its first value, so nothing before it matters
	Restated bool // it says "distinct" or "sorted" again for the generator, so checking skips it
}

// Tally bounds how many lines of one kind the Repeat before it holds.
type Tally struct {
	Var     *Var // the bounds
	Counter *Var // the state that counts the lines
	Kind    string
}

// MaxRangeAdded is how many numbers a range and the set that it is added to can hold together.
// Without a limit, a short input could claim any amount of memory.
const MaxRangeAdded = 1 << 21

// Update carries out an update. If one of its expressions has no value, it sets env.Fault.
func (env *Env) Update(u *Update) {
	if u.If != nil && !env.Holds(u.If) {
		return
	}
	slot := u.Target.Slot
	switch u.Action {
	case Assign:
		env.recordValue(slot)
		if u.Value.Type == TypeText {
			env.Texts[slot] = env.Text(u.Value)
		} else {
			env.Values[slot] = env.Eval(u.Value)
		}
	case Clear:
		env.clear(u.Set)
	case Add:
		env.add(u)
	case Remove, RemoveAll:
		el := env.element(u.Value)
		copies := env.Members(u.Set).copiesOf(el)
		if u.Action == Remove {
			copies = min(copies, 1)
		}
		env.changeCopies(u.Set, el, -copies)
	}
}

func (env *Env) add(u *Update) {
	switch {
	case u.Last != nil:
		first, last := env.Eval(u.Value), env.Eval(u.Last)
		if last.Sub(first).Plus(int64(env.Members(u.Set).Len())).Saturated() >= MaxRangeAdded {
			env.Fault = "a range and the set that it is added to hold at most " + strconv.Itoa(MaxRangeAdded) + " numbers"
			return
		}
		env.Members(u.Set).reserve(int(max(last.Sub(first).Saturated()+1, 0)))
		for x := first; !last.Less(x); x = x.Plus(1) {
			env.addElement(u.Set, elementOf(x))
		}
	case u.Value.Type == TypeList:
		env.Members(u.Set).reserve(len(env.Lists[u.Value.Var.Slot]))
		for _, x := range env.Lists[u.Value.Var.Slot] {
			env.addElement(u.Set, elementOf(x))
		}
	default:
		env.addElement(u.Set, env.element(u.Value))
	}
}

func (env *Env) addElement(s *Set, el element) {
	env.Poller.Step()
	if s.Multi || env.Members(s).copiesOf(el) == 0 {
		env.changeCopies(s, el, 1)
	}
}

// UsesState reports whether an expression reads the running state.
func (e *Expr) UsesState() bool {
	return e.Var != nil && e.Var.Role == RoleState || slices.ContainsFunc(e.Args, (*Expr).UsesState)
}

// HasState reports whether the format has running state.
func (f *Format) HasState() bool {
	return slices.ContainsFunc(f.Vars, func(v *Var) bool { return v.Role == RoleState })
}
