// Package graph holds the algorithms on lists of edges that checking, generating and editing an input need.
//
// Rules says what one graph must satisfy, and its method Check finds the first Fault of a list of edges. Components,
// Search and EdgeSet are the tools for that, which graphgen and edit use too. Nothing here depends on how
// a graph is written, or draws a random number.
package graph

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// Edge joins two vertices, numbered from 0.
type Edge struct{ From, To int64 }

// Reversed returns the edge in the other direction.
func (e Edge) Reversed() Edge { return Edge{From: e.To, To: e.From} }

// Ascending returns the edge with its smaller vertex first.
func (e Edge) Ascending() Edge { return Edge{From: min(e.From, e.To), To: max(e.From, e.To)} }

// Other returns the end of the edge that is not v, or v for a loop.
func (e Edge) Other(v int64) int64 { return e.From + e.To - v }

// Components is a union-find over vertices. It holds the parent of each vertex, or the vertex itself.
type Components []int

// NewComponents returns n vertices that no edge joins.
func NewComponents(n int) Components {
	c := make(Components, n)
	for i := range c {
		c[i] = i
	}
	return c
}

// Find returns the vertex that stands for the component of v.
func (c Components) Find(v int64) int {
	x := int(v)
	for c[x] != x {
		c[x] = c[c[x]]
		x = c[x]
	}
	return x
}

// Join adds an edge, and reports whether its ends were in different components.
func (c Components) Join(e Edge) bool {
	a, b := c.Find(e.From), c.Find(e.To)
	c[a] = b
	return a != b
}

// EdgeOnCycle returns the index of an edge on a directed cycle, or -1. It searches depth first
// with a stack of its own, because a path may be as long as the input.
func EdgeOnCycle(poller *interrupt.Poller, edges []Edge, n int) int {
	const (
		unvisited = iota
		onPath
		finished
	)
	// The edges that leave v and are still to be followed are head[v], next[head[v]] and so on.
	head := slices.Repeat([]int{-1}, n)
	next := make([]int, len(edges))
	for i, e := range slices.Backward(edges) {
		poller.Step()
		next[i] = head[e.From]
		head[e.From] = i
	}
	state := make([]uint8, n)
	var path []int64
	for root := range int64(n) {
		if state[root] == unvisited {
			path = append(path, root)
		}
		for len(path) > 0 {
			poller.Step()
			v := path[len(path)-1]
			i := head[v]
			if i < 0 {
				state[v] = finished
				path = path[:len(path)-1]
				continue
			}
			state[v] = onPath
			head[v] = next[i]
			switch state[edges[i].To] {
			case onPath:
				return i
			case unvisited:
				path = append(path, edges[i].To)
			}
		}
	}
	return -1
}
