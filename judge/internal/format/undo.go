package format

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// change is what Undo needs to take back one step of an Update.
type change struct {
	slot    int
	value   bigint.Int // that a variable had
	text    string     // likewise
	element element    // whose copies changed
	members *Members   // the set that was changed or replaced; nil for a number or a text
	added   int64      // how many copies of the element were added; 0 if the set was replaced
}

// StartUndoing makes updates keep what Undo needs.
func (env *Env) StartUndoing() { env.undoable = true }

// Changes returns how many changes the updates have made since StartUndoing.
func (env *Env) Changes() int { return len(env.changes) }

// Undo takes back all but the first n changes.
func (env *Env) Undo(n int) {
	for _, c := range slices.Backward(env.changes[n:]) {
		env.Poller.Step()
		switch {
		case c.added != 0:
			c.members.change(c.element, -c.added)
		case c.members != nil:
			env.sets[c.slot] = c.members
		default:
			env.Values[c.slot] = c.value
			env.Texts[c.slot] = c.text
		}
	}
	env.changes = env.changes[:n]
}

func (env *Env) record(c change) {
	if env.undoable {
		env.changes = append(env.changes, c)
	}
}

// recordValue is called before a number or a text is assigned.
func (env *Env) recordValue(slot int) {
	env.record(change{slot: slot, value: env.Values[slot], text: env.Texts[slot]})
}

func (env *Env) clear(s *Set) {
	env.record(change{slot: s.Var.Slot, members: env.Members(s)})
	env.sets[s.Var.Slot] = &Members{}
}

func (env *Env) changeCopies(s *Set, el element, added int64) {
	if added == 0 || env.Fault != "" {
		return
	}
	members := env.Members(s)
	members.change(el, added)
	env.record(change{members: members, element: el, added: added})
}

// reserve makes room for adding n numbers to a set.
func (env *Env) reserve(s *Set, n int) {
	env.Members(s).reserve(n)
	if env.undoable {
		env.changes = slices.Grow(env.changes, n)
	}
}

// ForgetChanges frees what Undo would need. No count that Changes has returned may be used afterwards.
func (env *Env) ForgetChanges() { env.changes = nil }
