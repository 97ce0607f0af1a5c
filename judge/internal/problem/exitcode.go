package problem

// ExitRule says where the exit status that is expected of a program comes from.
type ExitRule string

// These are the rules. The zero ExitRule means that nothing was said.
const (
	// GivenExit expects the Status of the ExitCode.
	GivenExit ExitRule = "given"
	// AnyExit accepts every status, though not a crash.
	AnyExit ExitRule = "any"
	// ReferenceExit expects the status that the reference ends with.
	ReferenceExit ExitRule = "reference"
	// PreferredReferenceExit is ReferenceExit if there is a reference, and else GivenExit. No spec names it: it is the
	// rule of a case that has arguments or files and says nothing of its exit status.
	PreferredReferenceExit ExitRule = "preferred_reference"
)

// ExitCode says how a program must end.
type ExitCode struct {
	Rule   ExitRule
	Status int
}

// AsksReference reports whether the status is left to the reference.
func (e ExitCode) AsksReference() bool {
	return e.Rule == ReferenceExit || e.Rule == PreferredReferenceExit
}
