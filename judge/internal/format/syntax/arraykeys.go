package syntax

import (
	"github.com/gavel-judge/gavel/judge/internal/yamlnode/schema"
)

// elementKeys are the keys that say what one element of an array or a matrix is.
type elementKeys struct {
	Values   node `json:"values,omitempty" value:"element" jsonschema:"A range, words such as L|R, or a string."`
	Decimals node `json:"decimals,omitempty" value:"decimals"`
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

func (arrayKeys) Describe() *schema.Schema { return schema.HasAny("values", "permutation") }

// matrixKeys is the value of "matrix:".
type matrixKeys struct {
	nameKey
	tableKeys
	elementKeys
	collectionKeys
	Symmetric node `json:"symmetric,omitempty" value:"bool" jsonschema:"The matrix is its own transpose."`
	Diagonal  node `json:"diagonal,omitempty" value:"expression" jsonschema:"The value of every element on the diagonal."`
}

func (matrixKeys) Describe() *schema.Schema { return schema.HasAny("values", "permutation") }
