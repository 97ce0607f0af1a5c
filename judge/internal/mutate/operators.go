package mutate

// swapOperator puts other operators in place of the one at i.
func swapOperator(f *file, i int) []Mutant {
	if f.at(i).class != symbol {
		return nil
	}
	text := f.at(i).text
	var mutants []Mutant
	add := func(kind Kind, with string) { mutants = append(mutants, f.replace(kind, i, i, with)) }

	if f.family == langRust && f.is(i, ".. ..=") && !f.is(i+1, "] ) } , {") {
		add(Boundary, counterpart(text, "..", "..="))
	}
	if !isBinary(f, i) {
		return mutants
	}
	hasStringOperand := f.isString(i-1) || f.isString(i+1)
	switch text {
	case "<", "<=", ">", ">=":
		add(Boundary, counterpart(text, "<", "<=", ">", ">="))
		// To reverse the test of a counting loop gives a loop that never runs, which any case catches.
		testsLoop := f.is(i-2, ";")
		if !testsLoop {
			add(Comparison, counterpart(text, "<", ">", "<=", ">="))
		}
	case "==", "!=", "===", "!==":
		add(Comparison, counterpart(text, "==", "!=", "===", "!=="))
		if f.is(i, "== ===") && f.at(i+1).class == number {
			add(Boundary, ">=")
			if !f.is(i+1, "0") {
				add(Boundary, "<=")
			}
		}
	case "+", "-":
		joinsLists := f.is(i+1, "[")
		movesIterator := f.closes(i-1, "begin end")
		if hasStringOperand || joinsLists || movesIterator {
			break
		}
		if f.is(i+1, "1") && !f.is(i+2, "* / // % ** .") {
			mutants = append(mutants, f.replace(OffByOne, i, i+1, ""))
		}
		// In sort(a, a+n), to write a-n only crashes.
		movesPointer := f.family == langC && f.is(f.at(i).parent-1, "sort fill reverse unique lower_bound upper_bound")
		if !movesPointer {
			add(SwappedOperator, counterpart(text, "+", "-"))
		}
	case "*":
		// Python repeats a string or a list with "*".
		repeats := f.family == langPython && (f.isString(i-1) || f.is(f.at(i-1).partner-1, "= ["))
		if !repeats {
			add(SwappedOperator, integerDivision(f.family))
		}
	case "/", "//":
		add(SwappedOperator, "*")
	case "%":
		if !f.isString(i - 1) {
			add(SwappedOperator, integerDivision(f.family))
		}
	case "&&", "||", "&", "|":
		endsClosureParameters := f.family == langRust && text == "|" && f.touchesNext(i-1)
		if !endsClosureParameters {
			add(SwappedOperator, counterpart(text, "&&", "||", "&", "|"))
		}
	case "^":
		add(SwappedOperator, "|")
	case "<<", ">>":
		// In C++ these usually read or write a stream.
		surelyShifts := f.family != langC || f.is(i-1, "1 1LL 1ll") || (text == ">>" && f.is(i+1, "1"))
		if surelyShifts {
			add(SwappedOperator, counterpart(text, "<<", ">>"))
		}
	case "+=", "-=", "*=", "|=", "^=", "&=":
		add(SwappedOperator, "=")
		if f.is(i, "+= -=") && !hasStringOperand {
			add(SwappedOperator, counterpart(text, "+=", "-="))
		}
	}
	return mutants
}

// isBinary reports whether the symbol at i stands between two operands, and so is not a sign, a pointer, a
// reference or a bracket.
func isBinary(f *file, i int) bool {
	before := f.at(i - 1)
	followsTypeArgs := before.inTypeArgs && f.is(i-1, "> >> >>>")
	if f.at(i).inTypeArgs || followsTypeArgs || !f.endsOperand(before) || f.is(i+1, ") , ] ; >") {
		return false
	}
	if f.endsHeader(i - 1) {
		return false
	}
	if !f.is(i, "* & && - +") {
		return true
	}

	switch f.family {
	case langC:
		// The symbol is not binary if it follows a type, as in "int *p", or a cast, as in "(int) -x".
		name := i - 1
		if f.is(name, ")") && !f.closes(name, "sizeof") {
			name--
		}
		followsFirstWord := f.is(i-2, "; { } const")
		inHeader := f.is(i-2, "(") && f.is(i+2, "= :")
		declares := f.is(i, "* & &&") && (followsFirstWord || inHeader)
		return !declares && !f.isType(name)
	case langGo:
		// Only a pointer type has a space before its "*" and none after it, or follows "[]".
		spacedAsPointer := !f.touchesNext(i-1) && f.touchesNext(i)
		isPointer := f.is(i, "*") && (spacedAsPointer || f.is(i-2, "["))
		return !f.at(i).startsLine && !isPointer
	default:
		return true
	}
}

func integerDivision(language family) string {
	if language == langPython {
		return "//"
	}
	return "/"
}

// counterpart takes a list of pairs, and returns the other member of the pair that holds text, or "".
func counterpart(text string, pairs ...string) string {
	for i, member := range pairs {
		if member == text {
			return pairs[i^1]
		}
	}
	return ""
}

// swapWord puts its opposite in place of the word at i.
func swapWord(f *file, i int) []Mutant {
	if f.at(i).class != word {
		return nil
	}
	opposite := oppositeWord(f, i)
	if opposite == "" {
		return nil
	}
	return []Mutant{f.replace(SwappedOperator, i, i, opposite)}
}

// oppositeWord returns the opposite of the word at i, or "" if it has none that is worth trying there.
func oppositeWord(f *file, i int) string {
	text := f.at(i).text
	switch text {
	case "and", "or":
		return counterpart(text, "and", "or")
	case "true", "false", "True", "False":
		if f.is(i-1, "while") || f.is(i-2, "while") {
			return ""
		}
		return counterpart(text, "true", "false", "True", "False")
	case "first", "second":
		if f.family == langC && f.is(i-1, ". ->") {
			return counterpart(text, "first", "second")
		}
	case "continue":
		return "break"
	case "break":
		if !isGuardedJump(f, i) {
			return ""
		}
		return "continue"
	}

	// Any other word has an opposite only where it is the name in a call.
	if isDefinition(f, i) || !f.is(i+1, "(") {
		return ""
	}
	if f.family == langC && f.is(i, "any all") {
		return "" // In C++, all(v) is usually a macro for a pair of iterators.
	}
	return counterpart(text, "min", "max", "Min", "Max", "fmin", "fmax", "min_element", "max_element",
		"floor", "ceil", "Floor", "Ceil", "lower_bound", "upper_bound", "any", "all")
}

// isDefinition reports whether the name at i, if a "(" follows, is that of a function being defined and not called.
func isDefinition(f *file, i int) bool {
	return !f.at(i).startsLine && (f.isName(i-1) || f.is(i-1, "func fn def function"))
}
