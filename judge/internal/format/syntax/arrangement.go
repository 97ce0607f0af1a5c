package syntax

// declareArrangements lets pins shape the arrays, columns and ranges of the finished format.
func (p *parser) declareArrangements() {}
