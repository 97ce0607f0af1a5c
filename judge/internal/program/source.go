// Package program turns a source file, a source folder, an executable or a
// command into something that the sandbox can run. Languages are data, and
// builds are sandboxed and cached.
package program

import (
	"path/filepath"
	"strings"
)

// Source names a program before it is built: a path, or else a command.
type Source struct {
	Path     string   // an executable, a source file or a source folder
	Command  []string // run as it is
	Language string   // overrides the language that the file names suggest
	Entry    string   // overrides the main file, or the main class on the JVM
	// Packed, if set, is the source itself.
	Packed *PackedSource
	// Constants take the place of each {{name}} in the files.
	Constants map[string]string
	// Resources are headers and modules that a source file may name as if they lay beside it.
	Resources []string
	// AnyStandard lets C++ that does not compile be tried under other standards: a jury wrote for the compiler of its day.
	AnyStandard bool
}

// Name is what messages call the program.
func (s Source) Name() string {
	if s.Packed != nil {
		return s.Packed.Name
	}
	if len(s.Command) > 0 {
		return strings.Join(s.Command, " ")
	}
	if path, err := filepath.Abs(s.Path); err == nil {
		return filepath.Base(path)
	}
	return s.Path
}
