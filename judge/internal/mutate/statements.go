package mutate

import "strings"

// dropStatement leaves out the statement that starts at i.
func dropStatement(f *file, i int) []Mutant {
	if !startsStatement(f, i) {
		return nil
	}
	last := statementEnd(f, i)
	if last < i || !isDroppable(f, i, last) {
		return nil
	}
	with := ""
	switch {
	case f.family == langPython:
		with = "pass"
	case f.family == langGo && last > i:
		// To delete it could leave a variable or an import unused, which does not compile.
		with = "if false { " + f.text(i, last) + " }"
	case f.family == langJS && !f.is(last+1, ";"):
		with = ";"
	}
	return []Mutant{f.replace(DroppedStatement, i, last, with)}
}

// startsStatement reports whether a statement inside a function starts at i.
func startsStatement(f *file, i int) bool {
	t := f.at(i)
	if t.inMacro || (t.class != word && !f.is(i, "++ -- *")) {
		return false
	}
	if f.family == langPython {
		followsHeader := f.is(i-1, ":") && f.lineStartsWith(i, "if elif else for while")
		return t.parent < 0 && (t.startsLine || f.is(i-1, ";") || followsHeader)
	}

	inBlock := f.is(t.parent, "{") || (f.family == langJS && t.parent < 0)
	inType := f.is(t.parent-1, "struct interface enum") || f.is(t.parent-2, "struct class enum interface")
	if !inBlock || inType {
		return false
	}
	switch {
	case f.family == langGo:
		return t.startsLine && (f.endsOperand(f.at(i-1)) || f.is(i-1, "{ } : return"))
	case f.is(i-1, "; { } else"):
		return true
	case f.closes(i-1, "if for while"):
		return f.family != langRust
	}
	return f.family == langJS && t.startsLine && f.endsOperand(f.at(i-1))
}

// statementEnd returns the last token of the simple statement that starts at i, or -1.
func statementEnd(f *file, i int) int {
	needsSemicolon := f.isLanguage(langC, langJava, langRust)
	end := f.find(i+1, func(j int) bool {
		if f.is(j, "; }") {
			return true
		}
		if needsSemicolon || !f.at(j).startsLine {
			return false
		}
		// In Go and JavaScript, a statement goes on to the next line after an operator or before a dot.
		followsOperator := f.at(j-1).class == symbol && !f.is(j-1, ") ] } ++ --")
		continues := f.family != langPython && (followsOperator || f.is(j, "."))
		return !continues
	})
	if end < 0 || (needsSemicolon && !f.is(end, ";")) {
		return -1
	}
	return end - 1
}

// isGuardedJump reports whether the break, continue or return at i is in an "if" that has no "else", so that
// control has somewhere to go without it. In Python, any break or continue counts.
func isGuardedJump(f *file, i int) bool {
	if f.family == langPython {
		return !f.is(i, "return") || (f.is(i-1, ":") && f.lineStartsWith(i-1, "if"))
	}
	if f.is(i-1, ")") {
		return f.closes(i-1, "if")
	}
	block := f.at(i).parent
	condition := f.at(block - 1).partner
	hasElse := f.is(f.at(block).partner+1, "else")
	return f.is(condition-1, "if") || (f.lineStartsWith(block, "if") && !hasElse)
}

// ioWords mark the statements that read or write. Without one of those a program fails every case, so to drop it
// tells nothing.
const ioWords = "cin cout cerr scanf printf fprintf puts putchar gets getline fgets fflush " +
	"fmt bufio Flush Scan System print println writeln write input stdin stdout stderr console read_line main"

// isDroppable reports whether a statement is an assignment, a call or an early exit. A declaration is not
// droppable, because the program would not build without it.
func isDroppable(f *file, first, last int) bool {
	if f.is(first, "break continue") {
		return !f.checksFlow() || isGuardedJump(f, first)
	}
	if f.is(first, "return") {
		return isGuardedJump(f, first)
	}
	for i := first; i <= last; i++ {
		if f.is(i, ioWords) || f.at(i).inSetUp {
			return false
		}
	}
	if f.is(first, f.keywords) || f.is(first, "super try except finally auto") || f.is(last, ": , {") {
		return false
	}

	after := afterTarget(f, first, last)
	switch {
	case after > last:
		return f.is(last, ")") || f.is(first, "++ --")
	case f.family == langPython && f.is(after, "="):
		return reassigns(f, first, after)
	}
	return f.is(after, "= += -= *= /= //= %= |= &= ^= <<= >>= ++ --")
}

// afterTarget returns the token after what a statement assigns to or calls. That target is made of names, which
// are joined by dots, indexes and calls.
func afterTarget(f *file, first, last int) int {
	hasTuples := f.isLanguage(langGo, langPython)
	return f.find(first+1, func(j int) bool {
		isJoinedName := f.at(j).class == word && f.at(j-1).class == symbol && !f.is(j-1, ") ]")
		isJoint := f.is(j, ". -> :: [ (") || (hasTuples && f.is(j, ","))
		return j > last || (!isJoinedName && !isJoint)
	})
}

// reassigns reports whether a Python assignment changes something that exists. To drop the first assignment to a
// name only raises NameError.
func reassigns(f *file, first, equals int) bool {
	if strings.ContainsAny(f.text(first, equals), "[.") {
		return true
	}
	for j := first - 1; j >= max(0, first-10*maxSpan); j-- {
		if f.code[j].text == f.code[first].text {
			return true
		}
		if f.code[j].text == "def" {
			break
		}
	}
	return false
}
