package generate

// buildInOrder makes an array whose elements are tied to those before them.
func (a *arrayBuilder) buildInOrder() bool { panic("TODO") }
