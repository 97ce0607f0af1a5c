package program

import "sync"

// CheckedKind is one of the builds with which a program in C or C++ is checked for memory errors.
// Each is a debug build with settings of its own, and with memcheck/runtime.c linked in.
type CheckedKind int

// These are the kinds of checked build.
const (
	// Thorough is not optimized, since an optimizer removes unused blocks and stores, and their faults with them.
	// Its uninitialized memory holds a pattern.
	Thorough CheckedKind = iota
	// Quick is optimized. It is for a program that is too slow or too deep for Thorough, or that links only when optimized.
	Quick
	// Zeroed is Thorough with zeros in uninitialized memory. Where the two behave differently, the program reads such memory.
	Zeroed

	checkedKinds = iota
)

// checkedBuilds has those of a program's checked builds that have been asked for. Its variants share them.
type checkedBuilds struct {
	mu     sync.Mutex
	builds [checkedKinds]*Program
}
