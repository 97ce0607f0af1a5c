package icpc

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// keySet is the names of some YAML keys, with white space between them. It is text so that it can
// be a constant, and two sets are joined with +, for which each ends in a space.
type keySet string

func (k keySet) names() []string { return strings.Fields(string(k)) }

// fields holds the values of a YAML mapping by their keys. A key without a value is left out.
type fields map[string]yamlnode.Node

// readFields keeps the pairs whose keys are known. Any other key is only a warning, because many
// packages have keys of their own.
func readFields(pairs []yamlnode.Pair, known keySet, report *findings) fields {
	names := known.names()
	found := fields{}
	for _, pair := range pairs {
		if !slices.Contains(names, pair.Name) {
			report.warn(pair.Key.Pos(), diag.Suggest(pair.Name, names), "the unknown key %q has no effect", pair.Name)
		} else if !pair.Value.IsNull() {
			found[pair.Name] = pair.Value
		}
	}
	return found
}

// nested reads the mapping under a key. It is empty if the key is absent.
func (f fields) nested(key string, known keySet, report *findings) fields {
	if n, ok := f[key]; ok {
		return readFields(n.Pairs(), known, report)
	}
	return fields{}
}

// first returns the value of the first of some keys that is present.
func (f fields) first(keys ...string) (yamlnode.Node, bool) {
	for _, key := range keys {
		if n, ok := f[key]; ok {
			return n, true
		}
	}
	return yamlnode.Node{}, false
}

// hasAny reports whether any of some keys is present.
func (f fields) hasAny(keys keySet) bool {
	_, ok := f.first(keys.names()...)
	return ok
}

// text returns the text under a key, or "" if the key is absent.
func (f fields) text(key string) string {
	if n, ok := f[key]; ok {
		return n.Text()
	}
	return ""
}

// words returns the words under a key, or nil if the key is absent.
func (f fields) words(key string) []string {
	if n, ok := f[key]; ok {
		return words(n)
	}
	return nil
}

// words reads a list, or a string with spaces between the items.
func words(n yamlnode.Node) []string {
	if !n.IsList() {
		return strings.Fields(n.Text())
	}
	return lists.Map(n.List(), yamlnode.Node.Text)
}

// isFalse reports whether a word means false in YAML 1.1, which is what the format's own tools read.
func isFalse(word string) bool {
	return slices.Contains([]string{"false", "no", "off"}, strings.ToLower(word))
}

// numberBetween reads a number, and rejects one that is out of bounds.
func numberBetween(n yamlnode.Node, least, most float64) float64 {
	value := n.Float()
	if value < least || value > most {
		n.Reject("", "this must be from %.0f to %.0f", least, most)
	}
	return value
}

// readRange reads the two ends of a range of scores, or one number that is both ends.
func readRange(n yamlnode.Node) problem.Range {
	scores, ok := parseRange(words(n))
	if !ok {
		n.Reject("", "a range is two numbers, the lower first")
		return problem.Range{}
	}
	return scores
}

func parseRange(ends []string) (problem.Range, bool) {
	if len(ends) != 1 && len(ends) != 2 {
		return problem.Range{}, false
	}
	low, err := strconv.ParseFloat(ends[0], 64)
	if err != nil {
		return problem.Range{}, false
	}
	high, err := strconv.ParseFloat(ends[len(ends)-1], 64)
	return problem.Range{Low: low, High: high}, err == nil && low <= high
}
