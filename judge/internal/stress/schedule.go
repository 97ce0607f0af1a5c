package stress

// schedule decides what the input of each round is made from. Users keep seeds to repeat a search, so a change
// to any number in this file is a change in behaviour.
type schedule struct {
	seed uint64
	// generators is how many generator programs make inputs.
	generators int
	// hasFormat says that the format makes inputs too, and maxTests is how many tests it allows in a file.
	hasFormat bool
	maxTests  int
	// hasValidators says that a program may reject an input that fits the format.
	hasValidators bool
	// hasOriginals says that some inputs, or all if there is no format, are changed cases.
	hasOriginals bool
}

// roundPlan says how to make the input of one round.
type roundPlan struct {
	seed uint64
	// generator is the index of the generator to run, or useFormat or useOriginals.
	generator int
	// scale and tests are options for the format. Zero leaves either to the seed.
	scale, tests int
}

const (
	useFormat    = -1
	useOriginals = -2
)

// plan returns the plan of a round. The generators and the format take turns.
func (s schedule) plan(round int) roundPlan {
	seed := roundSeed(s.seed, round)
	// A case often has a kind of answer that random inputs never have, so changed cases are of use even beside a format.
	const roundsPerOriginal = 3
	if s.hasOriginals && (!s.hasFormat || round%roundsPerOriginal == roundsPerOriginal-1) {
		return roundPlan{seed: seed, generator: useOriginals}
	}
	if s.hasOriginals {
		round -= round / roundsPerOriginal
	}
	sources := s.generators
	if s.hasFormat {
		sources++
	}
	source := round % sources
	if source < s.generators {
		return roundPlan{seed: seed, generator: source}
	}

	turn := round / sources
	plan := roundPlan{seed: seed, generator: useFormat, scale: scaleOfTurn(turn)}
	switch {
	case s.hasValidators && turn%3 != 0:
		// Most files are short, because a validator is unlikely to accept every one of many random tests.
		plan.tests = 1 + turn%2
	case plan.scale > 0:
		const valuesPerFile = 4000
		plan.tests = min(s.maxTests, max(valuesPerFile/plan.scale, 1))
	}
	return plan
}

// roundSeed hashes the seed of a search and the number of a round into the seed of that round.
// The result has 31 bits, so that any generator can read it as an int.
func roundSeed(seed uint64, round int) uint64 {
	x := (seed * 0x9e3779b97f4a7c15) ^ uint64(round)
	x *= 0xbf58476d1ce4e5b9
	x ^= x >> 29
	x *= 0x94d049bb133111eb
	return x >> 33
}

// scaleOfTurn returns the rough size of the input that the format makes on one of its turns. The first inputs
// grow from the smallest size. After them, mostly small sizes repeat in a cycle, in which 0 allows any size.
func scaleOfTurn(turn int) int {
	const growingTurns = 24
	if turn < growingTurns {
		return 1 + turn/3
	}
	cycle := [...]int{0, 3, 6, 10, 4, 20, 8, 50, 5, 12, 2, 200, 7, 30, 6, 1000}
	return cycle[(turn-growingTurns)%len(cycle)]
}
