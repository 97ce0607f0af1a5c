package generate

import (
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// buildOneByOne makes an array whose elements are tied to those before them. It writes each as soon as it is drawn.
func (a *arrayBuilder) buildOneByOne() bool {
	array := a.array
	if array.Permutation && !a.hasValueCount(a.cols) {
		return a.fail(array.Pos, "%s did not have as many values as elements", array.Name)
	}
	if !a.follow(array.Before) {
		return false
	}
	if array.Permutation && a.model != nil {
		a.rankModel()
	}
	a.startRun(array.Index, a.cols)
	a.StartList(a.element)
	a.startRow()
	for i := range a.cols {
		a.separate(i)
		a.Values[array.Index.Slot] = bigint.Of(i + 1)
		a.pastFirst = i > 0
		if !a.nextElement(a.model.Child(i)) {
			if a.direct && !a.isNested {
				a.steerFromDeadEnd(array.Index, array.Length, i)
			}
			return false
		}
		if a.element.KeepList {
			a.AppendToList(a.element, a.Values[a.element.Slot])
		}
		if len(a.out) > a.limit {
			return a.tooLarge(array.Pos)
		}
	}
	a.endRow()
	return true
}

// nextElement writes one element, trying again while it breaks a rule.
func (a *arrayBuilder) nextElement(model *format.Node) bool {
	const maxRetries = 50
	start := a.checkpoint()
	started := a.started
	for a.retries = 0; a.retries < maxRetries; a.retries++ {
		a.Poller.Step()
		x, ok := a.draw(a.element, model)
		if ok && a.atom(a.array.Element, x, model) && a.follow(a.array.After) {
			return true
		}
		if a.failure.tooLarge || a.wastedTooMuch() {
			return false
		}
		a.discard(start)
		a.started = started
		model = nil
	}
	return false
}

// follow carries out items that stand for no text.
func (b *builder) follow(items []format.Item) bool {
	return lists.All(items, func(item format.Item) bool { return b.item(item, nil) })
}

// rankModel makes the model of a permutation a permutation again, after elements have been added or removed.
func (a *arrayBuilder) rankModel() {
	first := a.Eval(a.element.Min)
	values := lists.Map(a.model.Children, func(n *format.Node) bigint.Int {
		if n == nil {
			return a.random.Between(first, first.Plus(int64(a.cols)))
		}
		return n.Value
	})
	rank(a.Poller, values, a.Allowed(a.element).Least(a.Poller, a.cols))
	a.model.Children = lists.Map(values, func(x bigint.Int) *format.Node { return &format.Node{Value: x} })
}
