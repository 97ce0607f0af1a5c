package schema

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

type shapeKeys struct {
	Colour yamlnode.Node `json:"colour,omitempty" value:"colour" default:"red"`
	Centre yamlnode.Node `json:"centre" value:"point" jsonschema:"The middle."`
}

func (shapeKeys) Describe() *Schema { return &Schema{Title: "shape", Types: []string{Object, Null}} }

type pointKeys struct {
	X yamlnode.Node `json:"x,omitempty" value:"number" default:"0"`
}

func shapeDocument() Document {
	return Document{
		Root:     shapeKeys{},
		Mappings: map[string]any{"point": pointKeys{}},
		Values:   map[string]*Schema{"colour": Enum("red", "blue"), "number": OfType(Number)},
	}
}

func TestTagsBecomeTheSchema(t *testing.T) {
	text, err := shapeDocument().JSON()
	if err != nil {
		t.Fatal(err)
	}
	var got bytes.Buffer
	if err := json.Compact(&got, text); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		`"type":["object","null"]`,
		`"title":"shape"`,
		`"colour":{"default":"red","enum":["red","blue"]}`,
		`"centre":{"description":"The middle.","allOf":[{"$ref":"#/definitions/point"}]}`,
		`"required":["centre"],"additionalProperties":false`,
		`"point":{"type":"object","properties":{"x":{"type":"number","default":0}},"additionalProperties":false}`,
	} {
		if !strings.Contains(got.String(), want) {
			t.Errorf("want %s in:\n%s", want, &got)
		}
	}
}

func TestUnknownValueNamesItsField(t *testing.T) {
	document := shapeDocument()
	delete(document.Values, "number")
	_, err := document.JSON()
	if err == nil || !strings.Contains(err.Error(), `pointKeys.X: no value or mapping is named "number"`) {
		t.Errorf("got %v", err)
	}
}
