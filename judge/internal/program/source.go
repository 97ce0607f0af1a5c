package program

import (
	"path/filepath"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/text"
)

// Source names a program before it is built, by one of Path, Command and Packed.
type Source struct {
	// Path is an executable, a source file or a source folder.
	Path string
	// Command is run as it is.
	Command []string
	// Packed is the source itself, as another machine sent it or as a student handed it in.
	Packed *PackedSource

	// Language overrides the language that the file names suggest.
	Language string
	// Entry overrides the main file, or the main class on the JVM.
	Entry string
	// Encoding is that of the files that are not Unicode. It may be empty.
	Encoding text.Encoding
	// Constants take the place of each {{name}} in the files.
	Constants map[string]string
	// Resources are headers and modules that a source file may name as if they lay beside it.
	Resources []string
	// AllFiles keeps a folder's tests and spare copies in the build, as the package formats demand.
	AllFiles bool
	// AnyStandard lets C++ that does not compile be tried under other standards,
	// because a jury wrote its programs for the compiler of its day.
	AnyStandard bool
	// IsReference means that the source is built as the problem's reference, and not as a submission.
	IsReference bool
	// Debug asks for a debug build of the source at Path. Program.Debug says whether it got one.
	Debug bool
}

// Name is what messages call the program.
func (s Source) Name() string {
	if s.Packed != nil {
		return s.Packed.Name
	}
	if len(s.Command) > 0 {
		return strings.Join(s.Command, " ")
	}
	path, err := filepath.Abs(s.Path)
	if err != nil {
		return s.Path
	}
	return filepath.Base(path)
}
