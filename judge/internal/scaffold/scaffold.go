// Package scaffold writes a new workspace or problem that works as it stands.
package scaffold

import (
	"bytes"
	"embed"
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

// file is the content for a path in the workspace.
type file struct {
	path    string
	content []byte
}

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
	if err := checkID(id); err != nil {
		return nil, err
	}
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
	files, err := missingSchemas(root)
	if err != nil {
		return nil, err
	}
	return writeAll(root, "", files)
}

// create writes a problem's files and any schema that the workspace lacks.
func create(root, id string, wanted []template, takenHint string) (created []string, err error) {
	if err := checkFree(root, id, takenHint); err != nil {
		return nil, err
	}
	var files []file
	for _, t := range wanted {
		content, err := templates.ReadFile("templates/" + t.name)
		if err != nil {
			return nil, err
		}
		files = append(files, file{path: t.path, content: bytes.ReplaceAll(content, []byte("@ID@"), []byte(id))})
	}
	schemas, err := missingSchemas(root)
	if err != nil {
		return nil, err
	}
	return writeAll(root, id, append(files, schemas...))
}

// missingSchemas generates the schemas that are not yet in the workspace's .gavel folder.
func missingSchemas(root string) ([]file, error) {
	schemas, err := spec.Schemas()
	if err != nil {
		return nil, err
	}
	var missing []file
	for _, schema := range schemas {
		path := ".gavel/" + schema.Name
		if _, err := os.Lstat(filepath.Join(root, path)); err != nil {
			missing = append(missing, file{path: path, content: schema.JSON})
		}
	}
	return missing, nil
}

// writeAll writes all the files or none, because half a problem would stand in the way of a second try.
func writeAll(root, id string, files []file) (created []string, err error) {
	for _, f := range files {
		path := filepath.Join(root, filepath.FromSlash(f.path))
		if err := store.CreateFile(path, f.content); err != nil {
			removeWritten(created, id)
			return nil, diag.FileError(path, err)
		}
		created = append(created, path)
	}
	return created, nil
}

// removeWritten removes files that were just written, and the problem's own folders once they are empty.
func removeWritten(paths []string, id string) {
	for _, path := range paths {
		_ = os.Remove(path)
		if dir := filepath.Dir(path); filepath.Base(dir) == id {
			_ = os.Remove(dir)
		}
	}
}
