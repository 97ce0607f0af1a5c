package syntax

// deriveDomains narrows the domains of variables by assertions such as prime(p).
func (p *parser) deriveDomains() {}
