package mutate

// shortenLoop makes the counting loop at i start one later, and end one earlier. A bound that ends in a number is
// left to changeNumber.
func shortenLoop(f *file, i int) []Mutant {
	switch {
	case f.family == langPython && f.is(i, "range") && f.is(i+1, "("):
		return shortenRange(f, i+1)
	case f.family == langRust && f.is(i, "for"):
		in := f.findOneOf(i, "in {")
		end := f.findOneOf(in+1, "{")
		dots := f.findBefore(in+1, end, "..")
		if in < 0 || dots < 0 {
			return nil
		}
		return append(moveBound(f, in+1, dots, "+"), moveBound(f, dots+1, end, "-")...)
	case f.is(i, "for") && f.family == langGo:
		return shortenThreeParts(f, i+1, f.findOneOf(i, "{"))
	case f.is(i, "for") && f.is(i+1, "("):
		return shortenThreeParts(f, i+2, f.at(i+1).partner)
	}
	return nil
}

// shortenThreeParts is shortenLoop for a head such as "i = a; i < b; i++", from first to just before end.
func shortenThreeParts(f *file, first, end int) []Mutant {
	semicolon := f.findBefore(first, min(end, first+maxSpan), ";")
	if semicolon < 0 {
		return nil
	}
	testEnd := f.findOneOf(semicolon+1, "; && || and or")
	comparison := f.findBefore(semicolon+1, testEnd, "< <= > >=")
	if comparison < 0 {
		return nil
	}
	onward, back := "+", "-"
	if f.is(comparison, "> >=") {
		onward, back = back, onward
	}
	var mutants []Mutant
	if equals := f.findBefore(first, semicolon, "= :="); equals >= 0 {
		mutants = moveBound(f, equals+1, f.findOneOf(equals, ", ;"), onward)
	}
	// To make "<=" strict is a mutant of swapOperator.
	if f.is(comparison, "< >") {
		mutants = append(mutants, moveBound(f, comparison+1, testEnd, back)...)
	}
	return mutants
}

// shortenRange is shortenLoop for the arguments of Python's range, which open at a token.
func shortenRange(f *file, open int) []Mutant {
	end := f.findOneOf(open+1, ", )")
	if end <= open+1 {
		return nil
	}
	if f.is(end, ")") {
		return append(moveBound(f, open+1, end, "-"), f.replace(ShorterLoop, open, open, "(1, "))
	}
	stopEnd := f.findOneOf(end+1, ", )")
	onward, back := "+", "-"
	if f.is(stopEnd, ",") && f.is(stopEnd+1, "-") {
		onward, back = back, onward
	}
	return append(moveBound(f, open+1, end, onward), moveBound(f, end+1, stopEnd, back)...)
}

// moveBound adds or subtracts 1 from the tokens from first to just before end.
func moveBound(f *file, first, end int, sign string) []Mutant {
	last := f.at(end - 1)
	if end <= first || !f.endsOperand(last) || f.closes(end-1, "begin end rbegin rend") {
		return nil
	}
	text := f.text(first, end-1)
	if f.findBefore(first, end, "<< >> & | ^ ? as") >= 0 {
		text = "(" + text + ")"
	} else if last.class == number {
		return nil
	}
	return []Mutant{f.replace(ShorterLoop, first, end-1, text+" "+sign+" 1")}
}
