// Package scaffold writes a new workspace or problem that works as it stands.
package scaffold

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/spec"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// ExampleID is the id of the problem that Init writes.
const ExampleID = "sum"

// Init makes dir a workspace with one example problem. It returns the files
// written, each joined to dir.
func Init(dir, languageID string) (created []string, err error) {
	l, err := findLanguage(languageID)
	if err != nil {
		return nil, err
	}
	wrong := template{"sum/drops_signs" + l.extension, "reference/" + ExampleID + "/wrong_answer/drops_signs" + l.extension}
	return create(dir, ExampleID, l, append(problemTemplates("sum", ExampleID, l), wrong), `add a problem with "gavel new ID"`)
}

// New adds a problem to the workspace at root. It returns the files written,
// each joined to root.
func New(root, id string, kind Kind, languageID string) (created []string, err error) {
	l, err := findLanguage(languageID)
	if err != nil {
		return nil, err
	}
	return create(root, id, l, kindTemplates(kind, id, l), "choose another id")
}

// AddSchemas writes those of the JSON Schemas that the workspace at root lacks. It returns the files written.
func AddSchemas(root string) (created []string, err error) {
	schemas, err := spec.Schemas()
	if err != nil {
		return nil, err
	}
	dir := filepath.Join(root, ".gavel")
	store.ClearStaging(dir)
	for _, schema := range schemas {
		path := filepath.Join(dir, schema.Name)
		if _, err := os.Lstat(path); err == nil {
			continue
		}
		err := store.CreateFile(path, schema.JSON)
		if errors.Is(err, fs.ErrExist) {
			continue // Another gavel has just written it.
		}
		if err != nil {
			return created, diag.FileError(path, err)
		}
		created = append(created, path)
	}
	return created, nil
}

// create writes a problem, which appears whole or not at all, and any schema that the workspace lacks.
func create(root, id string, l language, wanted []template, takenHint string) (created []string, err error) {
	if err := CheckNew(root, id, takenHint); err != nil {
		return nil, err
	}
	staging, err := store.NewStaging(root)
	if err != nil {
		return nil, diag.FileError(root, err)
	}
	defer staging.Close()
	for _, t := range wanted {
		content, err := t.content(id, l)
		if err != nil {
			return nil, err
		}
		path := filepath.Join(root, t.path)
		if err := store.CreateFile(filepath.Join(staging.Dir(), t.path), content); err != nil {
			return nil, diag.FileError(path, err)
		}
		created = append(created, path)
	}
	schemas, err := AddSchemas(root)
	if err != nil {
		return nil, err
	}
	parts := []string{"cases/" + id, "reference/" + id, "problems/" + id, "problems/" + id + ".md", "problems/" + id + ".yaml"}
	if _, err := staging.Publish(context.Background(), parts, takenHint); err != nil {
		return nil, err
	}
	return append(created, schemas...), nil
}
