// Package mutate makes mutants of a program: copies with one small mistake of
// the sort that contestants make.
//
// It works on tokens and knows no types, so a few mutants do not build and
// some behave like the original. The caller finds out which.
//
// [Mutants] cuts the source into tokens (lex.go) by the syntax of its language
// (syntax.go), and marks their brackets, macros and set-up code (parse.go), and
// the variables that they name (variables.go). The result is a file, which
// answers questions about the code around a token (file.go). Each rule then
// looks at each token, and returns the mutants that it can make there
// (operators.go, numbers.go, values.go, arithmetic.go, conditions.go, loops.go,
// statements.go, wrongvariable.go, narrow.go).
//
// Many mutants can share one build. [FindSites] finds the ranges of the source
// that can be written several times (sites.go, with a parser for each language).
// [Sites.Combine] writes a [Schema], in which a test of an environment variable
// chooses one copy of each range (schema.go, dialect.go).
package mutate

import (
	"cmp"
	"context"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/interrupt"
)

// Kind names a mistake, in words fit for a report.
type Kind string

// These are the kinds of mistake.
const (
	Boundary         Kind = "boundary"
	Comparison       Kind = "changed comparison"
	OffByOne         Kind = "off by one"
	SwappedOperator  Kind = "swapped operator"
	NegatedCondition Kind = "negated condition"
	DroppedStatement Kind = "dropped statement"
	NarrowedType     Kind = "narrowed type"
	SmallerArray     Kind = "smaller array"
	SmallerCap       Kind = "smaller cap"
	FixedCondition   Kind = "fixed condition"
	DroppedOperand   Kind = "dropped operand"
	DroppedElse      Kind = "dropped else"
	DroppedBranch    Kind = "dropped branch"
	WrongVariable    Kind = "wrong variable"
	ShorterLoop      Kind = "shorter loop"
	Rounding         Kind = "rounding"
	DroppedModulus   Kind = "dropped modulus"
	DroppedAbs       Kind = "dropped abs"
	DroppedSort      Kind = "dropped sort"
	ZeroStart        Kind = "zero as first value"
)

// maxSource is the length of the longest source that is mutated. It limits the
// memory used, because each mutant may hold a copy of much of the source.
const maxSource = 1 << 20

// Mutant replaces source[Start:End] by With. Line and Column give the place of
// Start, counting lines and characters from 1.
type Mutant struct {
	Kind         Kind
	Line, Column int
	Start, End   int
	With         string
}

// Apply returns a changed copy of the source that the mutant was made from.
func (m Mutant) Apply(source []byte) []byte {
	return slices.Concat(source[:m.Start], []byte(m.With), source[m.End:])
}

// Supports reports whether Mutants knows the language with this id.
func Supports(language string) bool {
	_, ok := syntaxOf(language)
	return ok
}

// rule returns the mutants of one kind of mistake that can be made at the token i.
type rule func(f *file, i int) []Mutant

// Mutants returns the mutants of source in source order, without duplicates.
// There are none for an unsupported language or a source over 1 MiB. The only error is that of ctx.
func Mutants(ctx context.Context, language string, source []byte) (mutants []Mutant, err error) {
	defer interrupt.Catch(&err)
	poller := interrupt.NewPoller(ctx)
	syn, ok := syntaxOf(language)
	if !ok || len(source) > maxSource {
		return nil, nil
	}
	f := parse(poller, syn, string(source))
	rules := []rule{
		swapOperator, swapWord, lowerNamedLimit, changeNumber, shiftCharacter, zeroExtreme, changeRounding, dropFraction,
		dropModulus, dropCall, shortenLoop, changeCondition, dropOperand, changeElse, dropStatement, swapVariable,
	}
	var found []Mutant
	for i, t := range f.code {
		poller.Step()
		if t.inSetUp {
			continue
		}
		for _, apply := range rules {
			found = append(found, apply(f, i)...)
		}
	}
	found = append(found, narrowTypes(poller, f)...)

	found = slices.DeleteFunc(found, func(m Mutant) bool { return m.With == f.source[m.Start:m.End] })
	slices.SortStableFunc(found, func(a, b Mutant) int {
		poller.Step()
		return Compare(a, b)
	})
	mutants = slices.CompactFunc(found, func(a, b Mutant) bool { return Compare(a, b) == 0 })
	locate(mutants, f.source)
	return mutants, nil
}

// Compare orders mutants by their place and their new text. It leaves out the kind, because two rules may
// make the same edit.
func Compare(a, b Mutant) int {
	return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End), cmp.Compare(a.With, b.With))
}

// locate fills in the lines and columns of mutants that are in source order.
func locate(mutants []Mutant, source string) {
	const byteOrderMark = '\ufeff'
	offset := 0
	line, column := 1, 1
	for i := range mutants {
		for _, r := range source[offset:mutants[i].Start] {
			if r == '\n' {
				line++
				column = 1
			} else if r != byteOrderMark {
				column++
			}
		}
		offset = mutants[i].Start
		mutants[i].Line = line
		mutants[i].Column = column
	}
}
