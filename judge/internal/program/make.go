package program

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/sandbox"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// These are the most that make may leave in the folder of a build, which the cache keeps.
const (
	maxMadeSize  = 256 * units.MiB
	maxMadeFiles = 10_000
)

const noMakefile = "there is no Makefile"

// compilerPath matches the absolute path of a compiler, which would get past its wrapper.
var compilerPath = text.LazyRegexp(`(?m)(^|[\s=@"';&|(])/(?:usr/(?:local/)?)?bin/((?:gcc|cc|clang|g\+\+|c\+\+)(?:\W|$))`)

// stageForMake is stage for a bundle that make builds. It leaves one Makefile in each folder, under a name that
// make looks for, and takes away any file in the place of the program. Without a Makefile, "makefile" has no value.
func (b *Bundle) stageForMake() values {
	folder := b.makeFolder()
	chosen := map[string]File{} // by folder
	for _, file := range lists.Filter(b.Files, func(f File) bool { return IsMakefile(f.Name) }) {
		other, hasOther := chosen[folderOf(file.Name)]
		isBetter := !other.Included && other.Name != b.Entry && (file.Name == b.Entry || makefileOrder(file) < makefileOrder(other))
		if !hasOther || file.Included || isBetter {
			chosen[folderOf(file.Name)] = file
		}
	}
	program := path.Join(folder, b.Rules.Make.Program)
	b.Files = slices.DeleteFunc(b.Files, func(f File) bool {
		isUnusedMakefile := IsMakefile(f.Name) && chosen[folderOf(f.Name)].Name != f.Name
		isFromEarlierBuild := !f.Included && (f.Name == program || isBuildOutput(f))
		return isUnusedMakefile || isFromEarlierBuild
	})
	v := values{}
	v.set("make_folder", folder)
	for i, file := range b.Files {
		if IsMakefile(file.Name) && !slices.Contains(makefileNames(), path.Base(file.Name)) {
			b.rename(i, folderOf(file.Name)+"Makefile")
		}
		if isMakeText(file.Name) {
			b.Files[i].Data = compilerPath().ReplaceAll(file.Data, []byte("$1$2"))
		}
		if IsMakefile(file.Name) && folderOf(file.Name) == folder {
			v.set("makefile", b.Files[i].Name)
		}
	}
	return v
}

// useMake makes a program run what its Makefile makes, in place of the language's command.
func (p *Program) useMake() {
	if len(p.values["makefile"]) == 0 {
		hint := "this problem is built by make: hand in a folder that holds the sources and a file named Makefile"
		p.Failure = &Failure{Reason: noMakefile, Hints: []string{hint}}
	}
	// Through the shell, a program that the system cannot start is an error of the submission, and not of gavel.
	p.run = template{"/bin/sh", "-c", `exec "$0" "$@"`, "{dir}/{made}"}
	p.env = p.env.withAppended("LD_LIBRARY_PATH", ":", "{dir}/{make_folder}")
	if p.Language.isJVM() {
		p.env = p.env.withAppended("CLASSPATH", ":", "{dir}/{make_folder}")
		p.env = p.env.with(template{"JAVA_TOOL_OPTIONS=" + strings.Join(p.Language.jvmOptions(), " ")})
	}
}

// jvmOptions are the options in the language's command that set the JVM's limits and properties.
func (l *Language) jvmOptions() []string {
	return lists.Filter(l.run, func(word string) bool { return strings.HasPrefix(word, "-X") || strings.HasPrefix(word, "-D") })
}

