package mutate

import "strings"

// operandEnd returns the token after the name, literal or bracket at i, with its members, indexes and arguments.
// It returns i if there is no such operand.
func operandEnd(f *file, i int) int {
	if !f.is(i, "(") && (f.at(i).class == symbol || !f.endsOperand(f.at(i))) {
		return i
	}
	end := f.afterGroup(i)
	for end < i+maxSpan && !f.startsNewLine(end) {
		// An operand right after a bracket shows that to be a cast.
		isCast := f.family != langPython && f.is(end-1, ")") && (f.at(end).class == number || f.isName(end)) && !f.is(end, "as")
		switch {
		case f.is(end, "( ["):
			end = f.afterGroup(end)
		case f.is(end, ". -> ::") && f.at(end+1).class == word:
			end += 2
		case isCast:
			end++
		default:
			return end
		}
	}
	return end
}

// productStart returns the first token of the product that ends just before i, or i if there is none.
func productStart(f *file, i int) int {
	const longest = 40
	first := i
	for first > i-longest && !f.startsNewLine(first) && !f.endsHeader(first-1) {
		before := first - 1
		isJoint := f.is(before, ". -> ::") || (f.is(before, "* / // % **") && isBinary(f, before))
		isOperand := f.endsOperand(f.at(before)) && !f.is(before, "++ --")
		if !isJoint && !isOperand {
			break
		}
		first = f.beforeGroup(before) + 1
	}
	isCutOff := f.is(first-1, "* ++ -- sizeof") || f.at(first-1).inTypeArgs || first <= i-longest
	if isCutOff {
		return i
	}
	return first
}

// changeRounding makes the division at i round up, or down if it is written to round up.
func changeRounding(f *file, i int) []Mutant {
	if !f.is(i, integerDivision(f.family)) || f.family == langJS {
		return nil
	}
	first, end := productStart(f, i), operandEnd(f, i+1)
	if first == i || end == i+1 {
		return nil
	}
	dividend, divisor := f.text(first, i-1), f.text(i+1, end-1)
	isFraction := f.at(i+1).class == number && strings.ContainsAny(divisor, ".e")
	if isFraction || strings.Contains(divisor, "++") || strings.Contains(divisor, "--") {
		return nil
	}
	// The dividend may be "(a + divisor - 1)".
	minus := i - 3
	plus := minus - (end - i)
	roundsUp := plus > first && f.is(plus, "+") && f.is(minus, "-") && f.is(minus+1, "1") && f.is(i-1, ")")
	if roundsUp && f.text(plus+1, minus-1) == divisor {
		return []Mutant{f.replace(Rounding, plus-1, minus+1, f.at(plus-1).text)}
	}
	return []Mutant{f.replace(Rounding, first, i-1, "("+dividend+" + "+divisor+" - 1)")}
}

// dropFraction writes a literal such as 2.0 as a whole number, where it may be all that keeps a division exact.
func dropFraction(f *file, i int) []Mutant {
	whole, hasFraction := strings.CutSuffix(f.at(i).text, ".0")
	isFactor := f.is(i-1, "* /") || f.is(i+1, "* /")
	if f.at(i).class != number || !hasFraction || !isFactor || !f.isLanguage(langC, langJava) {
		return nil
	}
	return []Mutant{f.replace(Rounding, i, i, whole)}
}

// dropModulus leaves out the "%" at i with its operand. A small number is taken for part of the logic, as in
// "n % 2", which no one forgets.
func dropModulus(f *file, i int) []Mutant {
	if !f.is(i, "%") || !isBinary(f, i) || f.isString(i-1) {
		return nil
	}
	end := operandEnd(f, i+1)
	value, _, isWhole := parseWhole(f.at(i + 1).text)
	if end == i+1 || (isWhole && value < 10 && !f.is(end, "**")) || f.is(end, "== != === !== ** as") {
		return nil
	}
	return []Mutant{f.replace(DroppedModulus, i-1, end-1, f.at(i-1).text)}
}

// dropCall leaves out the call of abs or of a sort at i, and keeps what it is given. A sort that is a statement of
// its own is left to dropStatement.
func dropCall(f *file, i int) []Mutant {
	closer := f.at(i + 1).partner
	if !f.is(i+1, "(") || closer < 0 || closer > i+maxSpan || isDefinition(f, i) {
		return nil
	}
	isInChain := f.is(i-1, ".") && (f.is(i-2, ")") || f.is(closer+1, "."))
	switch {
	case f.family == langPython && f.is(i, "sorted"):
		argumentEnd := f.findOneOf(i+2, ", )")
		if argumentEnd > i+2 {
			return []Mutant{f.replace(DroppedSort, i, closer, "list("+f.text(i+2, argumentEnd-1)+")")}
		}
	case isInChain && f.is(i, "sort sorted toSorted") && f.isLanguage(langJS, langJava):
		return []Mutant{f.replace(DroppedSort, i-1, closer, "")}
	case !f.is(i, "abs Abs fabs fabsl labs llabs"):
	case f.is(i-1, ".") && closer == i+2:
		return []Mutant{f.replace(DroppedAbs, i-1, closer, "")}
	case f.is(i-1, ". ::") && f.is(i-2, "std Math math"):
		return []Mutant{f.replace(DroppedAbs, i-2, i, "")}
	case !f.is(i-1, ". :: ->"):
		return []Mutant{f.replace(DroppedAbs, i, i, "")}
	}
	return nil
}
