// Package gridgen fills a grid that has a shape, or rules on which cells may hold a character. It knows nothing of pins
// and evaluates no expression: package generate gives a Maker the Zones of the cells, a Quota for each counted
// character and the ends of the routes, and tries again if the Maker returns a Failure.
//
// A painter first draws a shape without regard to the rules (paint.go, shapes.go). Single cells of the board are then
// changed until the rules hold: first those on each cell (board.go), then the counts (counts.go), and then the routes,
// which a router opens (route.go) and a pathTree keeps open. A grid of dominoes is laid by a tiling instead.
//
// Saved cases depend on the order in which random numbers are drawn here, so that order must not change.
package gridgen

import (
	"cmp"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/textgen"
)

// Maker fills one grid.
type Maker struct {
	Canvas textgen.Canvas
	Zones  *Zones
	Quotas []Quota
	Ends   map[*format.Route][]int // the ends of each route that are given by their coordinates, the start first
	Shape  format.GridShape        // "" leaves the shape to the seed
	// MayFallBack lets the quotas fall back, once the cells are as near to them as they could come.
	MayFallBack bool
}

// Failure is why a grid could not be filled.
type Failure struct {
	Pos    diag.Pos
	Reason string // in which %s stands for the name of the grid
}

// Draw fills the cells anew. Each of its tries leaves more room for the counted characters than the one before.
func (m Maker) Draw() *Failure {
	f := m.newFiller()
	if f.grid.Dominoes != nil {
		return f.unlessCovered(newTiling(f.board, m.Shape).layNew())
	}
	if f.fromShape() == nil || f.fromPlainGrid() == nil {
		return nil
	}
	return f.fromPackedGrid(m.MayFallBack)
}

// Follow takes the cells of a model, and changes as few as it can.
func (m Maker) Follow(model *format.Node) *Failure {
	f := m.newFiller()
	f.router.edited = true
	f.CopyModel(model, cmp.Or(f.grid.Uncounted, f.grid.Chars))
	if f.grid.Dominoes != nil {
		return f.unlessCovered(newTiling(f.board, m.Shape).mend())
	}
	return f.repair()
}

// filler puts the steps that fill a grid into their order.
type filler struct {
	*board
	painter painter
	router  router
}

func (m Maker) newFiller() filler {
	b := &board{Canvas: m.Canvas, grid: m.Zones.grid, size: m.Zones.size, zones: m.Zones, quotas: slices.Clone(m.Quotas)}
	slices.SortStableFunc(b.quotas, func(p, q Quota) int {
		_, roomOfP := m.Zones.CellsFor(p.Char)
		_, roomOfQ := m.Zones.CellsFor(q.Char)
		return cmp.Compare(roomOfP, roomOfQ)
	})
	return filler{board: b, painter: painter{board: b, asked: m.Shape}, router: router{board: b, ends: m.Ends}}
}

func (f filler) unlessCovered(covered bool) *Failure {
	if covered {
		return nil
	}
	return &Failure{Pos: f.grid.Pos, Reason: "dominoes could not cover %s"}
}

func (f filler) notApart() *Failure {
	return &Failure{Pos: f.grid.Pos, Reason: "the cells of %s could not be kept apart"}
}

// meetCounts brings the counted characters within their quotas.
func (f filler) meetCounts() *Failure {
	if f.adjustCounts(f.quotas) {
		return nil
	}
	return &Failure{Pos: f.grid.Pos, Reason: "the other rules of %s left no room for the counted characters"}
}

// repair changes as few cells as it can to meet the rules.
func (f filler) repair() *Failure {
	if !f.applyZones() {
		return f.notApart()
	}
	f.adjustCounts(f.quotas)
	failure := f.router.joinRoutes()
	if failure != nil {
		return failure
	}
	return f.meetCounts()
}

// fromShape starts from a shape, which may have paths too long for the walls that a count demands.
func (f filler) fromShape() *Failure {
	const onlyPathsOneIn = 8
	asked := f.painter.asked
	shape := f.painter.paint()
	if !f.applyZones() {
		return f.notApart()
	}
	f.painter.markFarEnds(shape, f.router.ends)
	f.adjustCounts(f.drawCounts(asked, shape))
	failure := f.repair()
	if failure == nil && asked == "" && len(f.trees) > 0 && f.Random.OneIn(onlyPathsOneIn) {
		f.router.closeSidePaths()
	}
	return failure
}

// fromPlainGrid starts from walls alone, so that each path is a shortest one.
func (f filler) fromPlainGrid() *Failure {
	f.painter.paintPlain()
	return f.repair()
}

// fromPackedGrid places the counted characters last and close together, so that the paths take the least room.
func (f filler) fromPackedGrid(mayFallBack bool) *Failure {
	f.packed = true
	f.painter.paintPlain()
	if !f.applyZones() {
		return f.notApart()
	}
	failure := f.router.joinRoutes()
	if failure != nil {
		return failure
	}
	failure = f.meetCounts()
	if failure == nil || !mayFallBack {
		return failure
	}
	for i := range f.quotas {
		f.quotas[i].Bounds = f.quotas[i].Fallback
	}
	return f.meetCounts()
}
