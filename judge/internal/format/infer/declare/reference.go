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
func (l *lineWriter) nameField(i int) field {
	c := l.columns[i]
	name := l.newName(stringNames)
	if c == l.nameColumn {
		l.nameKeys = l.stringKeys(name, c)
		l.changes = append(l.changes, entry{"then", plain("add %s to %s", name, nameSet)})
	} else {
		l.conditions = append(l.conditions, name+" in "+nameSet)
		l.noteRule("%s is one of the names before it", name)
	}
	if i > 0 && l.columns[i-1].RefersToNames() && c.RefersToNames() && c.References.SameAsBefore == 0 {
		l.addCondition(fmt.Sprintf("%s != %s", l.fields[len(l.fields)-1].name, name))
	}
	return field{name: name, node: mapping(append([]entry{{"name", plain("%s", name)}}, l.nameKeys...)...)}
}
