package graph

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format/seen"
)

// Edge joins two vertices, numbered from 0.
type Edge struct{ From, To int64 }

// components is a union-find over vertices: the parent of each, or itself.
type components []int

func NewComponents(n int) components {
	c := make(components, n)
	for i := range c {
		c[i] = i
	}
	return c
}

func (c components) Find(v int64) int {
	x := int(v)
	for c[x] != x {
		c[x] = c[c[x]]
		x = c[x]
	}
	return x
}

// Join reports whether the ends of the edge were apart.
func (c components) Join(e Edge) bool {
	a, b := c.Find(e.From), c.Find(e.To)
	c[a] = b
	return a != b
}

// Renumbered numbers only the vertices that have edges, so that memory follows the input and not its claims.
func Renumbered(edges []Edge) (dense []Edge, vertices int64) {
	var numbers map[int64]int64
	number := func(v int64) int64 {
		n, known := seen.Add(&numbers, v, vertices)
		if !known {
			n = vertices
			vertices++
		}
		return n
	}
	for _, e := range edges {
		dense = append(dense, Edge{number(e.From), number(e.To)})
	}
	return dense, vertices
}

// EdgeOnCycle returns the place of an edge on a directed cycle, or -1.
func EdgeOnCycle(edges []Edge, n int) int {
	const (
		unvisited = iota
		onPath
		finished
	)
	head, next := slices.Repeat([]int{-1}, n), make([]int, len(edges))
	for i, e := range slices.Backward(edges) {
		next[i], head[e.From] = head[e.From], i
	}
	state := make([]uint8, n)
	var path []int64
	for root := range int64(n) {
		if state[root] == unvisited {
			path = append(path, root)
		}
		for len(path) > 0 {
			v := path[len(path)-1]
			i := head[v]
			if state[v] = onPath; i < 0 {
				state[v], path = finished, path[:len(path)-1]
				continue
			}
			switch head[v] = next[i]; state[edges[i].To] {
			case onPath:
				return i
			case unvisited:
				path = append(path, edges[i].To)
			}
		}
	}
	return -1
}
