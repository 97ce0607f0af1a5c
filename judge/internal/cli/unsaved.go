package cli

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/render/json"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// unsavedInput is an input that a search found and that is in none of the user's files.
type unsavedInput struct {
	name  string
	input []byte
}

// mayBeShownInPart reports whether an input is so long or so wide that a report may leave out some of it.
func mayBeShownInPart(input []byte) bool {
	const maxLines, maxWidth = 8, 72
	if len(input) > maxLines*maxWidth {
		return true
	}
	lines := slices.Collect(bytes.Lines(input))
	return len(lines) > maxLines || slices.ContainsFunc(lines, func(line []byte) bool { return len(line) > maxWidth })
}

// keepInputs writes the inputs to a new folder, and returns the path of each. It tries several places, because the
// disk that could not take them as cases may hold the temporary folder too.
func keepInputs(inputs []unsavedInput) ([]string, error) {
	if len(inputs) == 0 {
		return nil, nil
	}
	home, _ := os.UserHomeDir() // If there is none, the empty name stands for the temporary folder.
	for _, parent := range []string{os.TempDir(), home, "."} {
		paths, err := keepInputsIn(parent, inputs)
		if err == nil {
			return paths, nil
		}
	}
	return nil, errors.New("what was found cannot be written to the temporary, the home or the working folder, so it is printed whole")
}

func keepInputsIn(parent string, inputs []unsavedInput) ([]string, error) {
	dir, err := os.MkdirTemp(parent, "unsaved-by-gavel-")
	if err != nil {
		return nil, err
	}
	var paths []string
	for _, unsaved := range inputs {
		path := filepath.Join(dir, unsaved.name+".in")
		if err := store.CreateFile(path, unsaved.input); err != nil {
			store.RemoveAll(dir)
			return nil, err
		}
		paths = append(paths, path)
	}
	return paths, nil
}

// showKeptInputs says where the inputs were written, or else prints them.
func showKeptInputs(c *call, inputs []unsavedInput, paths []string) {
	note := diag.Finding{Severity: diag.SeverityNote, Hint: `"gavel add" makes a case of such a file`}
	switch len(paths) {
	case 0:
		for _, unsaved := range inputs {
			c.out.Suggestion("── " + unsaved.name + " ──")
			for line := range strings.Lines(string(unsaved.input)) {
				c.out.Line(strings.TrimSuffix(line, "\n"))
			}
		}
		return
	case 1:
		note.Message = "the whole input is kept in " + paths[0]
	default:
		note.Message = fmt.Sprintf("the %d inputs that were not saved are kept in %s", len(paths), filepath.Dir(paths[0]))
	}
	c.warn(note)
}

// unsavedDocument is the field that unsaved inputs add to a command's document.
func unsavedDocument(inputs []unsavedInput, paths []string) json.Document {
	var all []json.UnsavedInput
	for i, unsaved := range inputs {
		kept := json.UnsavedInput{Name: unsaved.name}
		if paths == nil {
			kept.Input = string(unsaved.input)
		} else {
			kept.File = paths[i]
		}
		all = append(all, kept)
	}
	return json.Unsaved(all)
}
