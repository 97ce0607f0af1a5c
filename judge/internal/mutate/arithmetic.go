package mutate

import (
	"strings"
)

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
	first := i
	for first > i-maxSpan && !f.startsNewLine(first) && !f.endsHeader(first-1) {
		before := first - 1
		isJoint := f.is(before, ". -> ::") || (f.is(before, "* / // % **") && isBinary(f, before))
		isOperand := f.endsOperand(f.at(before)) && !f.is(before, "++ --")
		if !isJoint && !isOperand {
			break
		}
		first = f.beforeGroup(before) + 1
	}
	isCutOff := f.is(first-1, "* ++ -- sizeof") || f.at(first-1).inTypeArgs || first <= i-maxSpan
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
	plus := i - 3 - (end - i)
	roundsUp := plus > first && f.is(plus, "+") && f.is(i-3, "-") && f.is(i-2, "1") && f.is(i-1, ")")
	if roundsUp && f.text(plus+1, i-4) == divisor {
		return []Mutant{f.replace(Rounding, plus-1, i-2, f.at(plus-1).text)}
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
	switch {
	case f.family == langPython && f.is(i, "sorted"):
		argumentEnd := f.findOneOf(i+2, ", )")
		if argumentEnd > i+2 {
			return []Mutant{f.replace(DroppedSort, i, closer, "list("+f.text(i+2, argumentEnd-1)+")")}
		}
	case f.is(i-1, ".") && f.is(i, "sort sorted toSorted") && (f.is(i-2, ") ]") || f.is(closer+1, ".")) && f.isLanguage(langJS, langJava):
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

// extremeName matches the usual names of a value that is beyond all others.
var extremeName = lazyAnchored(`(?i:l*_?inf(?:inity|ty)?_?l*|oo|["']-?inf["']|\w+_M(?:IN|AX)|M(?:IN|AX)_VALUE)$|M(?:in|ax)Int\d*$|numeric_limits$`)

// zeroExtreme puts 0 in place of a very small or very large first value that starts at i, such as that of a best result.
func zeroExtreme(f *file, i int) []Mutant {
	isAssigned := f.is(i-1, "= :=")
	if !isAssigned && !f.is(i-1, ",") || f.at(i).inMacro || f.lineStartsWith(i, "const constexpr static final private") {
		return nil
	}
	end := f.find(i, func(j int) bool { return f.is(j, ", ; ) ] }") || (j > i && f.startsNewLine(j)) })
	const longest = 10
	if end <= i || end > i+longest || (!isAssigned && !f.is(end, ")")) || strings.Contains(strings.ToLower(f.at(i-2).text), "mod") {
		return nil
	}
	isExtreme := false
	for j := i; j < end; j++ {
		value, _, _ := parseWhole(f.at(j).text)
		isLarge := value >= 1e8 || (f.is(i, "-") && value >= 1000) || (f.is(j-1, "<<") && value >= 27)
		isLimit := extremeName().MatchString(f.at(j).text) || (f.is(j, "MIN MAX") && f.is(j-1, "::"))
		isExtreme = isExtreme || isLarge || isLimit
		isPartOfLimit := isLimit || f.is(j+1, ". ::") || f.is(j-1, "::") || f.isType(j)
		if f.at(j).class == word && !isPartOfLimit {
			return nil
		}
	}
	if !isExtreme {
		return nil
	}
	// The zero keeps the type, which a variable or an overloaded call may take from it.
	text := f.text(i, end-1)
	zero := "0"
	isDouble := strings.ContainsAny(text, ".e") && f.at(end-1).class == number && !strings.Contains(text, "0x")
	switch {
	case isDouble && f.family != langPython:
		zero = "0.0"
	case f.isLanguage(langC, langJava) && (!isAssigned || f.is(i-3, "auto var")):
		zero = "0 * (" + text + ")"
	}
	return []Mutant{f.replace(ZeroStart, i, end-1, zero)}
}

// shiftCharacter puts the characters before and after it in place of the letter or digit in the literal at i.
func shiftCharacter(f *file, i int) []Mutant {
	t := f.at(i)
	match := characterPattern().FindStringSubmatch(t.text)
	if t.class != literal || match == nil || f.is(i-1, "case") {
		return nil
	}
	if match[1] == `"` && !f.isLanguage(langPython, langJS) {
		return nil
	}
	var mutants []Mutant
	for _, c := range []byte{match[2][0] - 1, match[2][0] + 1} {
		mutants = append(mutants, f.replace(OffByOne, i, i, match[1]+string(c)+match[3]))
	}
	return mutants
}

var characterPattern = lazyAnchored(`(b?'|")([0-9A-Za-z])(['"])$`)
