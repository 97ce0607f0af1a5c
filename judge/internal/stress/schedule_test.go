package stress

import (
	"math"
	"slices"
	"testing"
)

// Users keep seeds to repeat a search, so the numbers in these tests must never change.

func TestRoundSeed(t *testing.T) {
	for _, c := range []struct {
		seed  uint64
		round int
		want  uint64
	}{
		{0, 0, 0},
		{0, 1, 72837148},
		{1, 0, 1751039993},
		{1, 1, 141704643},
		{1, 2, 411110088},
		{42, 1000, 359909019},
		{math.MaxUint64, 7, 258160211},
	} {
		if got := roundSeed(c.seed, c.round); got != c.want {
			t.Errorf("roundSeed(%d, %d) = %d, want %d", c.seed, c.round, got, c.want)
		}
	}
}

func TestScaleOfTurn(t *testing.T) {
	growing := []int{1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 6, 7, 7, 7, 8, 8, 8}
	cycle := []int{0, 3, 6, 10, 4, 20, 8, 50, 5, 12, 2, 200, 7, 30, 6, 1000}
	for turn, want := range slices.Concat(growing, cycle, cycle) {
		if got := scaleOfTurn(turn); got != want {
			t.Errorf("scaleOfTurn(%d) = %d, want %d", turn, got, want)
		}
	}
}

func TestPlan(t *testing.T) {
	oneTest := schedule{hasFormat: true, maxTests: 1}
	manyTests := schedule{hasFormat: true, maxTests: 1000}
	validated := schedule{hasFormat: true, maxTests: 1000, hasValidators: true}
	generators := schedule{generators: 2}
	both := schedule{generators: 2, hasFormat: true, maxTests: 1}
	for _, c := range []struct {
		name     string
		schedule schedule
		round    int
		want     roundPlan
	}{
		{"the first round is the smallest", oneTest, 0, roundPlan{generator: useFormat, scale: 1, tests: 1}},
		{"small tests fill a file", manyTests, 0, roundPlan{generator: useFormat, scale: 1, tests: 1000}},
		{"larger tests are fewer", manyTests, 39, roundPlan{generator: useFormat, scale: 1000, tests: 4}},
		{"any size leaves the count to the seed", manyTests, 24, roundPlan{generator: useFormat}},
		{"a validator gets two tests", validated, 1, roundPlan{generator: useFormat, scale: 1, tests: 2}},
		{"then one test", validated, 2, roundPlan{generator: useFormat, scale: 1, tests: 1}},
		{"then a full file", validated, 3, roundPlan{generator: useFormat, scale: 2, tests: 1000}},
		{"generators take turns", generators, 3, roundPlan{generator: 1}},
		{"and start again", generators, 4, roundPlan{generator: 0}},
		{"the format comes after the generators", both, 2, roundPlan{generator: useFormat, scale: 1, tests: 1}},
		{"it grows by its own turns", both, 11, roundPlan{generator: useFormat, scale: 2, tests: 1}},
	} {
		c.schedule.seed = 7
		c.want.seed = roundSeed(7, c.round)
		if got := c.schedule.plan(c.round); got != c.want {
			t.Errorf("%s: round %d is %+v, want %+v", c.name, c.round, got, c.want)
		}
	}
}

func TestMayBeHuge(t *testing.T) {
	for _, c := range []struct {
		schedule schedule
		want     []int
	}{
		{schedule{hasFormat: true, maxTests: 1}, []int{24, 40, 56, 72, 88}},
		{schedule{hasFormat: true, maxTests: 1, generators: 1}, []int{49, 81}},
		{schedule{generators: 1}, nil},
	} {
		inputs := &Inputs{schedule: c.schedule}
		var got []int
		for round := range 100 {
			if inputs.mayBeHuge(round) {
				got = append(got, round)
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%+v: rounds %v may be huge, want %v", c.schedule, got, c.want)
		}
	}
}

func TestChangedCasesComeBetweenTheFormatsUsualTurns(t *testing.T) {
	plain := schedule{seed: 1, hasFormat: true, maxTests: 1}
	mixed := plain
	mixed.hasOriginals = true
	turn := 0
	for round := range 120 {
		plan := mixed.plan(round)
		if isChanged := plan.generator == useOriginals; isChanged != (round%3 == 2) {
			t.Fatalf("round %d: got %+v", round, plan)
		}
		if plan.generator == useOriginals {
			continue
		}
		if want := plain.plan(turn).scale; plan.scale != want {
			t.Errorf("round %d has the scale %d, want %d", round, plan.scale, want)
		}
		turn++
	}
}
