// Package selection orders items so that the first few are as unlike each other as they can be.
//
// An item is a list of traits, each of which has a weight. A wrong program tends to fail on the tests that have some
// one trait, or some two together. A [Queue] therefore always hands out the item with the most weight in traits and
// pairs of traits that the earlier items lack. What has been seen before still counts a little, since a program may
// fail on only some of the tests that have it.
package selection

import (
	"cmp"
	"container/heap"
	"math"
	"slices"
)

const (
	// pairShare scales the weight of a pair, which is the product of its two weights.
	pairShare = 0.2
	// repeatShare is what a trait or a pair is still worth each time that it has been seen.
	repeatShare = 0.2
	// pairTableBits sizes the table that counts pairs. Two pairs may share a count, which costs only a little accuracy.
	pairTableBits = 22
)

// Item is the indexes of some traits, in ascending order.
type Item []int

// Queue hands out items, the most novel first.
type Queue struct {
	weights []float64
	items   []Item
	waiting waitingItems
	handed  int

	// singles and pairs count how often each has been seen, up to the last index of worth.
	singles, pairs []uint8
	worth          [8]float64
}

// NewQueue returns a queue of items, given the weight of each trait and the items that have been seen already.
func NewQueue(weights []float64, seen, items []Item) *Queue {
	q := &Queue{weights: weights, items: items, singles: make([]uint8, len(weights)), pairs: make([]uint8, 1<<pairTableBits)}
	for times := range q.worth {
		q.worth[times] = math.Pow(repeatShare, float64(times))
	}
	for _, item := range seen {
		q.see(item)
	}
	for i, item := range items {
		q.waiting = append(q.waiting, waitingItem{index: i, gain: q.gainOf(item)})
	}
	heap.Init(&q.waiting)
	return q
}

// Next returns the index of the next item, and its traits with the most novel first. It reports whether there was one.
func (q *Queue) Next() (index int, traits []int, ok bool) {
	if len(q.waiting) == 0 {
		return 0, nil, false
	}
	index = q.takeBest()
	return index, q.handOut(index), true
}

// Take is Next for an item that the caller has chosen, and which must still be waiting.
func (q *Queue) Take(index int) (traits []int) {
	heap.Remove(&q.waiting, slices.IndexFunc(q.waiting, func(w waitingItem) bool { return w.index == index }))
	return q.handOut(index)
}

func (q *Queue) handOut(index int) (traits []int) {
	traits = slices.Clone(q.items[index])
	slices.SortStableFunc(traits, func(a, b int) int { return cmp.Compare(q.singleGain(b), q.singleGain(a)) })
	q.see(q.items[index])
	q.handed++
	return traits
}

// takeBest removes the item that gains most. A gain only falls as items are seen, so an item whose old gain is below the
// best new one need not be looked at. Far down the queue the order matters less, and fewer items are looked at.
func (q *Queue) takeBest() int {
	most := max(40_000/(q.handed+1), 20)
	var updated []waitingItem
	best := 0
	for len(q.waiting) > 0 && len(updated) < most {
		if len(updated) > 0 && updated[best].gain >= q.waiting[0].gain {
			break
		}
		next := q.waiting[0]
		heap.Pop(&q.waiting)
		next.gain = q.gainOf(q.items[next.index])
		updated = append(updated, next)
		if next.gain > updated[best].gain {
			best = len(updated) - 1
		}
	}
	for i, item := range updated {
		if i != best {
			heap.Push(&q.waiting, item)
		}
	}
	return updated[best].index
}

// gainOf returns what an item would add for each unit of its weight. That lets plain tests compete with rich ones, in
// which one trait can hide the fault that another would show.
func (q *Queue) gainOf(item Item) float64 {
	var gain, total float64
	for i, a := range item {
		var pairs float64
		for _, b := range item[:i] {
			pairs += q.weights[b] * q.worth[q.pairs[pairIndex(b, a)]]
		}
		gain += q.singleGain(a) + pairShare*q.weights[a]*pairs
		total += q.weights[a]
	}
	if total == 0 {
		return 0
	}
	return gain / total
}

func (q *Queue) singleGain(trait int) float64 { return q.weights[trait] * q.worth[q.singles[trait]] }

func (q *Queue) see(item Item) {
	count := func(times *uint8) { *times = min(*times+1, uint8(len(q.worth)-1)) }
	for i, a := range item {
		count(&q.singles[a])
		for _, b := range item[:i] {
			count(&q.pairs[pairIndex(b, a)])
		}
	}
}

// pairIndex returns the place of a pair in the table, given its lower index first. The pairs of the first few thousand
// traits, which are the commonest, have places of their own and lie close together.
func pairIndex(lower, higher int) int { return (higher*(higher-1)/2 + lower) & (1<<pairTableBits - 1) }

// waitingItem is an item with the gain that it had when that was last worked out.
type waitingItem struct {
	index int
	gain  float64
}

// waitingItems is a heap with the greatest gain on top.
type waitingItems []waitingItem

func (w waitingItems) Len() int           { return len(w) }
func (w waitingItems) Less(i, j int) bool { return w[i].gain > w[j].gain }
func (w waitingItems) Swap(i, j int)      { w[i], w[j] = w[j], w[i] }
func (w *waitingItems) Push(item any)     { *w = append(*w, item.(waitingItem)) }

// Pop returns nothing, since the caller has read the top already.
func (w *waitingItems) Pop() any {
	*w = (*w)[:len(*w)-1]
	return nil
}
