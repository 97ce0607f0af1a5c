package generate

import (
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// builder writes an input. Each method takes a model, a node of an edited input, and follows it as
// closely as the rules allow; where the model is nil, it draws new values.
// A method that cannot go on records why with fail or tooLarge, and returns false.
type builder struct {
	drawer
	format  *format.Format
	out     []byte
	started bool   // the line has a field already
	limit   int    // on len(out)
	cells   []byte // reused by each grid, since a file may hold thousands

	waste        int // the bytes discarded so far at this test
	allowedWaste int // the waste at which this attempt gives up
}

func newBuilder(poller *interrupt.Poller, f *format.Format, seed uint64) *builder {
	return &builder{drawer: newDrawer(poller, f, seed), format: f, limit: maxBytes}
}

// checkpoint is the start of a line, to which the builder can go back.
type checkpoint struct {
	offset  int
	changes int // of the running state
	solves  int
}

func (b *builder) checkpoint() checkpoint {
	return checkpoint{offset: len(b.out), changes: b.Changes(), solves: b.solves}
}

// discard takes back what was done after a checkpoint.
func (b *builder) discard(at checkpoint) {
	b.waste += len(b.out) - at.offset + failureWaste + searchStepWaste*b.searchSteps + solveWaste*(b.solves-at.solves)
	b.solves = at.solves
	b.searchSteps = 0
	b.Undo(at.changes)
	b.out = b.out[:at.offset]
	b.started = false
}

// wastedTooMuch reports whether a new attempt is a better use of time than more retries within this one.
func (b *builder) wastedTooMuch() bool { return b.waste > b.allowedWaste+32*len(b.out) }

// size evaluates how many there are of something.
func (b *builder) size(pos diag.Pos, e *format.Expr) (int, bool) {
	n := b.Eval(e)
	if n.Sign() < 0 || b.Fault != "" {
		return 0, b.fail(pos, "the size %s is negative", e.Source)
	}
	if n.Saturated() > maxElements {
		return 0, b.tooLarge(pos)
	}
	return int(n.Int64()), true
}

// fits reports whether there is room for a table whose cells take some bytes each.
func (b *builder) fits(rows, cols, cellBytes int) bool {
	cells := int64(rows) * int64(cols)
	return cells <= maxBytes && cells*int64(cellBytes)+int64(rows) <= int64(b.limit-len(b.out))
}

const (
	maxChanges      = 1 << 22 // of the running state in one test, since each is kept so that it can be undone
	maxBlockTries   = 40
	searchStepWaste = 100 // bytes that a step of a search counts as, if the line then fails
	solveWaste      = 20  // bytes that a question to the solver counts as, if its line is discarded
)

// block writes items. When one fails it goes back and tries again: mostly to the nearest line, at times further.
func (b *builder) block(items []format.Item, model *format.Node) bool {
	if model == nil {
		return b.blockWithin(maxBlockTries, items, nil)
	}
	start := b.checkpoint()
	if b.blockWithin(0, items, model) {
		return true
	}
	if !b.inList || len(b.runs) == 0 || b.failure.tooLarge {
		return false
	}
	return b.repairBlock(start, items, model)
}

// repairBlock writes lines that an edit has broken, for example by changing the element that they remove.
// It first lets them refer to another element, and then replaces them with small new lines.
func (b *builder) repairBlock(start checkpoint, items []format.Item, model *format.Node) bool {
	const smallScale, tries = 2, 3
	if b.rebinding {
		return false // An outer block is being repaired.
	}
	b.discard(start)
	b.rebinding = true
	ok := b.blockWithin(0, items, model)
	b.rebinding = false
	if ok {
		return true
	}
	b.discard(start)
	b.scale = smallScale
	return b.blockWithin(tries, items, nil)
}

// blockWithin is block with a limit on how often it tries again.
func (b *builder) blockWithin(maxTries int, items []format.Item, model *format.Node) bool {
	outerRetries := b.retries
	defer func() { b.retries = outerRetries }()
	starts := make([]checkpoint, 0, 8) // one for each item so far
	tries := 0
	for i := 0; i < len(items); {
		b.Poller.Step()
		b.searchSteps = 0
		starts = append(starts[:i], b.checkpoint())
		if b.item(items[i], model.Child(i)) {
			i++
			continue
		}
		tries++
		if tries > maxTries || b.failure.tooLarge || b.wastedTooMuch() {
			return false
		}
		for i > 0 && !format.HasText(items[i]) {
			i--
		}
		if tries%3 == 0 {
			i = b.random.Below(i + 1)
		}
		b.discard(starts[i])
		if b.inList {
			b.retries++
		} else {
			b.styleSeed = b.random.Next()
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
	case *format.Adjacency:
		return b.adjacency(item, model)
	case *format.Repeat:
		return b.repeat(withoutRestatedRules(item), model)
	case *format.Choice:
		return b.choice(item, model)
	case *format.Assert:
		if !b.Holds(item.Condition) || b.Fault != "" {
			return b.fail(item.Pos, "%s did not hold", item.Condition.Source)
		}
	case *format.Update:
		b.Update(item)
		if b.Fault != "" {
			return b.fail(item.Pos, "", "") // fail gives the fault as the reason.
		}
		if b.Changes() > maxChanges {
			b.failure = failure{pos: item.Pos, reason: "one test would change its running state more than 4 million times", tooLarge: true}
			return false
		}
	case *format.Tally:
		return b.tally(item)
	}
	return true
}

// withoutRestatedRules returns a Repeat without the rules that its body says again, so that no column is chosen beforehand for them.
func withoutRestatedRules(r *format.Repeat) *format.Repeat {
	if !r.RulesRestated {
		return r
	}
	plain := *r
	plain.Distinct = nil
	plain.Sorted = nil
	return &plain
}
