package observe

import (
	"github.com/gavel-judge/gavel/judge/internal/format/infer/layout"
)

// Pairs sums up lists of pairs of integers, which may be points, intervals or the edges of graphs.
type Pairs struct {
	// IsVoid says that a value was no integer, or that a list was too long to keep. Nothing else is then known.
	IsVoid bool
	Count  int
	// Loops counts the pairs of equal integers.
	Loops int
	// HasDuplicate says that a list had a pair twice. HasDuplicateEitherWay says so of a pair in either order.
	HasDuplicate, HasDuplicateEitherWay bool

	// IsNoGraph says that an integer could not be the number of a vertex. The other fields are then not known.
	IsNoGraph bool
	// Connected has, for each list, the number of its vertices if its edges connect them all, and otherwise -1.
	Connected *Numbers
	// Cycles counts the edges whose ends were already connected.
	Cycles int
	// HasDirectedCycle takes each edge to lead from its first end to its second.
	HasDirectedCycle bool

	current []pair
	// numbers has, for each vertex of the current list, its number from renumber plus one. All other entries are 0.
	numbers []int32
}

type pair struct{ first, second int64 }

func newPairs(scope []layout.Slot) *Pairs { return &Pairs{Connected: newNumbers(scope)} }

func (p *Pairs) add(first, second int64) {
	p.IsVoid = p.IsVoid || first == layout.NoValue || second == layout.NoValue || len(p.current) == maxRemembered
	if p.IsVoid {
		p.current = nil
		return
	}
	p.Count++
	if first == second {
		p.Loops++
	}
	p.IsNoGraph = p.IsNoGraph || min(first, second) < 0 || max(first, second) > maxRemembered+1
	p.current = append(p.current, pair{first, second})
}

func (p *Pairs) endList(values *layout.Values) {
	pairs := p.current
	p.current = p.current[:0]
	if p.IsVoid {
		return
	}
	if !p.HasDuplicate {
		p.findDuplicates(pairs)
	}
	if p.IsNoGraph {
		return
	}
	edges, vertices := p.renumber(pairs)
	cycles := countCycles(edges, vertices)
	p.Cycles += cycles
	p.HasDirectedCycle = p.HasDirectedCycle || cycles > 0 && hasDirectedCycle(edges, vertices)
	if len(edges)-cycles < vertices-1 {
		vertices = -1
	}
	if len(edges) == 0 {
		vertices = 1
	}
	p.Connected.add(int64(vertices), values)
}

func (p *Pairs) findDuplicates(pairs []pair) {
	keys := make([]uint64, len(pairs))
	if !p.HasDuplicateEitherWay {
		for i, one := range pairs {
			keys[i] = keyOf(min(one.first, one.second), max(one.first, one.second))
		}
		p.HasDuplicateEitherWay = hasDuplicates(keys)
	}
	if p.HasDuplicateEitherWay {
		for i, one := range pairs {
			keys[i] = keyOf(one.first, one.second)
		}
		p.HasDuplicate = hasDuplicates(keys)
	}
}

// keyOf hashes a pair. Different pairs almost never share a key, and would then only pass for equal.
func keyOf(first, second int64) uint64 { return uint64(first)*0x9e3779b97f4a7c15 + uint64(second) }

// edge joins two vertices, which are numbered from 0 without a gap.
type edge struct{ from, to int32 }

// renumber makes edges of some pairs, and counts their vertices.
func (p *Pairs) renumber(pairs []pair) (edges []edge, vertices int) {
	numberOf := func(vertex int64) int32 {
		if missing := int(vertex) + 1 - len(p.numbers); missing > 0 {
			p.numbers = append(p.numbers, make([]int32, missing)...)
		}
		if p.numbers[vertex] == 0 {
			vertices++
			p.numbers[vertex] = int32(vertices)
		}
		return p.numbers[vertex] - 1
	}
	edges = make([]edge, len(pairs))
	for i, one := range pairs {
		edges[i] = edge{from: numberOf(one.first), to: numberOf(one.second)}
	}
	for _, one := range pairs {
		p.numbers[one.first] = 0
		p.numbers[one.second] = 0
	}
	return edges, vertices
}

// countCycles counts the edges whose ends the earlier edges connect.
func countCycles(edges []edge, vertices int) int {
	leaders := make([]int32, vertices)
	for i := range leaders {
		leaders[i] = int32(i)
	}
	leaderOf := func(vertex int32) int32 {
		for leaders[vertex] != vertex {
			leaders[vertex] = leaders[leaders[vertex]]
			vertex = leaders[vertex]
		}
		return vertex
	}
	cycles := 0
	for _, e := range edges {
		from, to := leaderOf(e.from), leaderOf(e.to)
		if from == to {
			cycles++
		}
		leaders[from] = to
	}
	return cycles
}

// hasDirectedCycle removes the vertices that no edge leads to, for as long as there are any. A cycle is what is left.
func hasDirectedCycle(edges []edge, vertices int) bool {
	incoming := make([]int32, vertices)
	// The edges from a vertex are a linked list. Both slices hold the number of an edge plus one, or 0 for none.
	firstEdge := make([]int32, vertices)
	nextEdge := make([]int32, len(edges))
	for i, e := range edges {
		incoming[e.to]++
		nextEdge[i] = firstEdge[e.from]
		firstEdge[e.from] = int32(i + 1)
	}
	var removed []int32
	for vertex, count := range incoming {
		if count == 0 {
			removed = append(removed, int32(vertex))
		}
	}
	for done := 0; done < len(removed); done++ {
		for link := firstEdge[removed[done]]; link > 0; link = nextEdge[link-1] {
			to := edges[link-1].to
			incoming[to]--
			if incoming[to] == 0 {
				removed = append(removed, to)
			}
		}
	}
	return len(removed) < vertices
}
