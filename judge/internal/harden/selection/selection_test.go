package selection

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func orderOf(weights []float64, seen, items []Item) []int {
	queue := NewQueue(weights, seen, items)
	var order []int
	for {
		index, _, ok := queue.Next()
		if !ok {
			return order
		}
		order = append(order, index)
	}
}

func TestOrder(t *testing.T) {
	even := []float64{1, 1, 1, 1, 1}
	for _, c := range []struct {
		name        string
		weights     []float64
		seen, items []Item
		want        []int
	}{
		{"the heaviest pair comes first", []float64{1, 1, 3, 3}, nil, []Item{{0, 1}, {2, 3}}, []int{1, 0}},
		{"a near copy comes last", even, nil, []Item{{0, 1}, {0, 1, 2}, {3}}, []int{1, 2, 0}},
		{"what the cases have counts", even, []Item{{0, 1}}, []Item{{0, 1}, {2}}, []int{1, 0}},
		{"a new pair of old traits counts", even, []Item{{0, 1}, {2, 3}}, []Item{{0, 1}, {1, 2}}, []int{1, 0}},
		{"an item may weigh nothing", []float64{0, 1}, nil, []Item{{0}, {1}}, []int{1, 0}},
	} {
		if got := orderOf(c.weights, c.seen, c.items); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

func TestTheShortcutPicksWhatAFullSearchWould(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	weights := make([]float64, 60)
	for i := range weights {
		weights[i] = random.Float64()
	}
	items := make([]Item, 200)
	for i := range items {
		items[i] = slices.Sorted(slices.Values(random.Perm(len(weights))[:1+random.IntN(12)]))
	}
	queue := NewQueue(weights, nil, items)
	handed := map[int]bool{}
	for range items {
		gains := make([]float64, len(items))
		for i, item := range items {
			if !handed[i] {
				gains[i] = queue.gainOf(item)
			}
		}
		index, _, _ := queue.Next()
		if gains[index] != slices.Max(gains) {
			t.Fatalf("after %d items it picks a gain of %v, not %v", len(handed), gains[index], slices.Max(gains))
		}
		handed[index] = true
	}
}
