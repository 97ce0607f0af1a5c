package yamlnode

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
)

// Pair is one entry of a mapping.
type Pair struct {
	Name       string // the text of Key
	Key, Value Node
}

// Pairs reads a mapping with any keys, in file order, followed by what its
// "<<" key merges in. Null is an empty mapping. A repeated key is a fault.
func (n Node) Pairs() []Pair {
	if !n.IsMapping() {
		if !n.IsNull() {
			n.mismatch(`a mapping of "key: value"`, spaceHint(n.typed()))
		}
		return nil
	}
	var pairs, merged []Pair
	lines := map[string]int{}
	for entry := range slices.Chunk(n.value.Content, 2) {
		key := n.child(entry[0], "")
		if !key.IsScalar() {
			key.mismatch("a key", quoteHint)
			continue
		}
		name := key.value.Value
		if line, repeated := lines[name]; repeated {
			key.Reject(fmt.Sprintf("it is also on line %d; keep one", line), "duplicate key %s", quote(name))
			continue
		}
		lines[name] = key.value.Line
		value := n.child(entry[1], name)
		if key.value.Tag != "!!merge" {
			pairs = append(pairs, Pair{name, key, value})
			continue
		}
		for _, base := range value.OneOrList() {
			merged = append(merged, base.Pairs()...)
		}
	}
	for _, pair := range merged {
		if _, overridden := lines[pair.Name]; !overridden {
			lines[pair.Name] = pair.Key.value.Line
			pairs = append(pairs, pair)
		}
	}
	return pairs
}

// Keys describes a mapping with a fixed set of keys. A mapping that has a JSON Schema is described
// by a struct instead: see [Decode].
type Keys struct {
	Known    []string
	Required []string // Required are those of Known that must be there.
	Hinter   Hinter   // Hinter may be nil.
}

// hint says what to do about an unknown key.
func (k Keys) hint(name string) string {
	var likely string
	if k.Hinter != nil {
		likely = k.Hinter.Hints()[strings.ToLower(name)]
	}
	return cmp.Or(likely, spaceHint(name), diag.Suggest(name, k.Known))
}

// Fields reads a mapping whose keys are all optional and among known.
func (n Node) Fields(known ...string) map[string]Node {
	return n.Mapping(Keys{Known: known})
}

// Mapping reads a mapping with a fixed set of keys, and returns those that are there.
func (n Node) Mapping(keys Keys) map[string]Node {
	fields := map[string]Node{}
	n.match(keys, func(index int, value Node) { fields[keys.Known[index]] = value })
	return fields
}

// match calls found with each known key's index in keys.Known and its value. It records a fault
// for each key that is unknown or missing, and reports whether all required keys are there.
func (n Node) match(keys Keys, found func(index int, value Node)) (complete bool) {
	pairs := n.Pairs()
	misspelt := false
	for _, pair := range pairs {
		if n.HasTooManyFaults() {
			return false
		}
		index := slices.Index(keys.Known, pair.Name)
		if index < 0 {
			misspelt = true
			pair.Key.Reject(keys.hint(pair.Name), "unknown key %s", quote(pair.Name))
			continue
		}
		found(index, pair.Value)
	}
	for _, name := range keys.Required {
		if slices.ContainsFunc(pairs, func(pair Pair) bool { return pair.Name == name }) {
			continue
		}
		// An unknown key is most likely the missing one, and one message is enough.
		if !misspelt {
			n.Reject("", "the key %q is missing", name)
		}
		return false
	}
	return true
}

// spaceHint explains "time:1s", which YAML reads as one word.
func spaceHint(word string) string {
	_, after, _ := strings.Cut(word, ":")
	if after != "" && after[0] != ' ' {
		return "put a space after the colon"
	}
	return ""
}

// List reads a list. Null is an empty list.
func (n Node) List() []Node {
	if !n.IsList() {
		if !n.IsNull() {
			n.mismatch("a list", `start each item with "- "`)
		}
		return nil
	}
	items := make([]Node, len(n.value.Content))
	for i, item := range n.value.Content {
		items[i] = n.child(item, n.key)
	}
	return items
}

// OneOrList reads a list, or any other value as a list of one.
func (n Node) OneOrList() []Node {
	if n.IsList() || !n.Present() {
		return n.List()
	}
	return []Node{n}
}

// Strings reads a list of strings, or one string as a list of one.
func (n Node) Strings() []string {
	var all []string
	for _, item := range n.OneOrList() {
		all = append(all, item.Word())
	}
	return all
}
