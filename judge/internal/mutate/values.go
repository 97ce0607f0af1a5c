package mutate

import "strings"

// extremeName matches the usual names of a value that is beyond all others.
var extremeName = lazyAnchored(`(?:(?i:l*_?inf(?:inity|ty)?_?l*|oo|["']-?inf["']|\w+_M(?:IN|AX)|M(?:IN|AX)_VALUE)|` +
	`M(?:in|ax)Int\d*|numeric_limits)$`)

// zeroExtreme puts 0 in place of a very small or very large value that starts at i, such as the first value of a
// best result. The value is assigned, or is the last argument of a call.
func zeroExtreme(f *file, i int) []Mutant {
	if !f.is(i-1, "= := ,") || f.at(i).inMacro || f.lineStartsWith(i, "const constexpr static final private") {
		return nil
	}
	const longest = 10
	end := f.find(i, func(j int) bool { return j > i+longest || f.is(j, ", ; ) ] }") || (j > i && f.startsNewLine(j)) })
	isArgument := f.is(i-1, ",")
	isModulus := strings.Contains(strings.ToLower(f.at(i-2).text), "mod")
	if end <= i || end > i+longest || (isArgument && !f.is(end, ")")) || isModulus || !isExtreme(f, i, end) {
		return nil
	}
	// The zero keeps the type, which a variable or an overloaded call may take from it.
	text := f.text(i, end-1)
	isDouble := f.at(end-1).class == number && strings.ContainsAny(text, ".e") && !strings.Contains(text, "0x")
	zero := "0"
	switch {
	case isDouble && f.family != langPython:
		zero = "0.0"
	case f.isLanguage(langC, langJava) && (isArgument || f.is(i-3, "auto var")):
		zero = "0 * (" + text + ")"
	}
	return []Mutant{f.replace(ZeroStart, i, end-1, zero)}
}

// isExtreme reports whether the tokens from first to just before end are a constant that is far from 0.
func isExtreme(f *file, first, end int) bool {
	found := false
	for i := first; i < end; i++ {
		value, _, _ := parseWhole(f.at(i).text)
		isLarge := value >= 1e8 || (f.is(first, "-") && value >= 1000) || (f.is(i-1, "<<") && value >= 27)
		isLimit := extremeName().MatchString(f.at(i).text) || (f.is(i, "MIN MAX") && f.is(i-1, "::"))
		isPartOfLimit := isLimit || f.is(i+1, ". ::") || f.is(i-1, "::") || f.isType(i)
		if f.at(i).class == word && !isPartOfLimit {
			return false
		}
		found = found || isLarge || isLimit
	}
	return found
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
