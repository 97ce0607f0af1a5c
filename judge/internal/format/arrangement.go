package format

// Arrangement is the ways in which a pin can shape the values of an array or a column.
type Arrangement struct{}
