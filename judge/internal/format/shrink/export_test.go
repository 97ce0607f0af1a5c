package shrink

// CountTokens is the first measure by which one input is smaller than another.
func CountTokens(input []byte) int { return countTokens(input) }
