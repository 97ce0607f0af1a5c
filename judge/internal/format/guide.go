package format

// Guide is what the conditions of a format tell the generator about one variable.
type Guide struct{}
