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
	d := definitionOf[K](n.doc)
	result := reflect.ValueOf(&keys).Elem()
	for i, name := range d.keys.Known {
		*d.field(result, i) = Node{doc: n.doc, key: name}
	}
	complete = n.match(d.keys, func(i int, value Node) { *d.field(result, i) = value })
	return keys, complete
}

// Values lists the fields of a struct that [Decode] returned, whether they are present or not.
func Values[K any](keys K) []Node {
	d := definitionOf[K](nil)
	values := make([]Node, len(d.fields))
	for i := range values {
		values[i] = *d.field(reflect.ValueOf(&keys).Elem(), i)
	}
	return values
}

// definition is what the tags of a struct say.
type definition struct {
	keys Keys
	// fields has the index in the struct of each of keys.Known.
	fields [][]int
}

// definitionOf reads the tags of K. A document, which may be nil, keeps the result, because a
// case set may hold thousands of mappings of one kind.
func definitionOf[K any](doc *document) *definition {
	structType := reflect.TypeFor[K]()
	if doc != nil && doc.definitions[structType] != nil {
		return doc.definitions[structType]
	}
	d := &definition{}
	d.keys.Hinter, _ = any(new(K)).(Hinter)
	for _, field := range reflect.VisibleFields(structType) {
		if field.Anonymous {
			continue
		}
		name, optional := strings.CutSuffix(field.Tag.Get("json"), ",omitempty")
		d.keys.Known = append(d.keys.Known, name)
		if !optional {
			d.keys.Required = append(d.keys.Required, name)
		}
		d.fields = append(d.fields, field.Index)
	}
	if doc != nil {
		doc.definitions[structType] = d
	}
	return d
}

// field returns the field of a struct that holds the i-th key.
func (d *definition) field(keys reflect.Value, i int) *Node {
	return keys.FieldByIndex(d.fields[i]).Addr().Interface().(*Node)
}
