package format

import (
	"crypto/sha256"
	"maps"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// Source is the declaration that a Format was parsed from.
type Source struct {
	Block     yamlnode.Node            // the value of "input:"
	Overrides map[string]yamlnode.Node // the constants that syntax.With changed
	Shapes    map[string]yamlnode.Node // the shapes that a group requires, by the name of what has them
	Canonical string                   // all of Block and Overrides, without layout or comments
}

// Digest identifies the format in a cache key. It covers every key and value of the
// declaration and every overridden constant, so a new rule needs no change here.
// Comments, layout and the declaration's place in its file do not count.
func (f *Format) Digest() store.Digest { return sha256.Sum256([]byte(f.Source.Canonical)) }

// Overrides lists the constants that syntax.With changed, in order of name, as NAME=VALUE with the value as written.
func (f *Format) Overrides() []string {
	var changed []string
	for _, name := range slices.Sorted(maps.Keys(f.Source.Overrides)) {
		changed = append(changed, name+"="+f.Source.Overrides[name].Text())
	}
	return changed
}

// CacheKey makes a Format count by its Digest in store.KeyOf.
func (f *Format) CacheKey() (store.Digest, error) { return f.Digest(), nil }
