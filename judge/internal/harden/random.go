package harden

import "math/rand/v2"

// Each user of random numbers has a stream of its own, so that how many it draws does not affect the others.
const (
	mutantStream = iota
	largestStream
	boundsStream
	everyShapeStream
	// firstPoolStream is that of the first scope's pool. Those of the other scopes follow.
	firstPoolStream
)

func newRandom(seed uint64, stream int) *rand.Rand {
	return rand.New(rand.NewPCG(seed, uint64(stream)))
}

// shortSeed draws the seed of a recipe. It is short, because it may be saved in a case set for people to read.
func shortSeed(random *rand.Rand) uint64 { return random.Uint64N(1_000_000) }
