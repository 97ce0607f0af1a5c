package mutate

// truth returns the language's word for true or false.
func (s syntax) truth(value bool) string {
	words := [2]string{"false", "true"}
	switch s.family {
	case langC:
		words = [2]string{"0", "1"}
	case langPython:
		words = [2]string{"False", "True"}
	}
	if value {
		return words[1]
	}
	return words[0]
}

// changeCondition negates the condition of the "if" at i, and makes it always and never hold.
func changeCondition(f *file, i int) []Mutant {
	if !f.is(i, "if elif") || f.is(i+1, "constexpr let") {
		return nil
	}
	first, end := conditionOf(f, i)
	if end <= first || end-first > maxSpan {
		return nil
	}
	contains := func(list string) bool { return f.findBefore(first, end, list) >= 0 }
	if contains("= ; let") {
		return nil // It may declare a name.
	}
	text := f.text(first, end-1)
	always, never := f.truth(true), f.truth(false)
	if f.family == langGo {
		// To delete the condition could leave a variable unused, which does not compile.
		always, never = "true || ("+text+")", "false && ("+text+")"
	}
	mutants := []Mutant{f.replace(FixedCondition, first, end-1, always), f.replace(FixedCondition, first, end-1, never)}
	if contains("== != === !==") && !contains("&& || and or") {
		return mutants // A lone test of equality is already negated by swapOperator.
	}
	not := "!"
	if f.family == langPython {
		not = "not "
	}
	return append(mutants, f.replace(NegatedCondition, first, end-1, not+"("+text+")"))
}

// conditionOf returns the first token of the condition of the "if" at i, and the token after its last, or -1.
func conditionOf(f *file, i int) (first, end int) {
	first = i + 1
	switch f.family {
	case langPython:
		return first, f.findOneOf(first, ": else for if ) ] }")
	case langGo, langRust:
		end = f.findOneOf(first, "{ ; =>")
		if f.is(end, ";") { // A statement comes before the condition.
			first = end + 1
			end = f.findOneOf(first, "{ ; =>")
		}
		return first, end
	default:
		if !f.is(first, "(") {
			return first, -1
		}
		return first + 1, f.at(first).partner
	}
}

// dropOperand leaves out the operand after the "&&" or "||" at i, and the one before it if that is the first.
func dropOperand(f *file, i int) []Mutant {
	if !f.is(i, "&& || and or") || !isBinary(f, i) {
		return nil
	}
	same := "&& and"
	if f.is(i, "|| or") {
		same = "|| or"
	}
	isBoundary := func(j int) bool {
		const weaker = "|| or ? : ; , = := += -= *= |= &= ^= => -> { } if elif else for in while return lambda assert"
		isArrow := f.is(j, "->") && f.family == langC
		isMembership := f.is(j, "in") && !f.lineStartsWith(j, "for")
		return f.is(j, same) || (f.is(j, weaker) && !isArrow && !isMembership)
	}
	var mutants []Mutant
	end := f.find(i+1, func(j int) bool { return isBoundary(j) || f.is(j, ") ]") || (j > i+1 && f.startsNewLine(j)) })
	if end > i+1 {
		mutants = append(mutants, f.replace(DroppedOperand, i-1, end-1, f.at(i-1).text))
	}
	first := i
	for first > i-maxSpan && !f.startsNewLine(first) && !isBoundary(first-1) && !f.is(first-1, "( [") && !f.endsHeader(first-1) {
		first = f.beforeGroup(first-1) + 1
	}
	if first < i && first > i-maxSpan && !f.is(first-1, same) && end > i+1 {
		mutants = append(mutants, f.replace(DroppedOperand, first, i+1, f.at(i+1).text))
	}
	return mutants
}

// changeElse parts an "else if" from the "if" before it, or leaves out the branch of the "else" at i.
func changeElse(f *file, i int) []Mutant {
	change := func(kind Kind, last int, with string) []Mutant { return []Mutant{f.replace(kind, i, last, with)} }
	switch {
	case f.family == langPython && f.is(i, "elif"):
		return change(DroppedElse, i, "if")
	case !f.is(i, "else"):
		return nil
	case f.family == langPython && f.at(i).startsLine && f.is(i+1, ":") && followsPythonIf(f, i):
		return change(DroppedBranch, i, "elif False")
	case f.family == langPython, f.family == langRust && !endsInStatement(f, f.findOneOf(i, "{")):
		return nil // The "if" has a value, and so needs its "else".
	case f.is(i+1, "if") && f.family == langGo:
		return change(DroppedElse, i+1, "; if")
	case f.is(i+1, "if"):
		return change(DroppedElse, i+1, "if")
	case f.checksFlow() && mayLeaveFunction(f, i+1):
		return nil
	case f.isLanguage(langGo, langRust):
		return change(DroppedBranch, i, "else if false")
	}
	return change(DroppedBranch, i, "else if ("+f.truth(false)+")")
}

// endsInStatement reports whether the block of Rust that opens at a token seems to have no value.
func endsInStatement(f *file, open int) bool { return f.is(f.at(open).partner-1, "; }") }

// followsPythonIf reports whether the "else" at i belongs to an "if", and not to a loop or a "try".
func followsPythonIf(f *file, i int) bool {
	indent := f.indentOf(i)
	for j := i - 1; j >= max(0, i-10*maxSpan); j-- {
		if f.at(j).startsLine && f.at(j).parent < 0 && f.indentOf(j) <= indent {
			return f.is(j, "if elif")
		}
	}
	return false
}

// mayLeaveFunction reports whether the branch that starts at i has a statement which does not go on to the next.
func mayLeaveFunction(f *file, i int) bool {
	end := f.afterGroup(f.findOneOf(i, "{ ;"))
	for j := i; j < min(end, i+maxSpan); j++ {
		if f.is(j, "return throw panic") {
			return true
		}
	}
	return end <= i || end > i+maxSpan
}