// runMake builds the job's folder by its Makefile.
func (j *buildJob) runMake(ctx context.Context) error {
	if err := j.prepareFolderForMake(); err != nil {
		return err
	}
	wrappers, err := j.useWrappers(ctx)
	if err != nil {
		return err
	}
	j.values.set("wrappers", wrappers)
	j.env = j.env.with(template{"PATH={wrappers}:" + j.env.valueOf("PATH"), callsVariable + "={dir}/" + callsFile})
	_, err = j.run(ctx, j.makeCommand())
	if failure, failed := errors.AsType[*Failure](err); failed {
		return j.explainMakeFailure(failure)
	}
	if err != nil {
		return err
	}
	if err := j.checkLeftovers(); err != nil {
		return err
	}
	if err := j.findMadeProgram(); err != nil {
		return err
	}
	j.calls, err = j.takeCompilerCalls()
	if err == nil && len(j.calls) == 0 && j.bundle.Language.isCFamily() {
		hint := "call the compiler as gcc, g++, cc, c++ or clang, and leave PATH as it is"
		return &Failure{Reason: "the Makefile calls no compiler", Log: j.log, Hints: []string{hint}}
	}
	return err
}

// makeCommand is the command that runs make.
func (j *buildJob) makeCommand() []string {
	args := []string{j.values["make"][0], "--no-print-directory", "-C", "./" + j.values["make_folder"][0]}
	if j.bundle.isInstrumented() {
		// The ordinary build has succeeded. A recipe that tests the program must not fail this one for what the checks find.
		args = append(args, "--ignore-errors")
	}
	if target := j.bundle.Rules.Make.Target; target != "" {
		args = append(args, "--", target)
	}
	layers := j.builder.sandbox.Enforced().Layers
	if !layers.Has(sandbox.OwnUser) || !layers.Has(sandbox.Namespaces) {
		return args
	}
	// The files are root's, and only their owner may run chmod on them. So the user of this run takes copies in their place.
	const takeCopies = `mkdir .copies && cp -Rp ./* .copies && rm -rf ./* && mv .copies/* . && rmdir .copies && exec "$@"`
	return slices.Concat([]string{"/bin/sh", "-c", takeCopies, "sh"}, args)
}

