package check

import (
	"fmt"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/graph"
)

// listedEdge is what the two entries for an undirected edge must agree on.
type listedEdge struct {
	graph.Edge
	weight string
}

// lists reads a line for each vertex, with the number of its neighbours and then those.
func (r *adjacencyReader) lists() error {
	unanswered := map[listedEdge]int{} // how often the lower end has listed an edge that the higher one has not yet
	for v := range r.rules.Vertices {
		r.Poller.Step()
		err := r.number(r.Length, nil)
		if err != nil {
			return err
		}
		for range r.Values[r.Length.Var.Slot].Saturated() {
			r.Poller.Step()
			err := r.neighbour(v, unanswered)
			if err != nil {
				return err
			}
		}
		err = r.endLine()
		if err != nil {
			return err
		}
	}
	for i := 0; len(unanswered) > 0; i++ {
		r.Poller.Step()
		var weight bigint.Int
		if r.Weight != nil {
			weight = r.weights[i]
		}
		if unanswered[r.listed(r.edges[i], weight)] > 0 {
			return r.oneSided(r.edges[i], r.placeOf(i, false))
		}
	}
	return nil
}

// neighbour reads one entry in the list of v.
func (r *adjacencyReader) neighbour(v int64, unanswered map[listedEdge]int) error {
	pos := r.nextField()
	to, err := r.readVertex(r.graph.To)
	if err != nil {
		return err
	}
	e := graph.Edge{From: v, To: to}
	weight, err := r.readWeight(e)
	if err != nil {
		return err
	}
	if r.graph.Directed || to == v {
		r.addWeighted(e, weight, pos)
		return nil
	}
	key := r.listed(e, weight)
	switch count := unanswered[key]; {
	case to > v:
		r.addWeighted(e, weight, pos)
		unanswered[key]++
	case count == 0:
		return r.oneSided(e, pos)
	case count == 1:
		delete(unanswered, key)
	default:
		unanswered[key]--
	}
	return nil
}

func (r *adjacencyReader) listed(e graph.Edge, weight bigint.Int) listedEdge {
	key := listedEdge{Edge: e.Ascending()}
	if r.Weight != nil {
		key.weight = weight.String()
	}
	return key
}

// oneSided returns the error for an undirected edge that only the list of e.From has.
func (r *adjacencyReader) oneSided(e graph.Edge, pos diag.Pos) error {
	entry := "no entry"
	if r.Weight != nil {
		entry = "no entry of that weight"
	}
	first := r.graph.First
	return diag.Errorf(pos, "vertex %d lists %d, but the list of %[2]d has %[3]s to match it", e.From+first, e.To+first, entry)
}

// matrix reads a row for each vertex, with a cell for each vertex.
func (r *adjacencyReader) matrix() error {
	var upper []int // for each row so far, the first of its edges that no later row has mirrored yet
	for row := range r.rules.Vertices {
		upper = append(upper, len(r.edges))
		for col := range r.rules.Vertices {
			r.Poller.Step()
			e := graph.Edge{From: row, To: col}
			pos := r.nextField()
			present, weight, err := r.cell(e)
			switch {
			case err != nil:
			case col < row && !r.graph.Directed:
				err = r.mirrors(e, present, weight, &upper[col], pos)
			case present:
				r.addWeighted(e, weight, pos)
			}
			if err != nil {
				return err
			}
			if col == row {
				upper[row] = len(r.edges)
			}
		}
		err := r.endLine()
		if err != nil {
			return err
		}
	}
	return nil
}

// cell reads the cell of a matrix that stands for an edge.
func (r *adjacencyReader) cell(e graph.Edge) (present bool, weight bigint.Int, err error) {
	if e.From == e.To && !r.graph.Loops {
		if !r.takeCell(r.Diagonal) {
			err = r.expectedCell(format.Quote(r.Diagonal) + " on the diagonal")
		}
		return false, weight, err
	}
	switch {
	case r.takeCell(r.Absent):
		return false, weight, nil
	case r.Weight != nil:
		weight, err = r.readWeight(e)
	case !r.takeCell(r.Present):
		err = r.expectedCell(format.Quote(r.Absent) + " or " + format.Quote(r.Present))
	}
	return true, weight, err
}

// takeCell consumes the next cell if it is some text, and reports whether it was.
func (r *adjacencyReader) takeCell(text string) bool {
	if !r.Packed {
		return r.takeWord(text)
	}
	if r.peek() != int(text[0]) {
		return false
	}
	r.at++
	return true
}

func (r *adjacencyReader) expectedCell(wanted string) error {
	if !r.Packed {
		r.space()
	}
	return r.expected(wanted)
}

// mirrors checks a cell below the diagonal against the one above. That is edge number next, if there is an edge.
func (r *adjacencyReader) mirrors(e graph.Edge, present bool, weight bigint.Int, next *int, pos diag.Pos) error {
	i := *next
	mirrored := i < len(r.edges) && r.edges[i] == e.Reversed()
	if mirrored {
		*next++
	}
	if present == mirrored && (!present || r.Weight == nil || weight.Equal(r.weights[i])) {
		return nil
	}
	cell := func(e graph.Edge) string { return fmt.Sprintf("%s[%d][%d]", r.graph.Name, e.From+1, e.To+1) }
	return diag.Errorf(pos, "%s differs from %s, but the graph is undirected", cell(e), cell(e.Reversed()))
}
