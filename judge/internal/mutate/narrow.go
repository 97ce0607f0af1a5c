package mutate

import (
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// narrowTypes turns 64-bit types into 32-bit ones. One mutant narrows all the integers and another all the floats,
// since to narrow one alone seldom builds. Where the language converts by itself, each is also narrowed alone.
func narrowTypes(poller *interrupt.Poller, f *file) []Mutant {
	var mutants, integers, floats []Mutant
	for i := 0; i < len(f.code); i++ {
		poller.Step()
		last, with := narrowerType(f, i)
		if with == "" {
			continue
		}
		single := f.replace(NarrowedType, i, last, with)
		if f.is(last, "double Double float64 f64 Float64Array nextDouble parseDouble") {
			floats = append(floats, single)
		} else {
			integers = append(integers, single)
		}
		isCast := f.is(i-1, "(") && f.is(last+1, ")")
		javaConverts := f.family == langJava && (isCast || f.at(i).class == number)
		if f.isLanguage(langC, langJS) || javaConverts {
			mutants = append(mutants, single)
		}
		i = last
	}
	for _, group := range [][]Mutant{integers, floats} {
		if len(group) > 0 {
			mutants = append(mutants, combine(f.source, group))
		}
	}
	if f.family == langGo {
		mutants = append(mutants, wrapGoSums(f)...)
	}
	return mutants
}

// narrowerType returns the narrower form of the type or literal that starts at i, and the last token that this
// replaces. The form is empty if there is none.
func narrowerType(f *file, i int) (last int, with string) {
	t := f.at(i)
	last = i
	if f.family == langC {
		// A type may take up to three words, as "long long int" does. A "long double" is left alone.
		switch {
		case t.text == "long" && f.is(i+1, "double"):
			return i, ""
		case t.text == "long":
			for last < i+2 && f.is(last+1, "long int") {
				last++
			}
		case f.is(i-1, "long"):
			return i, ""
		}
	}
	for pair := range strings.FieldsSeq(f.narrower) {
		wide, narrow, _ := strings.Cut(pair, "=")
		if t.class == word && t.text == wide {
			return last, narrow
		}
		// A literal may end in the name of its type, as 1i64 does.
		digits, hasSuffix := strings.CutSuffix(t.text, wide)
		if t.class == number && hasSuffix {
			return last, digits + narrow
		}
	}
	value, suffix, ok := parseWhole(t.text)
	if ok && value < 1<<31 && isOneOf(suffix, "L l LL ll ULL ull") {
		return last, strings.TrimRight(t.text, "Ll")
	}
	return i, ""
}

// combine returns one mutant that makes the edits of several, which must be in source order.
func combine(source string, parts []Mutant) Mutant {
	var with strings.Builder
	end := parts[0].Start
	for _, part := range parts {
		with.WriteString(source[end:part.Start])
		with.WriteString(part.With)
		end = part.End
	}
	return Mutant{Kind: parts[0].Kind, Start: parts[0].Start, End: end, With: with.String()}
}

// wrapGoSums makes each "+=" and "*=" overflow as it would in 32 bits. Go's int cannot be narrowed by name,
// because len, range and the library all return it.
func wrapGoSums(f *file) []Mutant {
	var mutants []Mutant
	for i := range f.code {
		if !startsStatement(f, i) || f.is(i, f.keywords) {
			continue
		}
		last := statementEnd(f, i)
		operator := f.find(i, func(j int) bool { return j > last || f.is(j, "+= *=") })
		if operator <= i || operator >= last || f.isString(operator-1) || f.isString(operator+1) {
			continue
		}
		target := f.text(i, operator-1)
		wrap := target + " = (" + target + "+1<<31)&(1<<32-1) - 1<<31"
		mutants = append(mutants, f.replace(NarrowedType, i, last, f.text(i, last)+"; "+wrap))
	}
	return mutants
}
