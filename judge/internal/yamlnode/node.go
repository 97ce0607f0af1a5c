package yamlnode

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/gavel-judge/gavel/judge/internal/diag"
)

const (
	nullTag = "!!null"
	// maxFaults is how many faults are shown, and maxRecordedFaults how many are looked for.
	maxFaults         = 20
	maxRecordedFaults = 200
)

// document is what the nodes of one file share.
type document struct {
	name   string
	source []byte
	cursor cursor
	faults []*diag.Error
	faulty map[*yaml.Node]bool
	// definitions has the structs that Decode has read into so far.
	definitions map[reflect.Type]*definition
}

func (d *document) pos(value *yaml.Node) diag.Pos {
	return diag.Pos{File: d.name, Line: value.Line, Column: value.Column}
}

// Node is one value of a document, with aliases already followed. The nodes
// of one document are not safe for concurrent use.
//
// A Node may also stand for a key that was left out, as the zero Node does. It then reads as the
// zero value of any type and takes no faults, so that most optional keys need no test.
// Nodes can be compared: those of two different keys are never equal.
type Node struct {
	doc   *document
	value *yaml.Node
	key   string // the nearest key above, for messages
}

func (n Node) child(value *yaml.Node, key string) Node {
	if value.Kind == yaml.AliasNode {
		value = value.Alias
	}
	return Node{doc: n.doc, value: value, key: key}
}

// Present reports whether the value is written in the document, if only as null.
func (n Node) Present() bool { return n.value != nil }

// Key is the name of the nearest key above the value.
func (n Node) Key() string { return n.key }

// Pos is where the value starts.
func (n Node) Pos() diag.Pos {
	if !n.Present() {
		return diag.Pos{}
	}
	return n.doc.pos(n.value)
}

// typed returns the characters of a scalar, and "" for any other value.
func (n Node) typed() string {
	if !n.Present() {
		return ""
	}
	return n.value.Value
}

// IsMapping reports whether the value is a mapping.
func (n Node) IsMapping() bool { return n.Present() && n.value.Kind == yaml.MappingNode }

// IsList reports whether the value is a list.
func (n Node) IsList() bool { return n.Present() && n.value.Kind == yaml.SequenceNode }

// IsScalar reports whether the value is text, a number or null.
func (n Node) IsScalar() bool { return n.Present() && n.value.Kind == yaml.ScalarNode }

// IsNull reports whether the value is empty, "~" or "null".
func (n Node) IsNull() bool { return n.Present() && n.value.Tag == nullTag }

// Errorf records a fault at this value and returns it, so that it can be given
// a hint. Only the first fault of a value is kept, since the rest follow from it.
func (n Node) Errorf(format string, args ...any) *diag.Error {
	fault := diag.Errorf(n.Pos(), format, args...)
	if n.Present() && !n.doc.faulty[n.value] && !n.HasTooManyFaults() {
		if n.doc.faulty == nil {
			n.doc.faulty = map[*yaml.Node]bool{}
		}
		n.doc.faulty[n.value] = true
		n.doc.faults = append(n.doc.faults, fault)
	}
	return fault
}

// Reject is Errorf with a hint, which may be empty, for callers with no use for the fault.
func (n Node) Reject(hint, format string, args ...any) {
	n.Errorf(format, args...).Hint = hint
}

// HasTooManyFaults reports whether a caller should stop reading a long list, whose every item may be wrong.
func (n Node) HasTooManyFaults() bool { return n.Present() && len(n.doc.faults) >= maxRecordedFaults }

// Err joins the faults recorded anywhere in the document, in file order.
func (n Node) Err() error {
	faults := slices.SortedStableFunc(slices.Values(n.doc.faults), func(a, b *diag.Error) int {
		return cmp.Or(cmp.Compare(a.Pos.Line, b.Pos.Line), cmp.Compare(a.Pos.Column, b.Pos.Column))
	})
	errs := make([]error, len(faults))
	for i, fault := range faults {
		errs[i] = fault
	}
	if len(errs) >= maxRecordedFaults {
		return errors.Join(append(errs[:maxFaults], diag.Errorf(diag.Pos{}, "and many more errors"))...)
	}
	return Join(errs)
}

// Join is errors.Join for more errors than anyone would read: it keeps the
// first few and counts the rest.
func Join(errs []error) error {
	if len(errs) > maxFaults+1 {
		errs = append(errs[:maxFaults:maxFaults], diag.Errorf(diag.Pos{}, "and %d more errors", len(errs)-maxFaults))
	}
	return errors.Join(errs...)
}

// mismatch records that the value is not what was wanted.
func (n Node) mismatch(wanted, hint string) {
	if !n.Present() {
		return
	}
	subject := "expected"
	if n.key != "" {
		subject = quote(n.key) + " needs"
	}
	found := quote(n.typed())
	switch {
	case n.IsMapping():
		found = "a mapping"
	case n.IsList():
		found = "a list"
	case n.IsNull() && n.value.Value == "":
		found = "nothing"
	}
	n.Reject(hint, "%s %s, but found %s", subject, wanted, found)
}

// quote makes the start of a user's text fit for a message.
func quote(s string) string {
	const longest = 60
	if start := fmt.Sprintf("%.*s", longest, s); start != s {
		s = start + "..."
	}
	return fmt.Sprintf("%q", s)
}