// prepareFolderForMake makes the empty folders, lets the scripts be run, and gives all files
// one time of change, so that what make does cannot depend on the order in which they were written.
func (j *buildJob) prepareFolderForMake() error {
	written := j.started.Add(-time.Minute)
	for _, file := range j.bundle.Files {
		path := filepath.Join(j.dir, file.Name)
		var err error
		switch {
		case filepath.Base(path) == folderMark:
			err = os.Remove(path)
		case bytes.HasPrefix(file.Data, []byte("#!")) || filepath.Ext(path) == ".sh":
			err = errors.Join(os.Chmod(path, 0o755), os.Chtimes(path, written, written))
		default:
			err = os.Chtimes(path, written, written)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

var (
	missingTarget = text.LazyRegexp("(?m)^g?make: \\*\\*\\* No rule to make target [`']([^']*)'\\. +Stop")
	// missingCommand matches what make and the shells say of a program that is not installed.
	missingCommand = text.LazyRegexp(`(?m)^(?:g?make(?:\[\d+\])?|/bin/(?:ba)?sh: (?:line )?\d+): (\S+): (?:No such file|(?:[Cc]ommand )?not found)`)
	makeSyntax     = text.LazyRegexp(`(?m)^\S+:\d+: \*\*\* (missing separator)?`)
)

// explainMakeFailure says more exactly why make failed.
func (j *buildJob) explainMakeFailure(failure *Failure) error {
	target := j.bundle.Rules.Make.Target
	if !failure.IsInSource() {
		failure.Reason = strings.Replace(failure.Reason, "the compiler", "make", 1)
		return failure
	}
	command := missingCommand().FindStringSubmatch(failure.Log)
	lacking := missingTarget().FindStringSubmatch(failure.Log)
	syntax := makeSyntax().FindStringSubmatch(failure.Log)
	switch {
	case command != nil && compilerName().MatchString(command[1]) && lookPath(command[1:]) == "":
		return j.bundle.missingCompiler(command[1])
	case lacking != nil && lacking[1] == target:
		failure.Reason = fmt.Sprintf("the Makefile has no target %q", target)
	case syntax != nil:
		failure.Reason = "the Makefile has an error"
		if syntax[1] != "" {
			failure.Hints = []string{"each line of a Makefile is a rule, a variable, or a command that starts with a tab and not with spaces"}
		}
	}
	return failure
}

// missingCompiler is the error for a compiler that the Makefile calls and the host lacks. That is the host's fault if the compiler
// has one of the usual names, or if the Makefile is the teacher's. No host can have every name, such as gcc-99, that a student may write.
func (b *Bundle) missingCompiler(name string) error {
	if slices.Contains([]string{"gcc", "cc", "clang", "g++", "c++", "clang++"}, name) || b.includesMakefile() {
		return &MissingToolError{Language: "the Makefile", Names: []string{name}}
	}
	return &Failure{Reason: "the Makefile calls " + name + ", which is not installed", Hints: []string{"call the compiler as gcc or g++"}}
}

// checkLeftovers refuses a folder that is too much for the cache. It opens up each folder, so that gavel can look into it.
func (j *buildJob) checkLeftovers() error {
	tooMuch := &Failure{Reason: fmt.Sprintf("make leaves more than %s, or more than %s", maxMadeSize, text.Count(maxMadeFiles, "file"))}
	const longestName = 1024
	var size units.Size
	count := 0
	return filepath.WalkDir(j.dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if len(path) > len(j.dir)+longestName {
			return &Failure{Reason: fmt.Sprintf("make leaves a path of more than %d bytes", longestName)}
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		count++
		size += units.Size(info.Size())
		switch {
		case size > maxMadeSize || count > maxMadeFiles:
			return tooMuch
		case entry.IsDir():
			return os.Chmod(path, 0o755)
		case entry.Type().IsRegular():
			return os.Chmod(path, info.Mode().Perm()|0o644)
		}
		return nil
	})
}

// findMadeProgram sets j.made, or says why the file that the problem names is no program.
func (j *buildJob) findMadeProgram() error {
	name := j.bundle.Rules.Make.Program
	refuse := func(reason string, hints ...string) error { return &Failure{Reason: reason, Log: j.log, Hints: hints} }
	dir := realPath(j.dir)
	written := filepath.Join(dir, j.values["make_folder"][0], name)
	if _, err := os.Lstat(written); err != nil {
		return refuse("make leaves no program named "+name, j.otherProgramHints()...)
	}
	target, err := filepath.EvalSymlinks(written)
	if err != nil || !within(target, dir) {
		return refuse(name + " is a link that leads to nothing in the folder")
	}
	j.made = strings.TrimPrefix(target, dir+"/")
	if hasFile(j.bundle.Files, j.made) && j.bundle.Language.isCFamily() {
		return refuse(name + " is a link to a file that make has not built")
	}
	if isRegular(target) && !j.builder.sandbox.Enforced().Layers.Has(sandbox.Namespaces) {
		// At the lower levels of the sandbox, a Makefile's chmod does nothing.
		if err := os.Chmod(target, 0o755); err != nil {
			return err
		}
	}
	_, err = checkExecutable(target)
	if _, isUnfit := errors.AsType[*diag.Error](err); isUnfit {
		return refuse(name+" is not executable", `it must be a linked program, or a script that starts with "#!" and has had chmod +x`)
	}
	return err
}

// otherProgramHints names an executable that make has left under another name than the problem's.
func (j *buildJob) otherProgramHints() []string {
	folder := filepath.Join(j.dir, j.values["make_folder"][0])
	for _, path := range slices.Concat(filesIn(folder, "*"), filesIn(folder, "*/*")) {
		name := strings.TrimPrefix(path, j.dir+"/")
		isThroughLink := realPath(path) != filepath.Join(realPath(j.dir), name)
		if isThroughLink || hasFile(j.bundle.Files, name) {
			continue
		}
		if _, err := checkExecutable(path); err == nil {
			other := strings.TrimPrefix(path, folder+"/")
			return []string{fmt.Sprintf("make leaves %s; link with -o %s", other, j.bundle.Rules.Make.Program)}
		}
	}
	return nil
}
