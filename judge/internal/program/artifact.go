package program

import (
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/store"
)

// compilerOutput is the files that a build made, by their names.
type compilerOutput map[string]store.Blob

// Artifact digests what the compiler made, which different sources may share, and the variables of a variant.
// For a program that runs from its source or is built by make, that is the Digest.
func (p *Program) Artifact() (store.Digest, error) {
	dir := p.buildFolder()
	if dir == "" || p.Bundle.Rules.Make != nil {
		return p.Digest, nil
	}
	output := compilerOutput{}
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		// Builds name what they make with a leading dot, which no source has. An archive is only a step on the way.
		name := strings.TrimPrefix(path, dir)
		isMade := strings.HasPrefix(name, "/.") && filepath.Ext(name) != ".a"
		if isMade && !entry.IsDir() && name != "/"+dependenciesFile && name != "/"+buildRecordFile {
			output[name] = store.File(path)
		}
		return nil
	})
	if err != nil {
		return store.Digest{}, err
	}
	if len(output) == 0 {
		return p.Digest, nil
	}
	made, err := store.KeyOf(output)
	if err != nil {
		return store.Digest{}, err
	}
	return store.KeyOf(variantWork{base: made, variables: p.variables})
}
