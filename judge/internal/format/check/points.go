package check

// pointList is the points of a Repeat so far.
type pointList struct{}

// point enforces the rules on the point just read, and keeps it if checkPoints needs it.
func (r *repeatReader) point(int) error { panic("TODO") }

// checkPoints enforces the rules that need all the points.
func (r *repeatReader) checkPoints() error { panic("TODO") }
