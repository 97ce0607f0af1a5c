package generate

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// builder writes an input. Each method takes a model, a node of an edited input
// that it follows as closely as the rules allow; where the model is nil it invents.
// A method that cannot go on records why and returns false.
type builder struct {
	format.Env
	format  *format.Format
	options Options
	pins    []pinned
	random  random
	out     []byte
	started bool // the line has a field already
	failure failure

	scale       int64  // for this attempt; 0 is none
	extreme     bool   // values ignore the scale
	styleSeed   uint64 // decides the style of each list
	relaxed     bool
	limit       int   // on len(out)
	sizeCap     int64 // on how far a free size is above its minimum
	largestSize int64 // the furthest that one was in this attempt

	waste, allowedWaste int

	inList         bool
	pastFirst      bool  // this is not the first element of its list
	retries        int   // how often this element has been refused
	distinctNeeded int64 // how many different values a variable should have room for
	planned        []*bigint.Int
	budgets        []*budget
}

type failure struct {
	pos             diag.Pos
	reason, subject string // the subject stands for %s in the reason
	tooLarge        bool
}

func newBuilder(f *format.Format, seed uint64) *builder {
	return &builder{
		Env: format.NewEnv(f), format: f, random: newRandom(seed), limit: maxBytes, sizeCap: maxElements / 4,
		pins: make([]pinned, len(f.Vars)), planned: make([]*bigint.Int, len(f.Vars)),
	}
}

func (b *builder) fail(pos diag.Pos, reason, subject string) bool {
	if fault := b.TakeFault(); fault != "" {
		reason, subject = "an expression has no value: %s", fault
	}
	b.failure = failure{pos: pos, reason: reason, subject: subject}
	return false
}

func (b *builder) tooLarge(pos diag.Pos) bool {
	b.failure = failure{pos: pos, reason: "it would be larger than 256 MiB, or hold a list of over 33 million", tooLarge: true}
	return false
}

// discard takes back what was written after an offset.
func (b *builder) discard(offset int) {
	b.waste += len(b.out) - offset + failureWaste
	b.out, b.started = b.out[:offset], false
}

// size evaluates how many there are of something.
func (b *builder) size(pos diag.Pos, e *format.Expr) (int, bool) {
	n := b.Eval(e)
	if n.Sign() < 0 || b.Fault != "" {
		return 0, b.fail(pos, "the size %s is negative", e.Source)
	}
	return int(n.Int64()), n.Saturated() <= maxElements || b.tooLarge(pos)
}

// fits reports whether there is room for a table of things of some bytes each.
func (b *builder) fits(pos diag.Pos, rows, cols, bytes int) bool {
	cells := int64(rows) * int64(cols)
	return cells <= maxBytes && cells*int64(bytes)+int64(rows) <= int64(b.limit-len(b.out)) || b.tooLarge(pos)
}

// block writes items. When one fails it goes back: mostly to the nearest line, at times further.
func (b *builder) block(items []format.Item, model *format.Node) bool {
	const mostTries = 40
	starts, retries := make([]int, 0, 8), b.retries
	defer func() { b.retries = retries }()
	for i, tries := 0, 0; i < len(items); {
		starts = append(starts[:i], len(b.out))
		if b.item(items[i], model.Child(i)) {
			i++
			continue
		}
		if tries++; model != nil || tries > mostTries || b.failure.tooLarge || b.waste > b.allowedWaste+32*len(b.out) {
			return false
		}
		for i > 0 && format.IsAssert(items[i]) {
			i--
		}
		if tries%3 == 0 {
			i = b.random.below(i + 1)
		}
		if b.discard(starts[i]); b.inList {
			b.retries++
		} else {
			b.styleSeed = b.random.next()
		}
	}
	return true
}

func (b *builder) item(item format.Item, model *format.Node) bool {
	switch item := item.(type) {
	case *format.Line:
		return b.line(item, model)
	case *format.Grid:
		return b.grid(item, model)
	case *format.Repeat:
		return b.repeat(item, model)
	case *format.Choice:
		kind, ok := b.draw(item.Kind, model)
		return ok && b.block(item.Kinds[kind.Int64()], model.Child(0))
	case *format.Assert:
		return b.Holds(item.Condition) && b.Fault == "" || b.fail(item.Pos, "%s did not hold", item.Condition.Source)
	}
	return false
}

func (b *builder) space() {
	if b.started {
		b.out = append(b.out, ' ')
	}
	b.started = true
}

func (b *builder) endLine() { b.out, b.started = append(b.out, '\n'), false }

func (b *builder) line(line *format.Line, model *format.Node) bool {
	for i, field := range line.Fields {
		switch field := field.(type) {
		case *format.Literal:
			b.space()
			b.out = append(b.out, field.Text...)
		case *format.Array:
			if !b.array(field, model.Child(i)) {
				return false
			}
			if field.Rows != nil {
				return true
			}
		case format.Atom:
			x, ok := b.draw(field.Variable(), model.Child(i))
			if !ok || !b.atom(field, x, model.Child(i)) {
				return false
			}
		}
	}
	b.endLine()
	return true
}

// atom writes a value, or a string of that length.
func (b *builder) atom(a format.Atom, x bigint.Int, model *format.Node) bool {
	b.space()
	switch a := a.(type) {
	case *format.Number:
		b.out = x.AppendDecimal(b.out, a.Var.Places, a.MinPlaces)
	case *format.Word:
		b.out = append(b.out, a.Var.Options[x.Int64()]...)
	case *format.String:
		return b.stringField(a, x, model)
	}
	return true
}

// enterList makes draws follow the style of a list, until the function that it returns is called.
func (b *builder) enterList() (leave func()) {
	inList, later, retries, spread, budgets := b.inList, b.pastFirst, b.retries, b.distinctNeeded, len(b.budgets)
	b.inList, b.retries = true, 0
	return func() {
		b.inList, b.pastFirst, b.retries, b.distinctNeeded, b.budgets = inList, later, retries, spread, b.budgets[:budgets]
	}
}

// sortBy sorts things that are identical when they compare equal, so the result is the same in every release.
func sortBy[T any](list []T, order format.Order, compare func(a, b T) int) {
	if order != format.Unsorted {
		slices.SortFunc(list, func(a, b T) int { return int(order) * compare(a, b) })
	}
}
