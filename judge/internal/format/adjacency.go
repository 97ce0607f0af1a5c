package format

// Adjacency is a tree or a graph that is not written as a list of edges. Its Node has two children:
// the node that Edges would have, and one like it in which the line of a marked root is a loop.
type Adjacency struct {
	Form GraphForm
	// Edges is the same graph as a list of edges. If that has no Count, Times is the number of edges.
	Edges  *Repeat
	Weight *Number // for lists and matrices; may be nil

	// These describe FormParents, in which each edge leads from a parent to its child.
	Parents *Var   // stands for the list of the values, with the root's marker
	Marker  string // what is written for the root: a number, MarkerSelf, or "" for nothing at all
	Rest    *Line  // what follows the parent on the line of each vertex; nil if all parents share a line

	// Length is the number of neighbours with which a line of FormLists starts.
	Length *Number

	// These describe FormMatrix.
	Absent, Present string // the cells for no edge and, without weights, for an edge
	Diagonal        string // the cell on the diagonal of a graph without loops
	Packed          bool   // the cells are characters with nothing between them
}

// GraphForm is a way to write a graph.
type GraphForm string

// These are the forms.
const (
	FormEdges   GraphForm = "edges"
	FormParents GraphForm = "parents"
	FormLists   GraphForm = "lists"
	FormMatrix  GraphForm = "matrix"
)

// MarkerSelf is the Marker of a root that is written as its own parent.
const MarkerSelf = "self"
