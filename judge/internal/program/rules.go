package program

import "github.com/gavel-judge/gavel/judge/internal/diag"

// Rules are what a problem asks of the build of a submission. Their JSON form is part of the workers' protocol.
type Rules struct {
	// Flags take the place of the language's own, if ReplacesFlags is set. They are taken literally, and
	// no path in them is shown to the build, because a problem may come from a stranger.
	Flags         []string
	ReplacesFlags bool
	// Make, if set, takes the place of the language's build. The Flags then follow the Makefile's own in each call of a compiler.
	Make *Make
	// FlagsForC are for the calls by which the Makefile of a program in C++ compiles C.
	FlagsForC []string `json:",omitempty"`
	// Forbidden are the calls and imports that the submission may not use.
	Forbidden []string
	// IsReference means that the program is the problem's reference, which must not fail for the sake of a rule.
	IsReference bool `json:",omitempty"`

	// FlagsPos is where the Flags are written.
	FlagsPos diag.Pos `json:"-" key:"-"`
}

// Any reports whether the rules change the build at all.
func (r Rules) Any() bool { return r.ReplacesFlags || r.Make != nil || len(r.Forbidden) > 0 }

// Make says how a submission is built by its own Makefile.
type Make struct {
	// Target is what to make. If it is empty, that is the Makefile's first target.
	Target string
	// Program is the file that is run, relative to the Makefile.
	Program string
}
