package check

import (
	"strconv"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/graph"
)

// edge enforces the rules on the edge just read, and keeps it if checkGraph needs it.
func (r *repeatReader) edge(line int) error {
	g := r.repeat.Graph
	from, to := r.Values[g.From.Slot], r.Values[g.To.Slot]
	switch {
	case !g.Loops && from.Equal(to):
		return r.errorOnLine(line, "the edge %s %s is a loop, which the graph cannot have", from, to)
	case g.Ordered && to.Less(from):
		return r.errorOnLine(line, "the edge %s %s must have its smaller vertex first", from, to)
	case !g.Connected && !g.Acyclic && g.Parallel && g.Basic():
		return nil
	case !from.IsInt64() || !to.IsInt64():
		return r.errorOnLine(line, "the number of a vertex must fit 64 bits")
	}
	r.keepPlaces(g.From, g.To)
	r.edges = append(r.edges, graph.Edge{From: from.Int64() - g.First, To: to.Int64() - g.First})
	return nil
}

// checkGraph enforces the rules that need all the edges.
func (r *repeatReader) checkGraph() error {
	g := r.repeat.Graph
	rules, err := r.graphRules(g, r.firstLine)
	if err != nil {
		return err
	}
	return r.checkEdges(g, rules, r.edges, r.firstLine, r.lineBefore, func(i int, atTo bool) diag.Pos {
		if r.loose {
			return r.keptPlace(i, atTo)
		}
		pos := diag.Pos{File: r.name, Line: r.firstLine + i, Column: 1}
		if atTo {
			pos.Column += len(strconv.FormatInt(r.edges[i].From+g.First, 10)) + 1
		}
		return pos
	})
}

// graphRules evaluates the rules of a graph that starts on some line.
func (c *checker) graphRules(g *format.Graph, line int) (graph.Rules, error) {
	_, err := c.size(g.Vertices)
	if err != nil {
		return graph.Rules{}, err
	}
	rules, problem := c.GraphRules(g)
	if problem != "" {
		return rules, c.errorOnLine(line, "%s", problem)
	}
	return rules, nil
}

// edgeLocator says where an end of edge i is written.
type edgeLocator func(i int, atTo bool) diag.Pos

// checkEdges enforces the rules of a graph that starts on some line, after lineBefore, and notes the degrees
// that it reaches.
func (c *checker) checkEdges(g *format.Graph, rules graph.Rules, edges []graph.Edge, line, lineBefore int, locate edgeLocator) error {
	if g.AnyRoot {
		rules = rules.RootedBy(edges)
	}
	extremes, fault := rules.Check(c.Poller, edges)
	switch {
	case fault == nil:
	case fault.Edge == graph.Count:
		return c.errorOnLine(lineBefore, "%s", fault.Message)
	case fault.Edge == graph.None:
		return c.errorOnLine(line, "%s", fault.Message)
	case fault.Repeats != graph.None:
		return diag.Errorf(locate(fault.Edge, false), "%s on line %d", fault.Message, locate(fault.Repeats, false).Line)
	default:
		return diag.Errorf(locate(fault.Edge, fault.AtTo), "%s", fault.Message)
	}
	for d, v := range g.Degree {
		if v != nil && rules.Vertices > 0 {
			c.accept(v, bigint.Of(extremes[d].Lo))
			c.accept(v, bigint.Of(extremes[d].Hi))
		}
	}
	return nil
}
