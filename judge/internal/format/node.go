package format

import (
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/graph"
)

// Node is a part of a valid input. Its shape follows the format:
//
//	a list of items   a child for each item
//	a line            a child for each field
//	a number or word  Value
//	a string or grid  Text, without newlines, and in Value the length of a row
//	an array          a child for each element, and in Value the length of a row
//	a repeat          a child, which is a list of items, for each repetition
//	an adjacency      a list of edges, and a list that holds the row of a marked root
//	a choice          the kind in Value, and one child, which is a list of items
//
// Add, Child, SetValue and SetText do nothing on nil, so that the same code can work with or without a tree.
type Node struct {
	Value    bigint.Int
	Text     string
	Children []*Node
}

// Add appends an empty child and returns it.
func (n *Node) Add() *Node {
	if n == nil {
		return nil
	}
	child := &Node{}
	n.Children = append(n.Children, child)
	return child
}

// Child returns child i, or nil if there is none.
func (n *Node) Child(i int) *Node {
	if n == nil || i >= len(n.Children) {
		return nil
	}
	return n.Children[i]
}

// SetValue stores a number.
func (n *Node) SetValue(x bigint.Int) {
	if n != nil {
		n.Value = x
	}
}

// SetText stores the characters of a string or a grid, and the length of a row.
func (n *Node) SetText(text string, width int64) {
	if n != nil {
		n.Text = text
		n.Value = bigint.Of(width)
	}
}

// Ends returns the nodes of the two vertices in one repetition of a graph's line.
func (n *Node) Ends() (from, to *Node) {
	line := n.Children[0]
	return line.Children[0], line.Children[1]
}

// EdgeOf returns the edge that one repetition of the graph's line holds.
func (g *Graph) EdgeOf(row *Node) graph.Edge {
	from, to := row.Ends()
	return graph.Edge{From: from.Value.Int64() - g.First, To: to.Value.Int64() - g.First}
}

// AddEdge appends the row of an edge to a list of edges, and returns the node of its line, to which further fields can be added.
func (g *Graph) AddEdge(list *Node, e graph.Edge) (line *Node) {
	line = list.Add().Add()
	line.Add().SetValue(bigint.Of(e.From + g.First))
	line.Add().SetValue(bigint.Of(e.To + g.First))
	return line
}

// AfterEnds returns a line of the fields that follow the two vertices in the row of an edge, or nil if the row is nil.
func (n *Node) AfterEnds() *Node {
	if n == nil {
		return nil
	}
	return &Node{Children: n.Children[0].Children[2:]}
}
