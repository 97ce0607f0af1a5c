package format

import (
	"container/heap"
	"iter"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// Members is what a Set holds. It lists its elements, so that the generator can draw one in constant time.
type Members struct {
	places  map[string]int // in entries, by key
	entries []member
	size    int64    // with every copy counted
	removed []string // the keys of the elements that left last

	// These are made when min or max first asks for them.
	ascending, descending *numberHeap
}

type member struct {
	key    string
	copies int64
}

// Len returns the number of different elements.
func (m *Members) Len() int { return len(m.entries) }

// At returns the parts of element i, with numbers in decimal. The newest elements are mostly the last.
func (m *Members) At(i int) []string { return strings.Split(m.entries[i].key, keySeparator) }

// Removed yields the parts of some elements that were in the set and are not now, the latest first.
func (m *Members) Removed() iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		for _, key := range slices.Backward(m.removed) {
			_, present := m.places[key]
			if !present && !yield(strings.Split(key, keySeparator)) {
				return
			}
		}
	}
}

func (m *Members) copiesOf(key []byte) int64 {
	place, present := m.places[string(key)]
	if !present {
		return 0
	}
	return m.entries[place].copies
}

// change adds copies of an element. If their number is negative it removes them, and they must be there.
func (m *Members) change(key string, added int64) {
	m.size += added
	place, present := m.places[key]
	if !present {
		m.insert(member{key, added})
		return
	}
	m.entries[place].copies += added
	if m.entries[place].copies == 0 {
		m.removeAt(place)
	}
}

func (m *Members) insert(element member) {
	if m.places == nil {
		m.places = map[string]int{}
	}
	m.places[element.key] = len(m.entries)
	m.entries = append(m.entries, element)
	for _, h := range [...]*numberHeap{m.ascending, m.descending} {
		if h != nil {
			heap.Push(h, bigint.Parse(element.key))
		}
	}
}

// removeAt moves the last element into the place of the one that it removes.
func (m *Members) removeAt(place int) {
	const remembered = 16
	key := m.entries[place].key
	last := len(m.entries) - 1
	m.entries[place] = m.entries[last]
	m.places[m.entries[place].key] = place
	m.entries = m.entries[:last]
	delete(m.places, key)

	if len(m.removed) == remembered {
		m.removed = m.removed[1:]
	}
	m.removed = append(m.removed, key)
}

// first returns the number that comes first in an order. The set holds single numbers, and is not empty.
func (m *Members) first(cached **numberHeap, order Order) bigint.Int {
	if *cached == nil {
		numbers := lists.Map(m.entries, func(element member) bigint.Int { return bigint.Parse(element.key) })
		*cached = &numberHeap{numbers: numbers, order: order}
		heap.Init(*cached)
	}
	h := *cached
	// A number that leaves the set stays in the heap until it comes to the top.
	for m.copiesOf(h.numbers[0].AppendDecimal(nil, 0, 0)) == 0 {
		heap.Pop(h)
	}
	return h.numbers[0]
}

// numberHeap implements heap.Interface.
type numberHeap struct {
	numbers []bigint.Int
	order   Order
}

func (h *numberHeap) Len() int           { return len(h.numbers) }
func (h *numberHeap) Less(i, j int) bool { return Order(h.numbers[j].Cmp(h.numbers[i])) == h.order }
func (h *numberHeap) Swap(i, j int)      { h.numbers[i], h.numbers[j] = h.numbers[j], h.numbers[i] }
func (h *numberHeap) Push(x any)         { h.numbers = append(h.numbers, x.(bigint.Int)) }

func (h *numberHeap) Pop() any {
	last := h.numbers[len(h.numbers)-1]
	h.numbers = h.numbers[:len(h.numbers)-1]
	return last
}
