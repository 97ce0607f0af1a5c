package syntax

import (
	"github.com/gavel-judge/gavel/judge/internal/yamlnode/schema"
)

// elementKeys are the keys that say what one element of an array or a matrix is.
type elementKeys struct {
	Values    node `json:"values,omitempty" value:"element" jsonschema:"A range, a union such as -1|1..9, words such as L|R, or a string."`
	Words     node `json:"words,omitempty" value:"expressions" jsonschema:"In place of values: words, even if they look like numbers or ranges."`
	Decimals  node `json:"decimals,omitempty" value:"decimals"`
	Digits    node `json:"digits,omitempty" value:"expression" jsonschema:"Numbers are padded with zeros to this many digits."`
	Separator node `json:"separator,omitempty" value:"text" jsonschema:"The text between two elements. The default is a space."`
	Before    node `json:"before,omitempty" value:"text" jsonschema:"Fixed text at the start of the array, or of each row."`
	After     node `json:"after,omitempty" value:"text" jsonschema:"Fixed text at the end of the array, or of each row."`
}

// collectionKeys are the rules over all the elements of an array or a matrix.
type collectionKeys struct {
	Distinct    node `json:"distinct,omitempty" value:"bool" jsonschema:"No two elements are equal."`
	Permutation node `json:"permutation,omitempty" value:"bool" jsonschema:"Each of the values occurs once."`
	Sum         node `json:"sum,omitempty" value:"expression" jsonschema:"A range for the sum of the values, or of the lengths of strings."`
}

// arrayKeys is the value of "array:".
type arrayKeys struct {
	nameKey
	Length node `json:"length" value:"expression" jsonschema:"The number of elements."`
	elementKeys
	Sorted node `json:"sorted,omitempty" value:"order" jsonschema:"The order of the elements."`
	collectionKeys
	stateKeys
}

func (arrayKeys) Describe() *schema.Schema { return schema.HasAny("values", "words", "permutation") }

// matrixKeys is the value of "matrix:".
type matrixKeys struct {
	nameKey
	tableKeys
	elementKeys
	collectionKeys
	Symmetric node `json:"symmetric,omitempty" value:"bool" jsonschema:"The matrix is its own transpose."`
	Diagonal  node `json:"diagonal,omitempty" value:"expression" jsonschema:"The value of every element on the diagonal."`
}

func (matrixKeys) Describe() *schema.Schema { return schema.HasAny("values", "words", "permutation") }
