package format

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// listSummary is the sum and the extremes of a list. It is worked out once, since a bound
// such as sum(a) may be evaluated for each of many later lines.
type listSummary struct {
	known                bool
	sum, least, greatest bigint.Int
}

// occurrences is how often a part occurs in a long text. It is kept for the same reason.
type occurrences struct {
	text  string
	count int
}

// occurrenceKey is a call of count, with the part that it looked for.
type occurrenceKey struct {
	call *Expr
	part string
}

const maxOccurrencesKept = 256

// StartList empties the list of a variable's values.
func (env *Env) StartList(v *Var) { env.SetList(v, env.Lists[v.Slot][:0]) }

// AppendToList adds a value to the list of a variable's values.
func (env *Env) AppendToList(v *Var, x bigint.Int) { env.SetList(v, append(env.Lists[v.Slot], x)) }

// SetList replaces the list of a variable's values.
func (env *Env) SetList(v *Var, values []bigint.Int) {
	env.Lists[v.Slot] = values
	if env.summaries != nil {
		env.summaries[v.Slot].known = false
	}
}

// overList evaluates the sum, the least or the greatest of a list.
func (env *Env) overList(e *Expr) bigint.Int {
	list := env.Lists[e.Var.Slot]
	if len(list) == 0 {
		if e.Op != OpSum {
			env.Fault = e.Var.Name + " is empty"
		}
		return bigint.Int{}
	}
	if env.summaries == nil {
		env.summaries = make([]listSummary, len(env.Lists))
	}
	summary := &env.summaries[e.Var.Slot]
	if !summary.known {
		env.Poller.Steps(len(list))
		summary.known = true
		summary.sum = bigint.Sum(list)
		summary.least = slices.MinFunc(list, bigint.Int.Cmp)
		summary.greatest = slices.MaxFunc(list, bigint.Int.Cmp)
	}
	switch e.Op {
	case OpLeast:
		return summary.least
	case OpGreatest:
		return summary.greatest
	}
	return summary.sum
}

// occurs evaluates how often one text occurs in another.
func (env *Env) occurs(e *Expr) bigint.Int {
	const short = 64
	text, part := env.Text(e.Args[0]), env.Text(e.Args[1])
	if len(text) <= short {
		return bigint.Of(strings.Count(text, part))
	}
	// Go compares two strings that share their bytes without reading them, so this test is cheap.
	known := env.occurrences[occurrenceKey{e, part}]
	if known.text != text {
		env.Poller.Steps(len(text))
		known = occurrences{text: text, count: strings.Count(text, part)}
		if env.occurrences == nil || len(env.occurrences) > maxOccurrencesKept {
			env.occurrences = map[occurrenceKey]occurrences{}
		}
		env.occurrences[occurrenceKey{e, part}] = known
	}
	return bigint.Of(known.count)
}

// MaxIndexRange is how many values the index of all or count can have.
const MaxIndexRange = 1 << 25

// overIndex evaluates all or count. If all does not hold, its index is left at the first value that breaks it.
func (env *Env) overIndex(e *Expr) bigint.Int {
	first, last := env.Eval(e.Args[0]), env.Eval(e.Args[1])
	if last.Sub(first).Saturated() >= MaxIndexRange {
		env.Fault = "the index " + e.Var.Name + " has more than " + strconv.Itoa(MaxIndexRange) + " values"
	}
	count := 0
	for x := first; !last.Less(x) && env.Fault == ""; x = x.Plus(1) {
		env.Poller.Step()
		env.Values[e.Var.Slot] = x
		if env.Holds(e.Args[2]) {
			count++
		} else if e.Op == OpAll {
			return fromBool(false)
		}
	}
	if e.Op == OpAll {
		return fromBool(true)
	}
	return bigint.Of(count)
}
