package format

// Points is the rules that the points of a Repeat must follow.
type Points struct{ X, Y *Var }
