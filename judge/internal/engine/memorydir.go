package engine

import (
	"os"
	"slices"
	"strconv"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/sandbox"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// memoryDir is a working folder in the file system that the sandbox makes for one run. A small file
// costs a fraction there of what it does on a disk, and nothing of it is ever on the host.
type memoryDir struct {
	// files are written when the run starts.
	files []sandbox.File
	// isReadAfterwards makes the run hand the folder back, as opened.
	isReadAfterwards bool
	opened           *os.File
}

// fitsInMemory reports whether the program can work in a memoryDir: the case has some files, all of which are known to be small.
func (r *caseRun) fitsInMemory() bool {
	const mostFiles, small = 16, int64(64 * units.KiB)
	rules, c := r.prepared.Problem.Judging, r.attempt.Case
	count := len(c.Files) + len(c.OutputFiles)
	hasOtherFiles := rules.Files != problem.Files{} || rules.DataFilesInWorkDir
	if count == 0 || count > mostFiles || hasOtherFiles || !rules.RunsAlone() {
		return false
	}
	isLarge := func(file problem.File) bool { return file.Content.Size() > small }
	mayBeLarge := func(file problem.OutputFile) bool { return file.Answer == nil || file.Answer.Size() > small }
	return r.prepared.Engine.Sandbox.Enforced().Layers.Has(sandbox.Namespaces) &&
		!slices.ContainsFunc(c.Files, isLarge) && !slices.ContainsFunc(c.OutputFiles, mayBeLarge)
}

func (m *memoryDir) add(name string, content store.Blob) error {
	data, err := content.ReadAll()
	m.files = append(m.files, sandbox.File{Name: name, Content: data})
	return err
}

// addTo makes a command work in the folder.
func (m *memoryDir) addTo(command *sandbox.Command) {
	command.Files = m.files
	if m.isReadAfterwards {
		command.ReceiveDir = func(dir *os.File) { m.opened = dir }
	}
}

// path leads to the folder once the run has handed it back.
func (m *memoryDir) path() string { return "/proc/self/fd/" + strconv.Itoa(int(m.opened.Fd())) }

func (m *memoryDir) close() {
	if m.opened != nil {
		m.opened.Close()
	}
}
