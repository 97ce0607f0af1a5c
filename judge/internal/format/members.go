package format

import (
	"container/heap"
	"iter"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// Members is what a Set holds. It lists its elements, so that the generator can draw one in constant time.
type Members struct {
	entries []member
	size    int64     // with every copy counted
	removed []element // the last few elements that left, oldest first

	places places // of each element in entries

	// These are made when min or max first asks for them.
	ascending, descending *numberHeap
}

type member struct {
	element
	copies int64
}

// Size returns the number of elements, with every copy counted.
func (m *Members) Size() int64 { return m.size }

// Len returns the number of different elements.
func (m *Members) Len() int { return len(m.entries) }

// has reports whether a set of single numbers holds one.
func (m *Members) has(x bigint.Int) bool { return m.copiesOf(elementOf(x)) > 0 }

// At returns element i, whose parts have the types of some expressions. The newest elements are mostly the last.
func (m *Members) At(i int, like []*Expr) []ElementPart { return m.entries[i].parts(like) }

// Removed yields, as At does, some elements that were in the set and are not now. The latest comes first.
func (m *Members) Removed(like []*Expr) iter.Seq[[]ElementPart] {
	return func(yield func([]ElementPart) bool) {
		for _, el := range slices.Backward(m.removed) {
			if m.copiesOf(el) == 0 && !yield(el.parts(like)) {
				return
			}
		}
	}
}

func (m *Members) copiesOf(el element) int64 {
	place, present := m.places.of(el)
	if !present {
		return 0
	}
	return m.entries[place].copies
}

// change adds copies of an element. If their number is negative it removes them, and they must be there.
func (m *Members) change(el element, added int64) {
	m.size += added
	place, present := m.places.of(el)
	if !present {
		m.insert(member{el, added})
		return
	}
	m.entries[place].copies += added
	if m.entries[place].copies == 0 {
		m.removeAt(place)
	}
}

// reserve makes room for n single numbers in an empty set.
func (m *Members) reserve(n int) {
	if len(m.entries) == 0 {
		m.entries = make([]member, 0, n)
		m.places.numbers = make(map[int64]int32, n)
	}
}

func (m *Members) insert(entry member) {
	m.places.set(entry.element, len(m.entries))
	m.entries = append(m.entries, entry)
	for _, h := range [...]*numberHeap{m.ascending, m.descending} {
		if h != nil {
			heap.Push(h, entry.number())
		}
	}
}

// removeAt moves the last element into the place of the one that it removes.
func (m *Members) removeAt(place int) {
	const remembered = 16
	leaving := m.entries[place].element
	last := len(m.entries) - 1
	m.entries[place] = m.entries[last]
	m.places.set(m.entries[place].element, place)
	m.entries = m.entries[:last]
	m.places.remove(leaving)

	if len(m.removed) == remembered {
		m.removed = slices.Delete(m.removed, 0, 1)
	}
	m.removed = append(m.removed, leaving)
}

// first returns the number that comes first in an order. The set holds single numbers, and is not empty.
func (m *Members) first(cached **numberHeap, order Order) bigint.Int {
	if *cached == nil {
		numbers := lists.Map(m.entries, member.number)
		*cached = &numberHeap{numbers: numbers, order: order}
		heap.Init(*cached)
	}
	h := *cached
	// A number that leaves the set stays in the heap until it comes to the top.
	for !m.has(h.numbers[0]) {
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
