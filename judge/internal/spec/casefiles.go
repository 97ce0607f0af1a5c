package spec

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/spec/casename"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// pair matches inputs with their answers by name.
func (f *caseFinder) pair(files []casename.File) casename.Pairing {
	// A problem with a spec may have a reference, and then groups of inputs that are called in and out.
	return casename.Pair(files, casename.Options{InIsAlwaysInput: f.hasSpec, HasCaseSets: f.hasCaseSets, IsProgram: isCompiled})
}

// addCaseFiles makes cases of the files in the folders that were searched, and accounts for each
// other file that may be part of one.
func (f *caseFinder) addCaseFiles() {
	pairing := f.pair(f.files)
	for _, c := range pairing.Cases {
		f.addCase(c)
	}
	for _, ambiguity := range pairing.Ambiguities {
		inputs := lists.Map(ambiguity.Inputs, func(input casename.File) string { return path.Join(input.Folder, input.Name) })
		f.fail(ambiguity.Answer.Path(), "rename or remove all of those but its input",
			"this may be the answer to %s", strings.Join(inputs, " or to "))
	}
	if len(pairing.InputsInAnswerFolders) > 0 {
		first := pairing.InputsInAnswerFolders[0]
		f.warnings.add(diag.Pos{File: first.Path()}, "if the .in files of this folder are answers, rename them to NAME.ans",
			"taken for an input, although its folder is named like one of answers")
	}
	pairing.Unused = f.addCasesWithoutInput(pairing)
	f.reportUnused(pairing)
}

// reportUnused records a fault for each .ans or .out file that has no input, and notes the other unused files for a warning.
func (f *caseFinder) reportUnused(pairing casename.Pairing) {
	foldedStem := func(file casename.File) string { return strings.ToLower(stem(file.Path())) }
	unanswered := map[string]string{}
	for _, c := range pairing.Cases {
		if c.Answers == nil {
			unanswered[foldedStem(c.Input)] = c.Input.Name
		}
	}
	for _, file := range pairing.Unused {
		isFault := isAnswer(file.Name) && file.Reason == casename.NoInput
		if !isFault {
			f.unused = append(f.unused, explainUnused(file))
			continue
		}
		hint := "add the input, or remove this file"
		if input, ok := unanswered[foldedStem(file.File)]; ok {
			hint = "its name differs from " + input + " in letter case"
		}
		f.fail(file.Path(), hint, "this answer has no input %s.in", stem(file.Name))
	}
}

// addListedInputs makes cases of the inputs in dir that a spec names one by one.
func (f *caseFinder) addListedInputs(dir string, inputs []string) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		f.errs = append(f.errs, diag.FileError(dir, err))
		return
	}
	listed := map[string]bool{}
	for _, name := range inputs {
		listed[stem(name)] = true
	}
	var files []casename.File
	for _, entry := range entries {
		switch {
		case listed[stem(entry.Name())] && (sidecarKey(entry.Name()) != "" || isYAML(entry.Name())):
			f.addListedSidecar(filepath.Join(dir, entry.Name()))
		case entry.IsDir():
		case filepath.Ext(entry.Name()) == groupsExtension:
			f.groupFiles[filepath.Join(dir, entry.Name())] = true
		default:
			files = append(files, casename.File{Dir: dir, Name: entry.Name()})
		}
	}
	answers := map[string][]casename.File{}
	for _, c := range f.pair(files).Cases {
		answers[c.Input.Name] = c.Answers
	}
	for _, name := range inputs {
		f.addCase(casename.Case{Input: casename.File{Dir: dir, Name: name}, Answers: answers[name]})
		f.paths = append(f.paths, lists.Map(answers[name], casename.File.Path)...)
	}
}

// addListedSidecar notes what may be a sidecar of an input that a spec names by itself.
func (f *caseFinder) addListedSidecar(file string) {
	if !isYAML(file) {
		f.addSidecar(file, "")
		f.paths = append(f.paths, file)
		return
	}
	root, err := yamlnode.ReadFile(file)
	if err == nil && file != f.problemPath && isYAMLSidecar(file, root) {
		f.addYAMLSidecar(file, "", root)
		f.paths = append(f.paths, file)
	}
}

// addCase adds a case that is kept in files.
func (f *caseFinder) addCase(files casename.Case) {
	input := files.Input.Path()
	c := problem.Case{Name: files.Input.CaseName(), Input: f.content(input), Pos: diag.Pos{File: input}}
	if files.Answers != nil {
		c.Answer = f.answer(lists.Map(files.Answers, casename.File.Path))
	}
	if isInput(input) && c.Answer != nil && !isAnswer(files.Answers[0].Name) {
		f.unsureAnswers[input] = files.Answers[0].Path()
	}
	c = f.withGroupsFromFile(c, GroupsFile(c))
	if len(f.sidecars) > 0 {
		// The sidecars of input_1.txt may be named after that file, or after its case.
		base := stem(input)
		if f.sidecars[base] == nil && !isInput(input) {
			base = filepath.Join(files.Input.Dir, path.Base(c.Name))
		}
		c = f.withSidecars(c, base)
	}
	f.found = append(f.found, caseList{name: c.Name, cases: []problem.Case{c}, mayBeRenamed: !isInput(input)})
}

// renameClashes renames each case whose name is taken only because extensions were dropped, as that of 1.in.txt
// is beside 1.in. The case gets the whole name of its file, with a number added if that is taken too.
func renameClashes(found []caseList) {
	taken := map[string]bool{}
	for _, list := range found {
		for _, c := range list.cases {
			taken[c.Name] = taken[c.Name] || !list.mayBeRenamed
		}
	}
	for i, list := range found {
		if !list.mayBeRenamed {
			continue
		}
		c := &list.cases[0]
		if taken[c.Name] {
			whole := path.Join(path.Dir(c.Name), filepath.Base(c.Pos.File))
			c.Name = whole
			for n := 2; taken[c.Name]; n++ {
				c.Name = fmt.Sprintf("%s_%d", whole, n)
			}
		}
		taken[c.Name] = true
		found[i].name = c.Name
	}
}

// content stands for the content of an input or answer file, which is not read until it is needed.
func (f *caseFinder) content(path string) store.Blob {
	f.checkUsedFile(path)
	if f.raw {
		return store.File(path)
	}
	return store.TextFile(path)
}

// answer returns the first of a case's answer files, and checks that the others say the same.
func (f *caseFinder) answer(paths []string) *store.Blob {
	answer := f.content(paths[0])
	for _, path := range paths[1:] {
		other := f.content(path)
		if f.irregular[path] || f.irregular[paths[0]] {
			continue
		}
		same, err := answer.Equal(other)
		if err != nil {
			f.errs = append(f.errs, err)
		} else if !same {
			f.fail(path, "keep the one that is right", "this answer differs from %s", relativeTo(path, paths[0]))
		}
	}
	return &answer
}

// relativeTo names another file as briefly as will do in a message about the file at path.
func relativeTo(path, other string) string {
	if filepath.Dir(path) == filepath.Dir(other) {
		return filepath.Base(other)
	}
	return diag.Path(other)
}

// isCompiled reports whether a file is what a compiler left, such as an a.out that is not the answer to a.in.
func isCompiled(file casename.File) bool {
	info, err := os.Stat(file.Path())
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	const elf, machO = "\x7fELF", "\xcf\xfa\xed\xfe"
	head, err := store.File(file.Path()).Head(int64(len(elf)))
	return err == nil && slices.Contains([]string{elf, machO}, string(head))
}
