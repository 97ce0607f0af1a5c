package syntax

// treeKeys is the value of "tree:". A graph has these keys and more.
type treeKeys struct {
	hints
	Vertices node `json:"vertices" value:"expression" jsonschema:"The number of vertices."`
	First    node `json:"first,omitempty" value:"firstVertex" default:"1" jsonschema:"The number of the first vertex."`
	Directed node `json:"directed,omitempty" value:"bool" jsonschema:"u v and v u are different edges."`
	Ordered  node `json:"ordered,omitempty" value:"bool" jsonschema:"u < v on every line."`
	Weights  node `json:"weights,omitempty" value:"expression" jsonschema:"The range of a third value, named w."`
	With     node `json:"with,omitempty" value:"line" jsonschema:"Further values on the line of each edge."`
}

// graphKeys is the value of "graph:".
type graphKeys struct {
	treeKeys
	Edges     node `json:"edges" value:"expression" jsonschema:"The number of edges."`
	Connected node `json:"connected,omitempty" value:"bool" jsonschema:"The graph is connected, directions ignored."`
	Simple    node `json:"simple,omitempty" value:"bool" jsonschema:"No loops and no parallel edges."`
	Acyclic   node `json:"acyclic,omitempty" value:"bool" jsonschema:"A forest, or if directed a graph with no directed cycle."`
	Loops     node `json:"loops,omitempty" value:"bool" jsonschema:"An edge may join a vertex to itself."`
	Parallel  node `json:"parallel,omitempty" value:"bool" jsonschema:"An edge may occur twice."`
}
