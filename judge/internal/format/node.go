package format

import (
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/graph"
)

// Node is a part of a valid input. Its shape follows the format:
//
//	a list of items   a child for each item
//	a line            a child for each field
//	a number or word  value
//	a string or grid  text, without newlines, and in value the length of a row
//	an array          a child for each element, and in value the length of a row
//	a repeat          a child, a list of items, for each repetition
//	a choice          the kind in value, and one child, a list of items
//
// The methods do nothing on nil, so that a checker can run without making any.
type Node struct {
	Value    bigint.Int
	Text     string
	Children []*Node
}

func (n *Node) Add() *Node {
	if n == nil {
		return nil
	}
	child := &Node{}
	n.Children = append(n.Children, child)
	return child
}

func (n *Node) Child(i int) *Node {
	if n == nil || i >= len(n.Children) {
		return nil
	}
	return n.Children[i]
}

func (n *Node) SetValue(x bigint.Int) {
	if n != nil {
		n.Value = x
	}
}

func (n *Node) SetText(text string, width int64) {
	if n != nil {
		n.Text, n.Value = text, bigint.Of(width)
	}
}

// Ends returns the nodes of the two vertices in one repetition of a graph's line.
func (n *Node) Ends() (from, to *Node) { return n.Children[0].Children[0], n.Children[0].Children[1] }

func (g *Graph) EdgeOf(row *Node) graph.Edge {
	from, to := row.Ends()
	return graph.Edge{From: from.Value.Int64() - g.First, To: to.Value.Int64() - g.First}
}
