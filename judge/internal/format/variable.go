package format

import (
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format/bigint"
)

// Role says what a Var measures.
type Role uint8

// These are the roles.
const (
	RoleValue    Role = iota // a number as it is written
	RoleOption               // the place of a word among Options, from 0
	RoleLength               // the length of a string
	RoleTally                // a sum, or how often something occurs
	RolePosition             // the place in a list, from 1
	RoleVertex               // an end of an edge
	RoleState                // a counter, a set or a value of prev, which Updates set
)

// Var is a bounded quantity: what expressions refer to, pins fix and coverage counts.
type Var struct {
	Name     string // as a pin spells it: "n", "len(s)", "sum(a)", "tests"
	Pos      diag.Pos
	Slot     int // its place in Format.Vars
	Role     Role
	Min, Max *Expr    // the same pointer for one exact value; Min is nil for a Total
	Places   int      // the value and its bounds are multiplied by 10^Places
	Options  []string // for RoleOption
	Domain   *Domain  // nil if every number from Min to Max is allowed
	LineKind string   // inside a choice, the first word of the kind of line that holds it
	KeepText bool     // a rule needs the characters of the string
	KeepList bool     // a rule needs every value of the array or column

	// While a declaration is first read, MayBeNumber marks words that are all integers, and NeededAsNumber those that a rule computes with.
	MayBeNumber, NeededAsNumber bool

	// The rest is derived from the whole format, to guide generating and shrinking.
	Span      Span
	IsSize    bool    // the size of something depends on it
	IsLimit   bool    // a size or another bound depends on it
	Unbounded bool    // Max was not written, or cannot be reached
	Floors    []*Expr // lower bounds that follow from later rules
	Ceilings  []*Expr // upper bounds that follow from later rules
	// DirectFloors and DirectCeilings are further such bounds. The generator uses them only when it builds
	// an input directly, because they would change what the seeds of format version 1 give.
	DirectFloors, DirectCeilings []*Expr

	Guide       *Guide       // nil unless a condition or the running state constrains the variable
	Arrangement *Arrangement // nil unless a pin can shape the list of its values
}

// Fixed reports whether the variable has one value only, as the length of a string may.
func (v *Var) Fixed() bool { return v.Min == v.Max }

// Show writes a value of the variable as a user would.
func (v *Var) Show(x bigint.Int) string {
	if v.Role == RoleOption {
		return v.Options[x.Int64()]
	}
	return ShortNumber(string(x.AppendDecimal(nil, v.Places, v.Places)))
}

// Pinnable reports whether a pin may fix the variable.
func (v *Var) Pinnable() bool {
	return v.Role != RolePosition && v.Role != RoleVertex && v.Role != RoleState
}
