package graph

import "math"

// None stands for a vertex that the rules do not name.
const None = -1

// Kind is the rules of a graph that hold no numbers.
type Kind struct {
	Directed  bool
	Connected bool // with directions ignored
	Acyclic   bool
	Ordered   bool // From < To in every edge
	Loops     bool
	Parallel  bool
	Bipartite bool
	Reach     Reach
	Required  Shape // may be empty
}

// Reach says which vertices must be reachable from which, following directions.
type Reach uint8

// These are the rules on reaching.
const (
	NoReach    Reach = iota
	FromSource       // every vertex, from the source
	ToTarget         // the target, from every vertex
	Route            // the target, from the source
	Strong           // every vertex, from every other
)

// IsForest reports whether the graph is undirected and has no cycle.
func (k Kind) IsForest() bool { return k.Acyclic && !k.Directed }

// TwoWay reports whether u v and v u can both occur, as different edges.
func (k Kind) TwoWay() bool { return k.Directed && !k.Acyclic && !k.Ordered }

// EdgeKey returns a value that is the same for two edges exactly when they are parallel.
func (k Kind) EdgeKey(e Edge) Edge {
	if k.Directed {
		return e
	}
	return e.Ascending()
}

// Degree says which of the edges at a vertex are counted.
type Degree int

// These are the degrees of a vertex.
const (
	Total Degree = iota // a loop counts twice
	In
	Out
	Degrees // the number of them
)

// String returns the key that bounds the degree.
func (d Degree) String() string { return [...]string{"degree", "in_degree", "out_degree"}[d] }

// Range is the numbers from Lo to Hi.
type Range struct{ Lo, Hi int64 }

// AnyDegree returns the range of a degree that has no bounds.
func AnyDegree() Range { return Range{Hi: math.MaxInt64} }

// Rules is all that one graph must satisfy, with every expression evaluated.
type Rules struct {
	Kind
	Vertices             int64
	First                int64 // the number that messages give to vertex 0
	Source, Target, Root int64 // each may be None
	Degree               [Degrees]Range
}

// Bounds reports whether the rules limit a degree.
func (r Rules) Bounds(d Degree) bool { return r.Degree[d] != AnyDegree() }

// RootedBy returns the rules of a tree whose root is the lowest vertex to which none of some edges leads.
// If they lead to every vertex they are no tree, and Check finds their cycle whichever vertex is the root.
func (r Rules) RootedBy(edges []Edge) Rules {
	r.Root = min(FirstUnentered(edges), r.Vertices-1)
	r.Source = r.Root
	return r
}

// Mirrored returns the rules that hold once Mirror has been applied to every edge.
func (r Rules) Mirrored() Rules {
	r.Degree[In], r.Degree[Out] = r.Degree[Out], r.Degree[In]
	r.Source, r.Target = r.opposite(r.Target), r.opposite(r.Source)
	r.Root = r.opposite(r.Root)
	switch r.Reach {
	case FromSource:
		r.Reach = ToTarget
	case ToTarget:
		r.Reach = FromSource
	}
	return r
}

// Mirror turns an edge round and numbers its ends from the last vertex, so an ascending edge stays ascending.
func (r Rules) Mirror(e Edge) Edge { return Edge{From: r.opposite(e.To), To: r.opposite(e.From)} }

func (r Rules) opposite(v int64) int64 {
	if v == None {
		return None
	}
	return r.Vertices - 1 - v
}
