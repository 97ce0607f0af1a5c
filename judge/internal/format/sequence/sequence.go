// Package sequence makes and rearranges lists of numbers. It knows nothing of pins, variables or text.
//
// A Maker holds the random numbers, and has a method for each kind of list: distinct values (distinct.go),
// values in some order (order.go) and ranges within RangeBounds (ranges.go). Two things bring the sum of a list
// to a goal: a SumMover, if a value can be any number between two bounds, and otherwise a SumFitter.
//
// Saved cases hold only a seed, so the order in which random numbers are drawn must not change.
package sequence

import (
	"cmp"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
	"github.com/gavel-judge/gavel/judge/internal/format/rng"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// Maker makes lists from a source of random numbers. It counts the steps of long loops on its Poller.
type Maker struct {
	Poller *interrupt.Poller
	Random *rng.Source
}

// Sort sorts a list, unless the order is Unsorted. The sort is not stable, so elements that
// compare equal must be identical, or the result could change with the version of Go.
func Sort[T any](poller *interrupt.Poller, list []T, order format.Order, compare func(a, b T) int) {
	if order != format.Unsorted {
		slices.SortFunc(list, func(a, b T) int {
			poller.Step()
			return int(order) * compare(a, b)
		})
	}
}

// PlacesInOrder returns the places of some values, from that of the least on.
func PlacesInOrder(poller *interrupt.Poller, values []bigint.Int) []int {
	places := make([]int, len(values))
	for i := range places {
		places[i] = i
	}
	slices.SortFunc(places, func(i, j int) int {
		poller.Step()
		return cmp.Or(values[i].Cmp(values[j]), i-j)
	})
	return places
}
