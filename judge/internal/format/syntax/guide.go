package syntax

// deriveGuides tells the generator how to meet the conditions of the finished format.
func (p *parser) deriveGuides() {}
