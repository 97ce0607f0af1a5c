package program

import (
	_ "embed"
	"sync"
)

// These are the ids of the languages that only other tools' packages use.
// No extension chooses them, so a Source must name them.
const (
	Python2 = "python2"
	Scripts = "scripts" // a folder with a "build" or a "run" script
)

//go:embed packagelanguages.yaml
var packageLanguagesFile []byte

var packageLanguages = sync.OnceValue(func() Languages { return parseEmbedded(packageLanguagesFile) })
