package syntax

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// mappingKeys gives the keys of each mapping of the language, under its name in the schema.
func mappingKeys(name string) yamlnode.Keys {
	const edges = "vertices first directed ordered weights with"
	words := map[string][2]string{
		"input":  {"constants tests lines", "lines"},
		"tests":  {"count until min max sum"},
		"item":   {"line text string array matrix grid repeat choice tree graph assert"},
		"kind":   {"line lines"},
		"field":  {"name values decimals length chars count array"},
		"string": {"name length chars count", "length chars"},
		"array":  {"name length values decimals sorted distinct permutation sum", "length"},
		"matrix": {"name rows cols values decimals distinct permutation sum symmetric diagonal", "rows cols"},
		"grid":   {"name rows cols chars count", "rows cols chars"},
		"repeat": {"count until min max sum index line lines choice distinct sorted"},
		"tree":   {edges, "vertices"},
		"graph":  {edges + " edges connected simple acyclic loops parallel", "vertices edges"},
	}[name]
	return yamlnode.Keys{Known: strings.Fields(words[0]), Required: strings.Fields(words[1]), Mistaken: map[string]string{
		"columns": `did you mean "cols"?`, "alphabet": `did you mean "chars"?`, "unique": `did you mean "distinct"?`,
		"nodes": `did you mean "vertices"?`, "times": `did you mean "count"?`, "size": `did you mean "length"?`,
	}}
}

// mapping is the keys that a YAML mapping has, with their values.
type mapping = map[string]yamlnode.Node

// nodeReader reads the keys and plain values of a declaration, and records its faults.
type nodeReader struct {
	overrides *yamlnode.Node // if set, where every fault is recorded
	failed    bool           // bounds may be placeholders after a fault, so they are no longer compared
}

// reject records a fault at a node. The hint may be empty.
func (r *nodeReader) reject(n yamlnode.Node, hint, message string, args ...any) {
	r.failed = true
	if r.overrides != nil {
		r.overrides.Reject(hint, "with these constants, line %d cannot hold: %s", n.Pos().Line, fmt.Sprintf(message, args...))
		return
	}
	n.Reject(hint, message, args...)
}

// mapping reads one of the language's mappings. Without its required keys, ok is false.
func (r *nodeReader) mapping(n yamlnode.Node, name string) (keys mapping, ok bool) {
	wanted := mappingKeys(name)
	keys = n.Mapping(wanted)
	for _, key := range wanted.Required {
		if !has(keys, key) {
			r.failed = true
			return nil, false
		}
	}
	return keys, true
}

// oneOf returns the one of some keys that a mapping has, or "".
func (r *nodeReader) oneOf(n yamlnode.Node, keys mapping, names ...string) string {
	present := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !has(keys, name) })
	switch {
	case len(present) == 1:
		return present[0]
	case len(present) > 1:
		r.reject(keys[present[1]], "", "%q cannot go together with %q", present[1], present[0])
	case len(n.Pairs()) == len(keys): // otherwise an unknown key has been reported
		r.reject(n, "", "one of these keys is needed: %s", strings.Join(names, ", "))
	}
	r.failed = true
	return ""
}

// forbid records a fault for each of some keys that a mapping has.
func (r *nodeReader) forbid(keys mapping, reason string, names ...string) {
	for _, name := range names {
		if n, ok := keys[name]; ok {
			r.reject(n, "", "%q does not apply %s", name, reason)
		}
	}
}

func has(keys mapping, name string) bool {
	_, ok := keys[name]
	return ok
}

// flag reads a key that is false unless it is given.
func flag(keys mapping, name string) bool { return has(keys, name) && keys[name].Bool() }

// nameOf returns the value of the key "name", or a default.
func nameOf(keys mapping, otherwise string) string {
	if n, ok := keys["name"]; ok {
		return n.Word()
	}
	return otherwise
}
