package schema

// The types of JSON Schema.
const (
	String  = "string"
	Number  = "number"
	Integer = "integer"
	Boolean = "boolean"
	Null    = "null"
	Array   = "array"
	Object  = "object"
)

// Ref stands for one of a document's Mappings.
func Ref(mapping string) *Schema { return &Schema{Ref: "#/definitions/" + mapping} }

// OfType allows any value of some types.
func OfType(types ...string) *Schema {
	if len(types) == 1 {
		return &Schema{Type: types[0]}
	}
	return &Schema{Types: types}
}

// Enum allows the given values alone.
func Enum[T comparable](values ...T) *Schema {
	var s Schema
	for _, value := range values {
		s.Enum = append(s.Enum, value)
	}
	return &s
}

// AnyOf allows what any of the choices allows.
func AnyOf(choices ...*Schema) *Schema { return &Schema{AnyOf: choices} }

// List allows a list of items.
func List(item *Schema) *Schema { return &Schema{Type: Array, Items: item} }

// NonEmptyList allows a list of at least one item.
func NonEmptyList(item *Schema) *Schema { return &Schema{Type: Array, Items: item, MinItems: new(1)} }

// ListOrNull allows what yamlnode.Node.List reads.
func ListOrNull(item *Schema) *Schema { return &Schema{Types: []string{Array, Null}, Items: item} }

// OneOrList allows what yamlnode.Node.OneOrList reads.
func OneOrList(item *Schema) *Schema { return AnyOf(item, List(item)) }

// Pairs allows what yamlnode.Node.Pairs reads: a mapping with any keys, or null.
func Pairs(value *Schema) *Schema {
	return &Schema{Types: []string{Object, Null}, AdditionalProperties: value}
}

// Text allows what yamlnode.Node.Text reads: any scalar.
func Text() *Schema { return OfType(String, Number, Boolean, Null) }

// Word allows what yamlnode.Node.Word reads: a scalar that is not empty.
func Word() *Schema { return &Schema{Types: []string{String, Number, Boolean}, MinLength: new(1)} }

// HasAny is the rule that a mapping has at least one of some keys.
func HasAny(keys ...string) *Schema { return &Schema{AnyOf: requireEach(keys)} }

// HasOne is the rule that a mapping has exactly one of some keys.
func HasOne(keys ...string) *Schema { return &Schema{OneOf: requireEach(keys)} }

// HasNone is the rule that a mapping has none of some keys.
func HasNone(keys ...string) *Schema { return &Schema{Not: HasAny(keys...)} }

func requireEach(keys []string) []*Schema {
	var rules []*Schema
	for _, key := range keys {
		rules = append(rules, &Schema{Required: []string{key}})
	}
	return rules
}
