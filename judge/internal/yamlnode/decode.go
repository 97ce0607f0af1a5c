package yamlnode

import (
	"reflect"
	"strings"
)

// Hinter is a definition that knows which wrong keys people are likely to write.
type Hinter interface {
	// Hints gives a hint for each such key, in lower case. Misspellings need none.
	Hints() map[string]string
}

// Decode reads a mapping into the struct K, which is the definition of that mapping:
//
//	type pointKeys struct {
//		X    yamlnode.Node `json:"x"`              // a required key
//		Name yamlnode.Node `json:"name,omitempty"` // an optional key
//	}
//
// The tags are called json because the package schema makes a JSON Schema from the same struct.
// The fields of an embedded struct count as K's own, and a hint lists the keys in the order of
// the fields. K may be a [Hinter]. The field of a key that is left out is not [Node.Present].
func Decode[K any](n Node) K {
	keys, _ := DecodeComplete[K](n)
	return keys
}

// DecodeComplete is like [Decode], and also reports whether every required key is there.
func DecodeComplete[K any](n Node) (keys K, complete bool) {
	var wanted Keys
	var targets []*Node
	visitFields(reflect.ValueOf(&keys).Elem(), func(name string, required bool, target *Node) {
		wanted.Known = append(wanted.Known, name)
		if required {
			wanted.Required = append(wanted.Required, name)
		}
		*target = Node{doc: n.doc, key: name}
		targets = append(targets, target)
	})
	wanted.Hinter, _ = any(&keys).(Hinter)
	complete = n.match(wanted, func(index int, value Node) { *targets[index] = value })
	return keys, complete
}

// Values lists the fields of a struct that [Decode] returned, whether they are present or not.
func Values[K any](keys K) []Node {
	var values []Node
	visitFields(reflect.ValueOf(&keys).Elem(), func(_ string, _ bool, value *Node) { values = append(values, *value) })
	return values
}

// visitFields calls visit for each key of a definition, in order.
func visitFields(definition reflect.Value, visit func(name string, required bool, value *Node)) {
	for i := range definition.NumField() {
		field := definition.Type().Field(i)
		if field.Anonymous {
			visitFields(definition.Field(i), visit)
			continue
		}
		name, optional := strings.CutSuffix(field.Tag.Get("json"), ",omitempty")
		visit(name, !optional, definition.Field(i).Addr().Interface().(*Node))
	}
}
