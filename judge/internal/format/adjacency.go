package format

// Adjacency is a tree or a graph that is not written as a list of edges.
type Adjacency struct{}
