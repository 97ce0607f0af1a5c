package program

import (
	_ "embed"
	"sync"

	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// These are the ids of the languages that only other tools' packages use.
// No extension chooses them, so a Source must name them.
const (
	Python2 = "python2"
	Scripts = "scripts" // a folder with a "build" or a "run" script
)

//go:embed packagelanguages.yaml
var packageLanguagesFile []byte

var packageLanguages = sync.OnceValue(func() Languages {
	root, err := yamlnode.Parse("packagelanguages.yaml", packageLanguagesFile)
	if err != nil {
		panic(err) // The file is part of gavel.
	}
	var all Languages
	if err := all.merge(root); err != nil {
		panic(err)
	}
	return all
})
