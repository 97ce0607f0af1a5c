package spec

import (
	"github.com/gavel-judge/gavel/judge/internal/format/syntax"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode/schema"
)

// The files in docs/schema are the output of Schemas, and a test fails when they are stale.
//
//go:generate go test . -run TestPublishedSchemasAreCurrent -update

// inputSchemaFile is the name by which the schema of a spec refers to that of "input:".
const inputSchemaFile = "input.schema.json"

// SchemaFile is a JSON Schema with the name of its file.
type SchemaFile struct {
	Name string
	JSON []byte
}

// Schemas generates the JSON Schemas with which editors check specs and case sets. The files
// belong in one folder, because they refer to each other.
func Schemas() ([]SchemaFile, error) {
	var files []SchemaFile
	for _, each := range []struct {
		name     string
		document schema.Document
	}{
		{"cases.schema.json", caseSetDocument()},
		{inputSchemaFile, syntax.Document()},
		{"problem.schema.json", specDocument()},
	} {
		text, err := each.document.JSON()
		if err != nil {
			return nil, err
		}
		files = append(files, SchemaFile{Name: each.name, JSON: text})
	}
	return files, nil
}
