package json

// Unversioned makes a Document of another tool's format, which has no version of gavel's.
type Unversioned struct{}

func (Unversioned) document() {}
