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
	Shapes    map[string]yamlnode.Node // the shapes that syntax.WithShapes requires, by the name of what has them
	Canonical string                   // all of the above, without layout or comments
}

// Digest identifies the format in a cache key. It covers every key and value of the
// declaration, every overridden constant and every required shape, so a new rule needs no change here.
// Comments, layout and the declaration's place in its file do not count.
func (f *Format) Digest() store.Digest { return sha256.Sum256([]byte(f.Source.Canonical)) }

// Overrides lists what a group has changed: the constants as NAME=VALUE, and then the shapes as shape.NAME=VALUE.
// Each sort is in order of name, and the values are as written.
func (f *Format) Overrides() []string {
	var changed []string
	for _, name := range slices.Sorted(maps.Keys(f.Source.Overrides)) {
		changed = append(changed, name+"="+f.Source.Overrides[name].Text())
	}
	for _, name := range slices.Sorted(maps.Keys(f.Source.Shapes)) {
		changed = append(changed, "shape."+name+"="+f.Source.Shapes[name].Text())
	}
	return changed
}

// ChangedConstants lists the constants of a group's format that have another value in the whole problem's.
func (f *Format) ChangedConstants(whole *Format) []NamedConstant {
	var changed []NamedConstant
	for i, c := range f.Constants {
		before := whole.Constants[i].Value
		if c.Value.Places != before.Places || !c.Value.Value.Equal(before.Value) {
			changed = append(changed, c)
		}
	}
	return changed
}

// CacheKey makes a Format count by its Digest in store.KeyOf.
func (f *Format) CacheKey() (store.Digest, error) { return f.Digest(), nil }
