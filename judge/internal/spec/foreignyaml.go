package spec

import (
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// isMeantAsCaseSet tells a case set in a bare folder from a spec or another tool's YAML. A file
// that is meant as a case set and is broken must fail, or its cases would go unjudged.
// The root is not present if the file could not be parsed.
func isMeantAsCaseSet(file string, root yamlnode.Node) bool {
	switch {
	case !root.Present():
		return hasCaseSetLines(file)
	case root.IsList():
		return slices.ContainsFunc(root.List(), isCaseWithAnswer)
	case !root.IsMapping():
		return hasCaseSetLines(file) // With its colons missing, a case set is one long text.
	}
	return isCaseWithAnswer(root) || slices.ContainsFunc(root.Pairs(), holdsCases)
}

// holdsCases reports whether a key at the top of a file has cases under it, however they are misspelt.
func holdsCases(pair yamlnode.Pair) bool {
	items := pair.Value.OneOrList()
	switch strings.ToLower(pair.Name) {
	case "cases", "case", "invalid_inputs":
		// A spec has the key "cases" too, but lists paths under it.
		return slices.ContainsFunc(items, func(item yamlnode.Node) bool {
			return !item.IsScalar() || inputKey().MatchString(item.Text())
		})
	}
	return pair.Value.IsList() && slices.ContainsFunc(items, isCaseWithAnswer)
}

// isCaseWithAnswer reports whether a value is a mapping with text for an input and for an output.
func isCaseWithAnswer(n yamlnode.Node) bool {
	has := func(key string) bool {
		return slices.ContainsFunc(n.Pairs(), func(pair yamlnode.Pair) bool { return pair.Name == key && pair.Value.IsScalar() })
	}
	return n.IsMapping() && has("input") && has("output")
}

// inputKey matches the key of a case that YAML reads as text, because its colon or the space after that is missing.
var inputKey = text.LazyRegexp(`input:|\binput[ =]`)

// caseSetLine matches a line that opens a list of cases, or starts a case.
var caseSetLine = text.LazyRegexp(`(?im)^[^\pL\n#]*(cases|invalid_inputs)["']?\s*(:\s*($|[-\[{#])|$)|^\s*-\W*(input|generate)\b`)

// hasCaseSetLines is isMeantAsCaseSet for a file that has no structure to go by. An unreadable file may be anything.
func hasCaseSetLines(file string) bool {
	const enough = 64 << 10
	head, err := store.TextFile(file).Head(enough)
	if err != nil {
		return true
	}
	start := strings.ReplaceAll(string(head), "\u00a0", " ")
	hasBothKeys := strings.Contains(start, "input:") && strings.Contains(start, "output:")
	return hasBothKeys || caseSetLine().MatchString(start)
}
