package engine

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// This file takes a case's output files from the working folder, once the program has ended.

// WrittenFile is what a program has left under the name of an output file.
type WrittenFile struct {
	Name    string
	Content store.Blob
	// Missing says why there is no Content, or is "".
	Missing string
	// Similar, if the file is missing, may name another that the program has written in its place. It is not yet safe to show.
	Similar string
}

// takeOutputFiles gives the last run its Files. The run fails if one of them is too large.
func (r *caseRun) takeOutputFiles(call invocation) (err error) {
	c := r.attempt.Case
	findsFiles := r.isReference && c.FindsOutputFiles
	if len(c.OutputFiles) == 0 && !findsFiles {
		return nil
	}
	root, err := call.dir.open()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, root.Close()) }()
	names := lists.Map(c.OutputFiles, func(file problem.OutputFile) string { return file.Name })
	if findsFiles {
		names = r.namesOfWrittenFiles(root, call)
	}
	x := r.attempt.Execution
	for _, name := range names {
		info, err := root.Lstat(name)
		switch {
		case err != nil:
			similar := similarName(name, r.namesOfNewFiles(root))
			x.Files = append(x.Files, WrittenFile{Name: name, Missing: "no file " + name + " was written", Similar: similar})
		case !info.Mode().IsRegular():
			x.Files = append(x.Files, WrittenFile{Name: name, Missing: name + " is not a regular file"})
		case units.Size(info.Size()) > call.limits.Output:
			x.Verdict, x.Message = problem.OutputLimit, name+" is over the output limit of "+call.limits.Output.String()
			x.WrongExit = false
			return nil
		default:
			if err := x.addFile(root, name); err != nil {
				return err
			}
		}
	}
	if findsFiles {
		return x.dropUnchangedFiles(startingFiles(r.prepared.Problem.Judging, call.program, c))
	}
	return nil
}

func (x *Execution) addFile(root *os.Root, name string) error {
	spool := new(store.Spool)
	x.fileSpools = append(x.fileSpools, spool)
	err := copyFile(root, name, spool)
	x.Files = append(x.Files, WrittenFile{Name: name, Content: spool.Blob()})
	return err
}

// dropUnchangedFiles leaves only the files that the program has created or changed.
func (x *Execution) dropUnchangedFiles(given []problem.File) error {
	for _, file := range given {
		i := slices.IndexFunc(x.Files, func(written WrittenFile) bool { return written.Name == file.Name })
		if i < 0 {
			continue
		}
		same, err := file.Content.Equal(x.Files[i].Content)
		if err != nil {
			return err
		}
		if same {
			x.Files = slices.Delete(x.Files, i, i+1)
		}
	}
	if len(x.Files) > problem.MaxCaseFiles {
		x.Verdict = problem.OutputLimit
		x.Message = fmt.Sprintf(`it wrote more than %s files; name those that count under "output_files"`, text.Number(problem.MaxCaseFiles))
	}
	return nil
}

// namesOfWrittenFiles lists the files in the working folder that could be a case's output files.
func (r *caseRun) namesOfWrittenFiles(root *os.Root, call invocation) []string {
	streams := r.prepared.Problem.Files
	most := len(startingFiles(r.prepared.Problem.Judging, call.program, r.attempt.Case)) + problem.MaxCaseFiles + 1
	names := lists.Filter(listFiles(root), func(name string) bool {
		_, err := problem.CleanFileName(name)
		return err == nil && name != streams.Input && name != streams.Output
	})
	return names[:min(len(names), most)]
}

// namesOfNewFiles lists the files in the working folder that the case does not name.
func (r *caseRun) namesOfNewFiles(root *os.Root) []string {
	if r.newFiles != nil {
		return r.newFiles
	}
	named := map[string]bool{r.prepared.Problem.Files.Input: true}
	for _, file := range r.attempt.Case.Files {
		named[file.Name] = true
	}
	for _, file := range r.attempt.Case.OutputFiles {
		named[file.Name] = true
	}
	const mostCompared = 100
	names := lists.Filter(listFiles(root), func(name string) bool { return !named[name] })
	r.newFiles = append([]string{}, names[:min(len(names), mostCompared)]...)
	return r.newFiles
}

// listFiles returns the names of the regular files in a working folder, without those that a runtime leaves. It follows no link.
func listFiles(root *os.Root) []string {
	const deepest = 32
	var names []string
	_ = fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil: // A folder that cannot be read holds no output.
		case entry.IsDir() && (isRuntimeLitter(entry.Name()) || strings.Count(name, "/") >= deepest):
			return fs.SkipDir
		case entry.Type().IsRegular() && !isRuntimeLitter(entry.Name()):
			names = append(names, name)
		}
		return nil
	})
	return names
}

// isRuntimeLitter reports whether a file or a folder is one that runtimes and profilers write of their own accord.
func isRuntimeLitter(name string) bool {
	return slices.ContainsFunc([]string{"__pycache__", "hsperfdata_*", ".java_pid*", ".cache", "gmon.out", "*.gcda", "*.profraw"},
		func(pattern string) bool {
			matched, _ := path.Match(pattern, name) // Each pattern is valid.
			return matched
		})
}

// similarName returns the name that was most likely written in place of a wanted one, or "".
func similarName(wanted string, written []string) string {
	stem := func(name string) string {
		first, _, _ := strings.Cut(path.Base(name), ".")
		return first
	}
	for _, name := range written {
		if strings.EqualFold(stem(name), stem(wanted)) || diag.DidYouMean(wanted, []string{name}) != "" {
			return name
		}
	}
	if len(written) == 1 {
		return written[0]
	}
	return ""
}
