package program

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// commandProgram makes a program of an executable or a command, which need no build.
func (all Languages) commandProgram(ctx context.Context, source Source, hide []string) (*Program, error) {
	p := &Program{Name: source.Name(), env: withOneThread(nil), hide: hide}
	words := source.Command
	if len(words) == 0 {
		path, err := filepath.Abs(source.Path)
		if err != nil {
			return nil, err
		}
		words = []string{path}
	}
	if err := all.resolveCommand(ctx, p, words[0], 0); err != nil {
		return nil, err
	}
	for _, word := range words[1:] {
		p.command = append(p.command, p.showArgument(word))
	}
	if libraries := os.Getenv("LD_LIBRARY_PATH"); libraries != "" {
		p.env = append(p.env, "LD_LIBRARY_PATH="+libraries)
	}
	digest, err := store.KeyOf(p.commandWork())
	p.Digest = digest
	return p, err
}

// resolveCommand appends to p.command the program that name stands for, behind
// its interpreter if it is a script, and shows what those need.
func (all Languages) resolveCommand(ctx context.Context, p *Program, name string, depth int) error {
	const maxInterpreters = 4
	path, err := findCommand(name)
	if err != nil {
		return err
	}
	t, isTool := all.toolNamed(filepath.Base(name))
	if isTool {
		path, err = t.locate.resolve(ctx, path)
		if err != nil {
			return &MissingToolError{Language: p.Name, Names: []string{name}, Cause: err.Error()}
		}
	}
	head, err := checkExecutable(path)
	if err != nil {
		return err
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return diag.FileError(path, err)
	}
	isInstalled := !strings.Contains(name, "/") || isTool || depth > 0
	if isInstalled {
		p.show = append(p.show, t.neededPaths(path, target)...)
		if !p.env.sets("CONDA_PREFIX") {
			p.env = append(p.env, condaEnv(condaPrefixOf(target))...)
		}
	} else {
		p.show = append(p.show, path)
		p.show = append(p.show, sharedLibraries(target)...)
	}
	// A file that the user names is not hidden, even if it is one of the problem's own programs.
	p.hide = slices.DeleteFunc(p.hide, func(hidden string) bool { return hidden == target })
	interpreter := interpreterOf(head)
	if len(interpreter) > 0 {
		if depth == maxInterpreters {
			return diag.Errorf(diag.Pos{File: path, Line: 1}, "scripts name each other as their interpreter")
		}
		if err := all.resolveCommand(ctx, p, interpreter[0], depth+1); err != nil {
			return diag.Errorf(diag.Pos{File: path, Line: 1}, "its interpreter cannot be used: %v", err)
		}
		p.command = append(p.command, interpreter[1:]...)
	}
	p.command = append(p.command, path)
	return nil
}

// findCommand returns the absolute path of a command. Like a shell, it looks on PATH for a name without a slash.
func findCommand(name string) (string, error) {
	if strings.Contains(name, "/") {
		return filepath.Abs(name)
	}
	if path := lookPath([]string{name}); path != "" {
		return path, nil
	}
	fault := diag.Errorf(diag.Pos{}, "the command %q is not on PATH", name)
	if isRegular(name) {
		fault.Hint = "for the file in this folder, write ./" + name
	}
	return "", fault
}

// toolNamed finds the tool that a command such as python3.12 or java belongs to.
func (all Languages) toolNamed(name string) (tool, bool) {
	const versionRunes = "0123456789.-"
	for _, l := range all {
		for _, t := range l.tools {
			if name == "java" && t.name == "javac" {
				t.locate = locator{args: []string{"-XshowSettings:properties", "-version"}, after: t.locate.after, then: "bin/java"}
				return t, true
			}
			for _, known := range t.find {
				if strings.TrimRight(known, versionRunes) == strings.TrimRight(name, versionRunes) {
					return t, true
				}
			}
		}
	}
	return tool{}, false
}

// interpreterOf returns the command of a "#!" line. For "#!/usr/bin/env NAME" that is NAME.
func interpreterOf(head []byte) []string {
	line, _, _ := bytes.Cut(head, []byte("\n"))
	rest, ok := bytes.CutPrefix(line, []byte("#!"))
	if !ok {
		return nil
	}
	words := strings.Fields(string(rest))
	if len(words) > 1 && filepath.Base(words[0]) == "env" {
		words = words[1:]
		if words[0] == "-S" {
			return words[1:]
		}
	}
	return words
}

// showArgument shows a file or folder that an argument names, and returns the
// argument as it must be written from the program's own working folder.
func (p *Program) showArgument(word string) string {
	if strings.Trim(word, "0123456789") == "" {
		return word // A number stays a number, even if a file has that name.
	}
	path, err := filepath.Abs(word)
	if err != nil {
		return word
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return word
	}
	if !isRegular(target) && slices.Contains(p.hide, target) {
		const hidden = "this folder holds the problem or your own files, so the command cannot see it"
		warning := diag.Warningf(diag.Pos{File: word}, hidden)
		warning.Hint = "name the files that it needs, or move them to a folder of their own"
		p.Warnings = append(p.Warnings, warning)
	} else {
		p.show = append(p.show, path)
		p.hide = slices.DeleteFunc(p.hide, func(hidden string) bool { return hidden == target })
	}
	return path
}

// commandWork is what the behaviour of an executable or a command depends on. Its key is the program's Digest.
type commandWork struct {
	command []string
	env     template
	// files are the user's files, which count by their content.
	files []store.Blob
	// folders are the user's folders, which count by the sizes and times of their files.
	folders []store.Digest
	// installed are the files and folders of installed software, which is too large to read.
	installed []fileStamp
}

func (p *Program) commandWork() commandWork {
	work := commandWork{command: p.command, env: p.env}
	for _, path := range lists.Filter(slices.Concat(p.command, p.show), filepath.IsAbs) {
		switch {
		case strings.HasPrefix(path, "/usr/") || !slices.Contains(p.command, path) && !isRegular(path):
			stamp, _ := stampFile(path) // A missing path counts as an empty stamp.
			work.installed = append(work.installed, stamp)
		case isRegular(path):
			work.files = append(work.files, store.File(path))
		default:
			work.folders = append(work.folders, store.Stamp(path))
		}
	}
	return work
}
