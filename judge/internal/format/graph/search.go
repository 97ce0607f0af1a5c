package graph

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// Direction says which way a search may follow an edge.
type Direction uint8

// These are the directions.
const (
	Forward Direction = iota
	Backward
	EitherWay
)

// Along returns the direction in which routes follow the edges.
func (k Kind) Along() Direction {
	if k.Directed {
		return Forward
	}
	return EitherWay
}

// Against returns the direction that leads from the end of a route to its start.
func (k Kind) Against() Direction {
	if k.Directed {
		return Backward
	}
	return EitherWay
}

// Search visits the vertices of a graph depth first, with a stack of its own.
type Search struct {
	Order   []int64 // the vertices that have been reached, each before its descendants
	Reached []bool
	Via     []int // the edge by which each vertex was reached, or None

	poller *interrupt.Poller
	edges  []Edge
	// Edge i is the arc 2i forward and the arc 2i+1 backward. The arcs that leave v and
	// are still to be followed are head[v], next[head[v]] and so on.
	head, next []int
}

// NewSearch prepares a search of a graph with n vertices, in which none has been reached.
func NewSearch(poller *interrupt.Poller, edges []Edge, n int64, way Direction) *Search {
	s := &Search{
		Reached: make([]bool, n),
		Via:     slices.Repeat([]int{None}, int(n)),
		poller:  poller,
		edges:   edges,
		head:    slices.Repeat([]int{None}, int(n)),
		next:    make([]int, 2*len(edges)),
	}
	link := func(v int64, arc int) {
		s.next[arc] = s.head[v]
		s.head[v] = arc
	}
	for i, e := range slices.Backward(edges) {
		poller.Step()
		if way != Backward {
			link(e.From, 2*i)
		}
		if way != Forward {
			link(e.To, 2*i+1)
		}
	}
	return s
}

// From visits all that can be reached from a vertex and was not reached before.
func (s *Search) From(start int64) {
	if s.Reached[start] {
		return
	}
	s.Reached[start] = true
	s.Order = append(s.Order, start)
	path := []int64{start}
	for len(path) > 0 {
		s.poller.Step()
		v := path[len(path)-1]
		arc := s.head[v]
		if arc == None {
			path = path[:len(path)-1]
			continue
		}
		s.head[v] = s.next[arc]
		neighbour := s.edges[arc/2].Other(v)
		if !s.Reached[neighbour] {
			s.Reached[neighbour] = true
			s.Via[neighbour] = arc / 2
			s.Order = append(s.Order, neighbour)
			path = append(path, neighbour)
		}
	}
}

// FromAll visits the vertices that have not been reached, starting again from the lowest each time.
func (s *Search) FromAll() {
	for v := range int64(len(s.Reached)) {
		s.From(v)
	}
}

// Parent returns the vertex from which v was reached, or None.
func (s *Search) Parent(v int64) int64 {
	if s.Via[v] == None {
		return None
	}
	return s.edges[s.Via[v]].Other(v)
}

// PointAway turns the edges of a tree so that they lead away from a root.
func PointAway(poller *interrupt.Poller, edges []Edge, n, root int64) {
	s := NewSearch(poller, edges, n, EitherWay)
	s.From(root)
	for _, v := range s.Order[1:] {
		edges[s.Via[v]] = Edge{From: s.Parent(v), To: v}
	}
}

// FirstUnentered returns the lowest vertex to which no edge leads. In a tree whose edges lead away from a root, that is the root.
func FirstUnentered(edges []Edge) int64 {
	entered := make([]bool, len(edges)+1)
	for _, e := range edges {
		if e.To < int64(len(entered)) {
			entered[e.To] = true
		}
	}
	return int64(slices.Index(entered, false))
}

// TopologicalNames numbers the n vertices of a graph that has no directed cycle, so that every edge is ascending.
// Whenever several vertices could be next, choose is given their count and picks one.
func TopologicalNames(poller *interrupt.Poller, edges []Edge, n int64, choose func(count int) int) []int64 {
	s := NewSearch(poller, edges, n, Forward)
	entering := make([]int, n)
	for _, e := range edges {
		entering[e.To]++
	}
	var ready []int64
	for v := range n {
		if entering[v] == 0 {
			ready = append(ready, v)
		}
	}
	names := make([]int64, n)
	for name := int64(0); len(ready) > 0; name++ {
		i := choose(len(ready))
		v := ready[i]
		ready[i] = ready[len(ready)-1]
		ready = ready[:len(ready)-1]
		names[v] = name
		for arc := s.head[v]; arc != None; arc = s.next[arc] {
			poller.Step()
			to := edges[arc/2].To
			entering[to]--
			if entering[to] == 0 {
				ready = append(ready, to)
			}
		}
	}
	return names
}
