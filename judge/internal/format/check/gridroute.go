package check

import (
	"fmt"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
)

// checkRoute tests that each cell at one end of a route can be reached from each cell at the other.
func (r *gridReader) checkRoute(route *format.Route) error {
	from, err := r.firstCellOf(route, route.From)
	if err != nil {
		return err
	}
	to, err := r.firstCellOf(route, route.To)
	if err != nil || from < 0 || to < 0 {
		return err
	}
	reached := r.reachedFrom(from, route)
	// Where an end has several cells the moves can be reversed, so all cells of both ends must be joined to one.
	ends := route.EndChars()
	for cell, char := range r.kept {
		r.Poller.Step()
		if !reached[cell] && (cell == to || ends.Has(char)) {
			rule := fmt.Sprintf("cannot be reached from the %s in %s", quoteChar(r.kept[from]), r.cellName(from))
			return r.cellError(cell, char, rule)
		}
	}
	return nil
}

// firstCellOf returns the first cell at an end of a route, or -1 if there is none.
func (r *gridReader) firstCellOf(route *format.Route, end format.RouteEnd) (int, error) {
	if end.Row == nil {
		for cell, char := range r.kept {
			r.Poller.Step()
			if end.Chars.Has(char) {
				return cell, nil
			}
		}
		return -1, nil
	}
	cell, ok := r.CellAt(r.size, end.Row, end.Col)
	if !ok {
		return 0, diag.Errorf(r.start, "%s has no cell [%s, %s]: %s", r.grid.Name, end.Row.Source, end.Col.Source, r.TakeFault())
	}
	if !route.Through.Has(r.kept[cell]) {
		return 0, r.cellError(cell, r.kept[cell], "a path must start or end there")
	}
	return cell, nil
}

// reachedFrom marks the cells that the moves of a route can reach from a cell.
func (r *gridReader) reachedFrom(start int, route *format.Route) []bool {
	reached := make([]bool, len(r.kept))
	reached[start] = true
	var buffer [8]int
	var next []int
	for current := []int{start}; len(current) > 0; current, next = next, current[:0] {
		for _, cell := range current {
			r.Poller.Step()
			for _, other := range r.size.Neighbours(cell, route.Moves, &buffer) {
				if !reached[other] && route.Through.Has(r.kept[other]) {
					reached[other] = true
					next = append(next, other)
				}
			}
		}
	}
	return reached
}
