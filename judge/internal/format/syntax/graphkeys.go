package syntax

import (
	"github.com/gavel-judge/gavel/judge/internal/yamlnode/schema"
)

// commonGraphKeys are the keys that trees and graphs share.
type commonGraphKeys struct {
	nameKey
	Vertices  node `json:"vertices" value:"expression" jsonschema:"The number of vertices."`
	First     node `json:"first,omitempty" value:"firstVertex" default:"1" jsonschema:"The number of the first vertex."`
	Directed  node `json:"directed,omitempty" value:"bool" jsonschema:"u v and v u are different edges."`
	Ordered   node `json:"ordered,omitempty" value:"bool" jsonschema:"u < v in every edge; a parent is less than its child."`
	Weights   node `json:"weights,omitempty" value:"expression" jsonschema:"The range of a third value, named w."`
	With      node `json:"with,omitempty" value:"line" jsonschema:"Further values on the line of each edge."`
	Shape     node `json:"shape,omitempty" value:"word" jsonschema:"path, ordered-path, star, caterpillar or binary; for a graph also cycle or complete."`
	Reachable node `json:"reachable,omitempty" value:"reachableVertices" jsonschema:"A route exists, as in {from: 1, to: n}. An end that is left out stands for every vertex."`
	Degree    node `json:"degree,omitempty" value:"expression" jsonschema:"The range of the number of edges at each vertex."`
	InDegree  node `json:"in_degree,omitempty" value:"expression" jsonschema:"The range of the number of edges that lead to each vertex."`
	OutDegree node `json:"out_degree,omitempty" value:"expression" jsonschema:"The range of the number of edges that leave each vertex."`
	Form      node `json:"form,omitempty" value:"word" default:"edges" jsonschema:"How it is written: edges, lists, matrix, or for a tree parents."`
	Chars     node `json:"chars,omitempty" value:"text" jsonschema:"For a matrix without spaces: the characters for no edge and for an edge."`
	Absent    node `json:"absent,omitempty" value:"text" default:"0" jsonschema:"For a matrix: the cell that stands for no edge."`
	Diagonal  node `json:"diagonal,omitempty" value:"text" jsonschema:"For a matrix: the cell on the diagonal, if that is not the one for no edge."`
	stateKeys
}

// reachableVertexKeys is the value of "reachable:" in a tree or a graph.
type reachableVertexKeys struct {
	From node `json:"from,omitempty" value:"expression" jsonschema:"The vertex at which the route starts."`
	To   node `json:"to,omitempty" value:"expression" jsonschema:"The vertex at which the route ends."`
}

// rootKeys are the keys that only a tree has.
type rootKeys struct {
	Root    node `json:"root,omitempty" value:"expression" jsonschema:"The vertex at the root, or any."`
	Marker  node `json:"marker,omitempty" value:"text" jsonschema:"For parents: what stands for the root's parent, such as 0, -1 or self."`
	PerLine node `json:"per_line,omitempty" value:"bool" jsonschema:"For parents: each has a line of its own."`
}

// treeKeys is the value of "tree:".
type treeKeys struct {
	commonGraphKeys
	rootKeys
}

// graphKeys is the value of "graph:".
type graphKeys struct {
	commonGraphKeys
	Edges     node `json:"edges,omitempty" value:"expression" jsonschema:"The number of edges. For lists or a matrix it may be a range, or left out."`
	Connected node `json:"connected,omitempty" value:"bool" jsonschema:"The graph is connected, directions ignored."`
	Strongly  node `json:"strongly_connected,omitempty" value:"bool" jsonschema:"Every vertex can be reached from every other, following directions."`
	Simple    node `json:"simple,omitempty" value:"bool" jsonschema:"No loops and no parallel edges."`
	Acyclic   node `json:"acyclic,omitempty" value:"bool" jsonschema:"A forest, or if directed a graph with no directed cycle."`
	Bipartite node `json:"bipartite,omitempty" value:"bool" jsonschema:"The vertices fall into two sides, and every edge joins the two."`
	Loops     node `json:"loops,omitempty" value:"bool" jsonschema:"An edge may join a vertex to itself."`
	Parallel  node `json:"parallel,omitempty" value:"bool" jsonschema:"An edge may occur twice."`
}

func (graphKeys) Describe() *schema.Schema {
	return &schema.Schema{AnyOf: []*schema.Schema{{Required: []string{"edges"}}, {Required: []string{"form"}}}}
}
