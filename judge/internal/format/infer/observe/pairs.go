package observe

import (
	"github.com/gavel-judge/gavel/judge/internal/format/graph"
	"github.com/gavel-judge/gavel/judge/internal/format/infer/layout"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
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
	poller  *interrupt.Poller
}

type pair struct{ first, second int64 }

func newPairs(scope []layout.Slot, poller *interrupt.Poller) *Pairs {
	return &Pairs{Connected: newNumbers(scope), poller: poller}
}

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
	p.current = emptied(p.current)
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
	p.HasDirectedCycle = p.HasDirectedCycle || cycles > 0 && graph.EdgeOnCycle(p.poller, edges, vertices) >= 0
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

// renumber makes edges of some pairs, with the vertices numbered from 0 without a gap. It also counts the vertices.
func (p *Pairs) renumber(pairs []pair) (edges []graph.Edge, vertices int) {
	numberOf := func(vertex int64) int64 {
		if missing := int(vertex) + 1 - len(p.numbers); missing > 0 {
			p.numbers = append(p.numbers, make([]int32, missing)...)
		}
		if p.numbers[vertex] == 0 {
			vertices++
			p.numbers[vertex] = int32(vertices)
		}
		return int64(p.numbers[vertex]) - 1
	}
	edges = make([]graph.Edge, len(pairs))
	for i, one := range pairs {
		edges[i] = graph.Edge{From: numberOf(one.first), To: numberOf(one.second)}
	}
	for _, one := range pairs {
		p.numbers[one.first] = 0
		p.numbers[one.second] = 0
	}
	return edges, vertices
}

// countCycles counts the edges whose ends the earlier edges connect.
func countCycles(edges []graph.Edge, vertices int) int {
	components := graph.NewComponents(vertices)
	cycles := 0
	for _, edge := range edges {
		if !components.Join(edge) {
			cycles++
		}
	}
	return cycles
}
