package declare

import (
	"fmt"
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/gavel-judge/gavel/judge/internal/format/infer/observe"
)

// nameSet is what the format calls the set of the names to which later strings refer.
const nameSet = "S"

// referredNames returns the column of names if later strings among the items are believed to refer to it, or else nil.
func referredNames(evidence Evidence) *observe.Column {
	const enoughReferences = 2
	var refers func(observe.Item) bool
	refers = func(item observe.Item) bool {
		if item.Repeat != nil {
			return slices.ContainsFunc(item.Repeat.Body, refers)
		}
		return slices.ContainsFunc(item.Line.Fields, func(c *observe.Column) bool {
			return c.RefersToNames() && c.Count >= enoughReferences
		})
	}
	names := evidence.Names.Column
	if names == nil || names.List.MayRepeat || !slices.ContainsFunc(evidence.Items, refers) {
		return nil
	}
	return names
}

// nameState is the entry of "lines" that declares the set of names.
func nameState() *yaml.Node { return oneEntry("state", entry{nameSet, plain("set")}) }

// nameField declares a field that holds a name or refers to one. Both are declared alike, so that any name suits.
func (r *row) nameField(i int) field {
	c := r.columns[i]
	name := r.newName(stringNames)
	if c == r.nameColumn {
		r.nameKeys = r.stringKeys(name, c)
		r.changes = append(r.changes, entry{"then", plain("add %s to %s", name, nameSet)})
	} else {
		r.conditions = append(r.conditions, name+" in "+nameSet)
		r.guess("%s is one of the names before it", name)
	}
	if i > 0 && r.columns[i-1].RefersToNames() && c.RefersToNames() && c.References.SameAsBefore == 0 {
		r.addCondition(fmt.Sprintf("%s != %s", r.fields[len(r.fields)-1].name, name))
	}
	return field{name: name, node: mapping(append([]entry{{"name", plain("%s", name)}}, r.nameKeys...)...)}
}
