package layout

// step is a piece of the search that waits for its turn.
type step struct {
	cost cost
	// order puts steps of equal cost in the order in which they were added.
	order int
	take  func()
}

// stepQueue is a heap with the cheapest step on top.
type stepQueue struct {
	steps []step
	added int
}

func (q *stepQueue) Len() int      { return len(q.steps) }
func (q *stepQueue) Swap(i, j int) { q.steps[i], q.steps[j] = q.steps[j], q.steps[i] }

func (q *stepQueue) Less(i, j int) bool {
	a, b := q.steps[i], q.steps[j]
	return a.cost < b.cost || a.cost == b.cost && a.order < b.order
}

func (q *stepQueue) Push(added any) {
	next, _ := added.(step)
	q.steps = append(q.steps, next)
}

func (q *stepQueue) Pop() any {
	last := q.steps[len(q.steps)-1]
	q.steps = q.steps[:len(q.steps)-1]
	return last
}
