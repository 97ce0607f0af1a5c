package pattern

// lengths says, for every number of characters, from which states a match can end after exactly that many.
// Each such set of states follows from the one before, so the sets repeat from some point on.
type lengths struct {
	layers    []stateSet // by the number of characters, up to the first repetition
	loopStart int        // the layer that follows the last
	shortest  int
	longest   int // if bounded
	bounded   bool
}

// stateSet has a bit for each state. It is a string so that it can be the key of a map.
type stateSet string

func (set stateSet) has(s State) bool { return set[s/8]>>(s%8)&1 == 1 }

// findLengths fills in the lengths. It returns false if the layers do not repeat soon enough.
func (a *Automaton) findLengths() bool {
	const maxLayers = 2 * maxStates
	sources := a.sources()
	bits := make([]byte, a.States()/8+1)
	for s, accepts := range a.accepting {
		if accepts {
			bits[s/8] |= 1 << (s % 8)
		}
	}
	known := map[stateSet]int{}
	for len(a.layers) <= maxLayers {
		layer := stateSet(bits)
		earlier, repeats := known[layer]
		if repeats {
			a.loopStart = earlier
			a.findExtremes()
			return true
		}
		known[layer] = len(a.layers)
		a.layers = append(a.layers, layer)
		clear(bits)
		for to, all := range sources {
			if !layer.has(State(to)) {
				continue
			}
			for _, from := range all {
				bits[from/8] |= 1 << (from % 8)
			}
		}
	}
	return false
}

// sources returns, for each state, those that have an edge to it.
func (a *Automaton) sources() [][]State {
	sources := make([][]State, a.States())
	for from, edges := range a.edges {
		for _, edge := range edges {
			sources[edge.To] = append(sources[edge.To], State(from))
		}
	}
	return sources
}

func (l *lengths) findExtremes() {
	for !l.HasLength(l.shortest) {
		l.shortest++
	}
	l.longest = len(l.layers) - 1
	for !l.HasLength(l.longest) {
		l.longest--
	}
	l.bounded = l.longest < l.loopStart
}

func (l *lengths) layerOf(length int) int {
	if length < len(l.layers) {
		return length
	}
	return l.loopStart + (length-l.loopStart)%(len(l.layers)-l.loopStart)
}

// CanEnd reports whether a match can end exactly some characters after a state, which may be Dead.
func (l *lengths) CanEnd(from State, after int) bool {
	return from != Dead && l.layers[l.layerOf(after)].has(from)
}

// HasLength reports whether some match has a length.
func (l *lengths) HasLength(length int) bool { return length >= 0 && l.CanEnd(Start, length) }

// Shortest returns the length of the shortest match.
func (l *lengths) Shortest() int { return l.shortest }

// Longest returns the length of the longest match, if there is a longest.
func (l *lengths) Longest() (length int, bounded bool) { return l.longest, l.bounded }

// LengthStep returns the greatest number that divides every difference between the lengths of two matches.
// It is 0 if all have one length.
func (l *lengths) LengthStep() int {
	step := 0
	for length := l.shortest; length < 2*len(l.layers); length++ {
		if !l.HasLength(length) {
			continue
		}
		for rest := length - l.shortest; rest != 0; {
			step, rest = rest, step%rest
		}
	}
	return step
}
