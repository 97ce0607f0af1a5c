package format

import (
	"slices"
	"strconv"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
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
}

// Tally bounds how many lines of one kind the Repeat before it holds.
type Tally struct {
	Var     *Var // the bounds
	Counter *Var // the state that counts the lines
	Kind    string
}

// MaxRangeAdded is how many numbers one range can add to a set. Without a limit, a short input could claim any amount of memory.
const MaxRangeAdded = 1 << 21

// change is what Undo needs to take back one step of an Update.
type change struct {
	slot    int
	value   bigint.Int
	text    string   // the old text of a variable, or the key of an element
	members *Members // the set that was changed or replaced; nil for a number or a text
	added   int64    // how many copies of the element were added; 0 if the set was replaced
}

// Update carries out an update. If one of its expressions has no value, it sets env.Fault.
func (env *Env) Update(u *Update) {
	if u.If != nil && !env.Holds(u.If) {
		return
	}
	slot := u.Target.Slot
	switch u.Action {
	case Assign:
		env.record(change{slot: slot, value: env.Values[slot], text: env.Texts[slot]})
		if u.Value.Type == TypeText {
			env.Texts[slot] = env.text(u.Value)
		} else {
			env.Values[slot] = env.Eval(u.Value)
		}
	case Clear:
		env.record(change{slot: slot, members: env.Members(u.Set)})
		env.sets[slot] = &Members{}
	case Add:
		env.add(u)
	case Remove, RemoveAll:
		key := string(env.key(u.Value))
		copies := env.Members(u.Set).copiesOf([]byte(key))
		if u.Action == Remove {
			copies = min(copies, 1)
		}
		env.changeCopies(u.Set, key, -copies)
	}
}

func (env *Env) add(u *Update) {
	switch {
	case u.Last != nil:
		first, last := env.Eval(u.Value), env.Eval(u.Last)
		if last.Sub(first).Saturated() >= MaxRangeAdded {
			env.Fault = "a range adds at most " + strconv.Itoa(MaxRangeAdded) + " numbers to a set"
			return
		}
		for x := first; !last.Less(x); x = x.Plus(1) {
			env.addKey(u.Set, x.String())
		}
	case u.Value.Type == TypeList:
		for _, x := range env.Lists[u.Value.Var.Slot] {
			env.addKey(u.Set, x.String())
		}
	default:
		env.addKey(u.Set, string(env.key(u.Value)))
	}
}

func (env *Env) addKey(s *Set, key string) {
	env.Poller.Step()
	if s.Multi || env.Members(s).copiesOf([]byte(key)) == 0 {
		env.changeCopies(s, key, 1)
	}
}

func (env *Env) changeCopies(s *Set, key string, added int64) {
	if added == 0 || env.Fault != "" {
		return
	}
	members := env.Members(s)
	members.change(key, added)
	env.record(change{members: members, text: key, added: added})
}

func (env *Env) record(c change) {
	if env.Undoable {
		env.changes = append(env.changes, c)
	}
}

// Changes returns how many changes the updates have made so far. It is 0 unless env.Undoable is set.
func (env *Env) Changes() int { return len(env.changes) }

// Undo takes back all but the first n changes.
func (env *Env) Undo(n int) {
	for _, c := range slices.Backward(env.changes[n:]) {
		env.Poller.Step()
		switch {
		case c.added != 0:
			c.members.change(c.text, -c.added)
		case c.members != nil:
			env.sets[c.slot] = c.members
		default:
			env.Values[c.slot] = c.value
			env.Texts[c.slot] = c.text
		}
	}
	env.changes = env.changes[:n]
}

// UsesState reports whether an expression reads the running state.
func (e *Expr) UsesState() bool {
	return e.Var != nil && e.Var.Role == RoleState || slices.ContainsFunc(e.Args, (*Expr).UsesState)
}

// HasState reports whether the format has running state.
func (f *Format) HasState() bool {
	return slices.ContainsFunc(f.Vars, func(v *Var) bool { return v.Role == RoleState })
}
