package program

import (
	"encoding/json"
	"path"
	"path/filepath"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// embedConfig is the file of the Go compiler's -embedcfg.
type embedConfig struct {
	// Patterns has the names that each pattern matches, and Files the path of each name.
	Patterns map[string][]string
	Files    map[string]string
}

// useEmbeddedFiles tells the compiler what each //go:embed means, as the go tool does in a module.
func (j *buildJob) useEmbeddedFiles() error {
	const configName = ".embedcfg"
	config := embedConfig{Patterns: map[string][]string{}, Files: map[string]string{}}
	for _, source := range lists.Filter(j.bundle.Files, j.bundle.IsSource) {
		folder, _ := path.Split(source.Name)
		for _, ref := range embedReferences(source.Data) {
			for _, pattern := range ref.paths {
				config.add(pattern, folder, j.bundle.Files)
			}
		}
	}
	if len(config.Patterns) == 0 {
		return nil
	}
	encoded, err := json.Marshal(config)
	if err != nil {
		return err
	}
	j.addFlags("-embedcfg", configName)
	return store.Bytes(encoded).Save(filepath.Join(j.dir, configName))
}

// add lists the files below a folder that a pattern matches. The compiler reports a pattern that matches none.
func (c embedConfig) add(pattern, folder string, files []File) {
	if c.Patterns[pattern] != nil {
		return
	}
	for _, file := range files {
		name, isBelow := strings.CutPrefix(file.Name, folder)
		if isBelow && isEmbedded(pattern, name) {
			c.Patterns[pattern] = append(c.Patterns[pattern], name)
			c.Files[name] = file.Name
		}
	}
}
