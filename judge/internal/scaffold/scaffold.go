// Package scaffold writes a new workspace or problem that works as it stands.
package scaffold

import (
	"bytes"
	"context"
	"embed"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/spec"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// Templates end in .tmpl so that Go's tools leave them alone.
//
//go:embed templates
var templates embed.FS

// ExampleID is the id of the problem that Init writes.
const ExampleID = "sum"

// Languages lists the languages that a reference can be written in, best first.
func Languages() []string { return []string{"cpp", "python", "go", "c", "shell"} }

func extension(language string) (string, error) {
	switch {
	case language == "python":
		return ".py", nil
	case language == "shell":
		return ".sh", nil
	case slices.Contains(Languages(), language):
		return "." + language, nil
	}
	return "", diag.Errorf(diag.Pos{}, "there is no template in the language %q", language).
		WithHint(diag.Suggest(language, Languages()))
}

// template names an embedded file, and the path in the workspace that it is written to.
type template struct{ name, path string }

// Init makes dir a workspace with one example problem. It returns the files
// written, each joined to dir.
func Init(dir, language string) (created []string, err error) {
	ext, err := extension(language)
	if err != nil {
		return nil, err
	}
	wrong := template{"sum/drops_signs" + ext + ".tmpl", "reference/" + ExampleID + "/wrong_answer/drops_signs" + ext}
	return create(dir, ExampleID, append(problemTemplates("sum", ExampleID, ext), wrong), `add a problem with "gavel new ID"`)
}

// New adds a problem to the workspace at root. It returns the files written,
// each joined to root.
func New(root, id, language string) (created []string, err error) {
	ext, err := extension(language)
	if err != nil {
		return nil, err
	}
	return create(root, id, problemTemplates("new", id, ext), "choose another id")
}

// problemTemplates lists the files that every problem has. kind is the folder of their templates.
func problemTemplates(kind, id, ext string) []template {
	return []template{
		{kind + "/spec.yaml.tmpl", "problems/" + id + ".yaml"},
		{kind + "/statement.md.tmpl", "problems/" + id + ".md"},
		{kind + "/samples.yaml.tmpl", "cases/" + id + "/samples.yaml"},
		{kind + "/main" + ext + ".tmpl", "reference/" + id + "/main" + ext},
	}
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
func create(root, id string, wanted []template, takenHint string) (created []string, err error) {
	if err := CheckNew(root, id, takenHint); err != nil {
		return nil, err
	}
	staging, err := store.NewStaging(root)
	if err != nil {
		return nil, diag.FileError(root, err)
	}
	defer staging.Close()
	for _, t := range wanted {
		content, err := templates.ReadFile("templates/" + t.name)
		if err != nil {
			return nil, err
		}
		path := filepath.Join(root, t.path)
		content = bytes.ReplaceAll(content, []byte("@ID@"), []byte(id))
		if err := store.CreateFile(filepath.Join(staging.Dir(), t.path), content); err != nil {
			return nil, diag.FileError(path, err)
		}
		created = append(created, path)
	}
	schemas, err := AddSchemas(root)
	if err != nil {
		return nil, err
	}
	parts := []string{"cases/" + id, "reference/" + id, "problems/" + id + ".md", "problems/" + id + ".yaml"}
	if _, err := staging.Publish(context.Background(), parts, takenHint); err != nil {
		return nil, err
	}
	return append(created, schemas...), nil
}
