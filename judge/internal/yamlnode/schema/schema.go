// Package schema makes a JSON Schema, for editors, from the structs that yamlnode.Decode reads into.
//
// The module jsonschema-go infers each mapping's keys from its struct, with their descriptions and
// which of them are required. Every field is a yamlnode.Node, so two more tags say what Go's type
// cannot:
//
//	Time yamlnode.Node `json:"time,omitempty" value:"duration" default:"2s" jsonschema:"CPU time."`
//
// The tag value names one of the Values or Mappings of a [Document]. The tag default is only shown
// to the user. What concerns a mapping as a whole comes from its struct's [Describer] method.
package schema

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// Schema describes one value.
type Schema = jsonschema.Schema

// Describer is a definition with something to say about its mapping as a whole.
type Describer interface {
	// Describe returns all of the mapping's schema but its keys: its description, the rules between
	// its keys, and its Types if it need not be a mapping.
	Describe() *Schema
}

// Document is the definition of one kind of YAML file.
type Document struct {
	// Root is the zero value of the struct that the whole file is read into.
	Root any
	// Mappings has the zero value of each other struct, under the name that tags and [Ref] use.
	Mappings map[string]any
	// Values has each other kind of value, under the name that tags use.
	Values map[string]*Schema
}

// JSON returns the text of the document's schema. It is in draft 7, which most editors read.
func (d Document) JSON() ([]byte, error) {
	root, err := d.mapping(d.Root)
	if err != nil {
		return nil, err
	}
	root.Schema = "http://json-schema.org/draft-07/schema#"
	root.Definitions = map[string]*Schema{}
	for name, definition := range d.Mappings {
		root.Definitions[name], err = d.mapping(definition)
		if err != nil {
			return nil, err
		}
	}
	text, err := json.MarshalIndent(root, "", "  ")
	return append(text, '\n'), err
}

// mapping returns the schema of one struct.
func (d Document) mapping(definition any) (*Schema, error) {
	structType := reflect.TypeOf(definition)
	anyValue := map[reflect.Type]*Schema{reflect.TypeFor[yamlnode.Node](): {}}
	inferred, err := jsonschema.ForType(structType, &jsonschema.ForOptions{TypeSchemas: anyValue})
	if err != nil {
		return nil, err
	}
	for _, field := range reflect.VisibleFields(structType) {
		if field.Anonymous {
			continue
		}
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		inferred.Properties[key], err = d.property(field.Tag, inferred.Properties[key].Description)
		if err != nil {
			return nil, fmt.Errorf("%s.%s: %w", structType, field.Name, err)
		}
	}

	describer, ok := definition.(Describer)
	if !ok {
		return inferred, nil
	}
	whole := describer.Describe()
	if whole.Types == nil {
		whole.Type = inferred.Type
	}
	whole.Properties = inferred.Properties
	whole.PropertyOrder = inferred.PropertyOrder
	whole.Required = inferred.Required
	whole.AdditionalProperties = inferred.AdditionalProperties
	return whole, nil
}

// property returns the schema of one key's value.
func (d Document) property(tag reflect.StructTag, description string) (*Schema, error) {
	name := tag.Get("value")
	var value *Schema
	switch {
	case d.Values[name] != nil:
		value = d.Values[name].CloneSchemas()
	case d.Mappings[name] == nil:
		return nil, fmt.Errorf("no value or mapping is named %q", name)
	case description == "":
		value = Ref(name)
	default:
		value = &Schema{AllOf: []*Schema{Ref(name)}} // Draft 7 ignores whatever stands beside a reference.
	}
	value.Description = cmp.Or(description, value.Description)

	if text, ok := tag.Lookup("default"); ok {
		if !json.Valid([]byte(text)) {
			text = strconv.Quote(text)
		}
		value.Default = json.RawMessage(text)
	}
	return value, nil
}
