package mutate

import (
	"math"
	"strconv"
	"strings"
)

// largeConstant is the value from which a constant is taken for a capacity, and not for a count.
const largeConstant = 20

// changeNumber makes the whole number at i off by one or, if it is a size or a capacity, too small.
func changeNumber(f *file, i int) []Mutant {
	t := f.at(i)
	if t.class != number || selectsField(f, i) || f.is(i-1, "case") || isExitStatus(f, i) {
		return nil
	}
	value, suffix, ok := parseWhole(t.text)
	if !ok {
		return nil
	}
	var mutants []Mutant
	add := func(kind Kind, n uint64) {
		mutants = append(mutants, f.replace(kind, i, i, strconv.FormatUint(n, 10)+suffix))
	}
	isArraySize := sizesArray(f, i)
	smaller := SmallerCap
	if isArraySize {
		smaller = SmallerArray
	}

	isExponent := f.is(i-1, "<< **") && f.at(i-2).class == number
	switch {
	case isExponent && value >= 8:
		add(smaller, value-1)
		add(smaller, value/2)
	case value >= largeConstant:
		add(smaller, value/2)
		if value >= 100 {
			add(smaller, value/10)
		}
		if value > 1e12 {
			add(smaller, 1e9)
		}
		if value >= 1e9 {
			add(smaller, 1e6)
		} else if !strings.ContainsAny(t.text, "eE.") {
			add(OffByOne, value-1)
		}
	case isArraySize:
		// A small Go array is usually a tuple, whose literals fix its size.
		if value > 1 && f.family != langGo {
			add(smaller, value-1)
		}
	default:
		add(OffByOne, value+1)
		// A 1 is not made 0 in "+ 1", which swapOperator already drops, or as a divisor, where 0 only crashes.
		isAdded := f.is(i-1, "+ -") && isBinary(f, i-1)
		isDivisor := f.is(i-1, "/ // %")
		if value > 1 || (value == 1 && !isAdded && !isDivisor) {
			add(OffByOne, value-1)
		}
	}
	return mutants
}

// decimalPattern captures the digits of a decimal literal, and the suffix that gives its type.
var decimalPattern = lazyAnchored(`([\d_']+(?:\.\d*)?(?:[eE]\+?\d+)?)([uUlLn]*|_?[iu](?:\d+|size))$`)

// parseWhole reads a literal that has a whole value. It also returns a suffix that gives another number the same
// type, which for a large float such as 1e9 starts with ".0".
func parseWhole(text string) (value uint64, suffix string, ok bool) {
	if strings.HasPrefix(text, "0x") {
		digits := strings.TrimRight(text, "uUlLn")
		value, err := strconv.ParseUint(digits, 0, 64)
		return value, text[len(digits):], err == nil
	}
	match := decimalPattern().FindStringSubmatch(text)
	if match == nil {
		return 0, "", false
	}
	digits := strings.NewReplacer("_", "", "'", "").Replace(match[1])
	suffix = match[2]
	value, err := strconv.ParseUint(digits, 10, 64)
	if err == nil {
		isOctal := digits[0] == '0' && digits != "0"
		return value, suffix, !isOctal
	}
	x, err := strconv.ParseFloat(digits, 64)
	if err != nil || x < largeConstant || x >= math.MaxInt64 || x != math.Trunc(x) {
		return 0, "", false
	}
	return uint64(x), ".0" + suffix, true
}

// selectsField reports whether the number at i names a member of a tuple, as in "pair.0" or "get<0>(pair)".
func selectsField(f *file, i int) bool {
	return f.is(i-1, ".") || (f.at(i).inTypeArgs && f.is(i-2, "get"))
}

// isExitStatus reports whether the number at i is passed to exit, or is returned by main.
func isExitStatus(f *file, i int) bool {
	if f.is(i-2, "exit Exit") {
		return true
	}
	body := f.at(i).parent
	parameters := f.at(body - 1).partner
	return f.is(i-1, "return") && f.is(parameters-1, "main")
}

// sizesArray reports whether the number at i is part of an array's size.
func sizesArray(f *file, i int) bool {
	if f.at(i).inTypeArgs {
		return true
	}
	open := f.at(i).parent
	if !f.is(open, "[") {
		repeatsList := f.family == langPython && f.is(i-2, "]") && f.is(i-1, "*")
		return repeatsList || f.is(open-1, "make Array malloc calloc")
	}
	switch f.family {
	case langGo: // [100]int
		after := f.at(f.at(open).partner + 1)
		return after.class == word && !after.startsLine
	case langRust: // [0; 100]
		return f.is(i-1, ";")
	case langC, langJava: // int a[100][100] or new int[100]
		for n := 0; n < maxNesting && f.is(open-1, "]"); n++ {
			open = f.at(open - 1).partner
		}
		return f.is(open-2, "new") || f.isType(open-2)
	default:
		return false
	}
}

// lowerNamedLimit replaces a library's name for the largest value with a number that real values can exceed.
func lowerNamedLimit(f *file, i int) []Mutant {
	lower := func(first, last int, with string) []Mutant { return []Mutant{f.replace(SmallerCap, first, last, with)} }
	// This is a name such as Long.MAX_VALUE, i64::MAX or math.inf, with no longer path before it.
	isMember := f.is(i, "MAX_VALUE MAX inf") && f.is(i-1, ". ::") && !f.is(i-3, "::")
	switch {
	case f.is(i, "INT_MAX Infinity"):
		return lower(i, i, "1000000")
	case f.is(i, "LLONG_MAX LONG_MAX INT64_MAX"):
		return lower(i, i, "1000000000LL")
	case f.is(i, "MaxInt MaxInt64"):
		return lower(i, i, "MaxInt32")
	case isMember && f.is(i-2, "Integer i32 u32"):
		return lower(i-2, i, "1000000")
	case isMember && f.is(i-2, "Long"):
		return lower(i-2, i, "1000000000L")
	case isMember && f.is(i-2, "math i64 u64 usize"):
		return lower(i-2, i, "1000000000")
	case f.is(i, "float") && f.is(i+2, `"inf" 'inf'`) && f.is(i+3, ")"):
		return lower(i, i+3, "1000000000")
	}
	return nil
}
