package format

import (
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

// changeLog is a stack of changes. It grows by blocks, because copying a long slice each time that it fills would double the cost of an update.
type changeLog struct {
	blocks []*[changesPerBlock]change
	size   int
}

const changesPerBlock = 64

func (l *changeLog) push(c change) {
	if l.size == len(l.blocks)*changesPerBlock {
		l.blocks = append(l.blocks, new([changesPerBlock]change))
	}
	l.blocks[l.size/changesPerBlock][l.size%changesPerBlock] = c
	l.size++
}

// pop removes the latest change. It clears its place, so that a replaced set can be freed.
func (l *changeLog) pop() change {
	l.size--
	place := &l.blocks[l.size/changesPerBlock][l.size%changesPerBlock]
	c := *place
	*place = change{}
	return c
}

// StartUndoing makes updates keep what Undo needs.
func (env *Env) StartUndoing() { env.undoable = true }

// Changes returns how many changes the updates have made since StartUndoing.
func (env *Env) Changes() int { return env.changes.size }

// Undo takes back all but the first n changes.
func (env *Env) Undo(n int) {
	for env.changes.size > n {
		env.Poller.Step()
		c := env.changes.pop()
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
}

func (env *Env) record(c change) {
	if env.undoable {
		env.changes.push(c)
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

// ForgetChanges frees what Undo would need. No count that Changes has returned may be used afterwards.
func (env *Env) ForgetChanges() {
	for env.changes.size > 0 {
		env.changes.pop()
	}
}
