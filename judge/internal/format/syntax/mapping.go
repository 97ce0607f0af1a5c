package syntax

import (
	"fmt"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// nodeReader reads the keys and plain values of a declaration, and records its faults.
type nodeReader struct {
	overrides *yamlnode.Node // if set, where every fault is recorded
	isTrial   bool           // the declaration will be read again, so no fault is recorded
	failed    bool           // bounds may be placeholders after a fault, so they are no longer compared
}

// reject records a fault at a node. The hint may be empty.
func (r *nodeReader) reject(n yamlnode.Node, hint, message string, args ...any) {
	r.failed = true
	if r.isTrial {
		return
	}
	if r.overrides != nil {
		r.overrides.Reject(hint, "with these constants, line %d cannot hold: %s", n.Pos().Line, fmt.Sprintf(message, args...))
		return
	}
	n.Reject(hint, message, args...)
}

// decode reads a mapping into the struct of its keys, such as arrayKeys. Without its required keys, ok is false.
func decode[K any](p *parser, n yamlnode.Node) (keys K, ok bool) {
	keys, ok = yamlnode.DecodeComplete[K](n)
	if !ok {
		p.failed = true
	}
	return keys, ok
}

// oneOf returns the value of the one among some keys that the mapping n has. If n has none or
// several, the result is not present. keys is all of n, as decoded.
func oneOf[K any](p *parser, n yamlnode.Node, keys K, choices ...yamlnode.Node) yamlnode.Node {
	chosen := present(choices)
	if len(chosen) == 1 {
		return chosen[0]
	}
	p.failed = true
	hasUnknownKey := len(n.Pairs()) > len(present(yamlnode.Values(keys)))
	if len(chosen) > 1 {
		p.reject(chosen[1], "", "%q cannot go together with %q", chosen[1].Key(), chosen[0].Key())
	} else if !hasUnknownKey { // An unknown key has been reported, and is most likely the missing one.
		p.reject(n, "", "one of these keys is needed: %s", keyNames(choices))
	}
	return yamlnode.Node{}
}

// forbid records a fault at each of some keys' values that is present.
func (r *nodeReader) forbid(reason string, values ...yamlnode.Node) {
	for _, n := range present(values) {
		r.reject(n, "", "%q does not apply %s", n.Key(), reason)
	}
}

func present(values []yamlnode.Node) []yamlnode.Node {
	return lists.Filter(values, yamlnode.Node.Present)
}

// keyNames lists the keys of some values, for a message.
func keyNames(values []yamlnode.Node) string {
	return strings.Join(lists.Map(values, yamlnode.Node.Key), ", ")
}

// nameOr returns the value of the key "name", or a default if that is left out.
func (k nameKey) nameOr(otherwise string) string {
	if k.Name.Present() {
		return k.Name.Word()
	}
	return otherwise
}
