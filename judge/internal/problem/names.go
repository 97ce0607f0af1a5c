package problem

// Names are all that a problem is called by those who hand it in.
type Names struct {
	ID      string
	Aliases []string
}
