package program

// Rules are what a problem asks of the build of a submission. Their JSON form is part of the workers' protocol.
type Rules struct {
	// Flags take the place of the language's own, if ReplacesFlags is set.
	Flags         []string
	ReplacesFlags bool
	// Make, if set, takes the place of the language's build.
	Make *Make
	// Forbidden are the calls and imports that the submission may not use.
	Forbidden []string
}

// Make says how a submission is built by its own Makefile.
type Make struct {
	// Target is what to make. If it is empty, that is the Makefile's first target.
	Target string
	// Program is the file that is run, relative to the Makefile.
	Program string
}
