// Package graphgen draws the edges of random trees and graphs.
//
// A Request holds the graph.Rules, the number of edges and the source of random numbers. It is met in one of three ways:
//
//	Request.Basic           draws a graph that has only the rules of format version 1 (basic.go)
//	Request.Extend, Repair  complete the edges of a graph that has been edited (model.go)
//	Plan.Build              constructs a graph with any rules, and with a shape or degrees that pins ask for (plan.go)
//
// A Plan tries a few drafts. A draft lays a skeleton, which gives the graph its shape and its routes, and fills that up
// with random edges. It keeps them in a partial, which refuses those that the rules forbid. Last, the Plan renumbers
// the vertices and checks the result.
//
// Saved cases depend on the order in which this package asks for random numbers.
package graphgen

import (
	"math/bits"

	"github.com/gavel-judge/gavel/judge/internal/format/graph"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// Request is a graph that is to be made. Its vertices are numbered from 0.
type Request struct {
	Rules     graph.Rules
	EdgeCount int
	Tree      bool // it was declared as a tree
	AnyRoot   bool // the rules name no root, and the root is whichever vertex no edge leads to
	Poller    *interrupt.Poller
	Random    *rng.Source
}

// below draws a number in [0, n).
func (r Request) below(n int64) int64 {
	high, _ := bits.Mul64(r.Random.Next(), uint64(n))
	return int64(high)
}

// isDenseAmong reports whether the edges would take so many of the pairs of n vertices,
// that drawing them one by one would be too slow to find the last free ones.
func (r Request) isDenseAmong(n int64) bool {
	const maxVertices, maxPairsPerEdge = 1 << 20, 8
	return !r.Rules.Parallel && n < maxVertices && n*n <= maxPairsPerEdge*int64(r.EdgeCount)
}

// offerAllPairs calls offer with every edge among the first n vertices, in a random order.
func (r Request) offerAllPairs(n int64, offer func(e graph.Edge)) {
	var pairs [][2]int32
	for u := range int32(n) {
		for v := range int32(n) {
			r.Poller.Step()
			if u <= v || r.Rules.TwoWay() {
				pairs = append(pairs, [2]int32{u, v})
			}
		}
	}
	rng.Shuffle(r.Poller, r.Random, pairs)
	for _, pair := range pairs {
		r.Poller.Step()
		offer(graph.Edge{From: int64(pair[0]), To: int64(pair[1])})
	}
}

// maxVerticesPerEdge is the ratio above which no table may have an entry for each vertex.
const maxVerticesPerEdge = 16
