package graphgen

import (
	"github.com/gavel-judge/gavel/judge/internal/format/graph"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
)

// fill adds edges to the skeleton until there are enough, or it finds no room for more.
func (d *draft) fill() {
	if d.Full() {
		return
	}
	skeleton := len(d.Edges)
	d.fillHubs()
	d.chooseSides()
	d.meetLowerBounds()
	if d.shape == graph.DenseCore || d.shape == "" && !d.cautious && d.Random.OneIn(5) {
		core := graph.Side(2*int64(d.EdgeCount-len(d.Edges))) + 2
		d.fillAmong(min(core, d.Vertices), len(d.Edges))
	}
	d.fillAmong(d.Vertices, skeleton)
}

// fillHubs raises a degree that is pinned to its maximum as far as it goes, at one vertex.
func (d *draft) fillHubs() {
	for degree, goal := range d.goals {
		for added := goal == ReachMax; added; {
			added = false
			for v := range d.Vertices {
				d.Poller.Step()
				e := graph.Edge{From: 0, To: v}
				if graph.Degree(degree) == graph.In {
					e = graph.Edge{From: v, To: d.Vertices - 1}
				}
				joined := d.Add(e)
				if !joined && graph.Degree(degree) == graph.Total {
					joined = d.Add(e.Reversed())
				}
				added = added || joined
			}
		}
	}
}

// chooseSides gives a side of a bipartite graph to each vertex that has none yet. The sides are often unequal.
func (d *draft) chooseSides() {
	balance := int64(0)
	for _, side := range d.Sides {
		balance += int64(side)
	}
	odds := 0
	if d.Bipartite && !d.cautious && d.Random.OneIn(2) {
		odds = 2 + d.Random.Below(8)
	}
	for v, side := range d.Sides {
		d.Poller.Step()
		if side != 0 {
			continue
		}
		side = 1
		if odds == 0 && balance > 0 || odds > 0 && d.Random.OneIn(odds) {
			side = -1
		}
		d.Sides[v] = side
		balance += int64(side)
	}
}

// meetLowerBounds joins the vertices whose degrees are too low, to each other where it can.
func (d *draft) meetLowerBounds() {
	const tries = 24
	for _, degree := range []graph.Degree{graph.Out, graph.In, graph.Total} {
		if d.Degree[degree].Lo == 0 {
			continue
		}
		wanted := [...]graph.Degree{graph.Total: graph.Total, graph.In: graph.Out, graph.Out: graph.In}[degree]
		partners := d.pool(d.Vertices, func(v int64) bool { return d.Lacks(v, wanted) > 0 })
		for v := range d.Vertices {
			for misses := 0; d.Lacks(v, degree) > 0 && misses < tries && !d.Full(); {
				d.Poller.Step()
				partner, found := partners.draw(-d.side(v))
				if !found || misses > tries/2 {
					partner = d.below(d.Vertices)
				}
				e := graph.Edge{From: v, To: partner}
				if degree == graph.In || degree == graph.Total && d.Random.OneIn(2) {
					e = e.Reversed()
				}
				misses++
				added := d.Add(e)
				if added {
					misses = 0
				}
			}
		}
	}
}

// fillAmong adds random edges between the first n vertices. When the vertices that have room
// cannot be joined, it splices them into edges that were added after the first few.
func (d *draft) fillAmong(n int64, fixed int) {
	const maxMisses, spliceAfter = 200, 10
	if d.isDenseAmong(n) {
		d.offerAllPairs(n, func(e graph.Edge) { d.Add(e) })
	}
	senders := d.pool(n, func(v int64) bool { return d.Open(v, graph.Out) })
	receivers := d.pool(n, func(v int64) bool { return d.Open(v, graph.In) })
	for misses := 0; !d.Full() && misses < maxMisses; {
		d.Poller.Step()
		side := d.side(d.below(n))
		from, canSend := senders.draw(side)
		to, canReceive := receivers.draw(-side)
		e := graph.Edge{From: from, To: to}
		misses++
		if !canSend || !canReceive {
			continue
		}
		added := d.Add(e)
		if !added && misses > spliceAfter && len(d.Edges) > fixed {
			added = d.Splice(fixed+d.Random.Below(len(d.Edges)-fixed), e)
		}
		if added {
			misses = 0
		}
	}
}

// side returns the side of a vertex, which is 0 unless the graph is bipartite.
func (d *draft) side(v int64) int8 {
	if !d.Bipartite {
		return 0
	}
	return d.Sides[v]
}

// vertexPool holds the vertices that pass a test, by side. A vertex that has failed the test is never drawn again.
type vertexPool struct {
	random *rng.Source
	suits  func(v int64) bool
	bySide [3][]int64
}

// pool returns those of the first n vertices that pass a test.
func (d *draft) pool(n int64, suits func(v int64) bool) *vertexPool {
	p := &vertexPool{random: d.Random, suits: suits}
	for v := range n {
		d.Poller.Step()
		if suits(v) {
			list := &p.bySide[d.side(v)+1]
			*list = append(*list, v)
		}
	}
	return p
}

// draw returns a random vertex of one side that still passes the test.
func (p *vertexPool) draw(side int8) (v int64, found bool) {
	list := &p.bySide[side+1]
	for len(*list) > 0 {
		i := p.random.Below(len(*list))
		v = (*list)[i]
		if p.suits(v) {
			return v, true
		}
		last := len(*list) - 1
		(*list)[i] = (*list)[last]
		*list = (*list)[:last]
	}
	return 0, false
}
