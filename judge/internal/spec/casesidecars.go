package spec

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/spec/casename"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// This file reads the keys of a case that is kept in files. A sidecar is a file or a folder beside NAME.in that is named after
// one key, as NAME.args is, or else NAME.yaml with any of the keys.

// The keys that a sidecar can be named after.
const (
	argsKey        = "args"
	filesKey       = "files"
	outputFilesKey = "output_files"
	exitCodeKey    = "exit_code"
	visibleKey     = "visible"
)

func sidecarKeys() []string {
	return []string{argsKey, filesKey, outputFilesKey, exitCodeKey, visibleKey}
}

// sidecarKey returns the key that a file is named after, or "".
func sidecarKey(name string) string {
	key := strings.TrimPrefix(extension(name), ".")
	if slices.Contains(sidecarKeys(), key) {
		return key
	}
	return ""
}

// intendedSidecar returns the name that was probably meant by one such as 1.arg beside 1.in, or "".
func intendedSidecar(file string) string {
	var key string
	switch extension(file) {
	case ".arg", ".argv", ".arguments":
		key = argsKey
	case ".file", ".input_files":
		key = filesKey
	case ".output_file", ".outputfiles", ".output-files", ".expected_files":
		key = outputFilesKey
	case ".exitcode", ".exit-code":
		key = exitCodeKey
	}
	if extension(file) == ".txt" && sidecarKey(stem(file)) != "" { // Notepad adds that ending.
		file = stem(file)
		key = sidecarKey(file)
	}
	if key == "" || !hasCaseFile(stem(file)) {
		return ""
	}
	return filepath.Base(stem(file)) + "." + key
}

// hasCaseFile reports whether there is an input or an answer whose path, without its extension, is base.
func hasCaseFile(base string) bool {
	return slices.ContainsFunc([]string{".in", ".ans", ".out"}, func(ending string) bool { return exists(base + ending) })
}

// sidecars holds the sidecars that were found for one case.
type sidecars struct {
	// caseName is the name of the case, if it turns out to have no input file.
	caseName string
	paths    []string
	// root and keys are those of NAME.yaml, and stated is what they say.
	root   yamlnode.Node
	keys   sidecarFileKeys
	stated statedSettings
	used   bool
}

// addSidecar notes a sidecar in a folder whose cases have names that start with prefix.
func (f *caseFinder) addSidecar(file, prefix string) *sidecars {
	base := stem(file)
	if f.sidecars[base] == nil {
		f.sidecars[base] = &sidecars{caseName: path.Join(prefix, filepath.Base(base))}
	}
	f.sidecars[base].paths = append(f.sidecars[base].paths, file)
	return f.sidecars[base]
}

// isYAMLSidecar reports whether a YAML file holds the keys of the case beside it, and so is no case set.
func isYAMLSidecar(file string, root yamlnode.Node) bool {
	has := func(keys ...string) bool {
		return slices.ContainsFunc(root.Pairs(), func(pair yamlnode.Pair) bool { return slices.Contains(keys, pair.Name) })
	}
	if !root.IsMapping() || has("cases", "invalid_inputs") || !has(append(sidecarKeys(), "groups")...) {
		return false
	}
	return hasCaseFile(stem(file))
}

// addYAMLSidecar reads NAME.yaml at once, because the files that it names must be known before any are taken for cases.
func (f *caseFinder) addYAMLSidecar(file, prefix string, root yamlnode.Node) {
	found := f.addSidecar(file, prefix)
	found.root = root
	found.keys = yamlnode.Decode[sidecarFileKeys](root)
	found.stated = f.sets.readSettings(found.keys.caseSettingKeys)
}

// withSidecars returns a case with what its sidecars say. The base is their path without its extension.
func (f *caseFinder) withSidecars(c problem.Case, base string) problem.Case {
	found := f.sidecars[base]
	if found == nil {
		return c
	}
	found.used = true
	keys, stated := found.keys, found.stated
	c.Visible = readVisible(keys.Visible)
	c = f.sets.withGroups(c, keys.Groups)
	for _, file := range found.paths {
		key := sidecarKey(file)
		var err error
		switch {
		case isYAML(file):
			err = found.root.Err()
		case slices.ContainsFunc(found.root.Pairs(), func(pair yamlnode.Pair) bool { return pair.Name == key }):
			f.fail(file, "keep one of them", "%q is also in %s", key, filepath.Base(found.root.Pos().File))
		case isDir(file) || f.checkUsedFile(file):
			err = f.readSidecar(file, &stated, &c)
		}
		if err != nil {
			f.errs = append(f.errs, err)
		}
	}
	if err := checkNamesTogether(stated.Settings); err != nil {
		f.fail(found.paths[0], "", "%v", err)
	}
	c.Settings = stated.completed(f.sets.judging)
	return c
}

// readSidecar reads a file or a folder that is named after a key, into the settings or the case.
func (f *caseFinder) readSidecar(file string, stated *statedSettings, c *problem.Case) error {
	key := sidecarKey(file)
	if key == filesKey || key == outputFilesKey {
		return f.readFilesSidecar(file, stated)
	}
	content, err := readSidecarText(file)
	if err != nil {
		return err
	}
	// As NAME.groups does, the file may repeat its key, and is then YAML.
	if strings.HasPrefix(content, key+": ") || strings.HasPrefix(content, key+":\n") {
		return f.readKeyedSidecar(file, stated, c)
	}
	value := strings.TrimSpace(content)
	switch key {
	case argsKey:
		stated.usesFilesOrArgs = true
		stated.Args, err = text.SplitWords(content)
		f.sets.warnOfShellCommand(diag.Pos{File: file}, content)
		err = cmp.Or(err, checkArgs(stated.Args))
	case exitCodeKey:
		stated.ExitCode, err = parseExitCode(value, f.sets.judging)
	case visibleKey:
		c.Visible = new(!strings.EqualFold(value, "false"))
		if *c.Visible && value != "" && !strings.EqualFold(value, "true") {
			return diag.Errorf(diag.Pos{File: file}, "this file is empty, or holds true or false, not %.60q", value)
		}
	}
	if err != nil {
		return diag.FileError(file, err)
	}
	return nil
}

func (f *caseFinder) readKeyedSidecar(file string, stated *statedSettings, c *problem.Case) error {
	root, err := yamlnode.ReadFile(file)
	if err != nil {
		return err
	}
	key := sidecarKey(file)
	value := root.Fields(key)[key]
	switch key {
	case argsKey:
		stated.usesFilesOrArgs = true
		stated.Args = readCaseArgs(value)
	case exitCodeKey:
		stated.ExitCode = readExitCode(value, f.sets.judging)
	case visibleKey:
		c.Visible = readVisible(value)
	}
	return root.Err()
}

func readSidecarText(file string) (string, error) {
	const longest = 4 * maxArgsSize
	content, err := store.TextFile(file).Head(int64(longest) + 1)
	if len(content) > int(longest) {
		return "", diag.Errorf(diag.Pos{File: file}, "this file is larger than %s", longest)
	}
	return string(content), err
}

// readFilesSidecar reads the folder NAME.files or NAME.output_files. The latter may also be a file with a name on each line.
func (f *caseFinder) readFilesSidecar(file string, stated *statedSettings) error {
	isOutput := sidecarKey(file) == outputFilesKey
	var files []problem.File
	var err error
	switch {
	case isDir(file):
		files, err = f.sets.data.read(file, "")
	case isOutput:
		files, err = readListedNames(file)
	default:
		err = diag.Errorf(diag.Pos{File: file}, "this must be a folder").WithHint("make a folder of this name, and put the case's files in it")
	}
	if err != nil {
		return err
	}
	names := newFileNames(f.sets.judging.Files)
	for i := range files {
		files[i].Name, err = names.add(files[i].Name)
		if err != nil {
			return diag.FileError(file, err)
		}
	}
	stated.usesFilesOrArgs = true
	if !isOutput {
		stated.Files = files
		return nil
	}
	stated.listsOutputFiles = true
	stated.OutputFiles = asOutputFiles(files)
	if !isDir(file) {
		for i := range stated.OutputFiles {
			stated.OutputFiles[i].Answer = nil // A list of names leaves the content to the reference.
		}
	}
	if len(stated.OutputFiles) > 0 && !f.sets.judging.RunsAlone() {
		return diag.Errorf(diag.Pos{File: file}, noOutputFilesInDialogue)
	}
	return nil
}

// readListedNames returns an empty file for each line that is not blank.
func readListedNames(file string) ([]problem.File, error) {
	content, err := readSidecarText(file)
	var files []problem.File
	for line := range strings.Lines(content) {
		if name := strings.TrimSpace(line); name != "" {
			files = append(files, problem.File{Name: name})
		}
	}
	return files, err
}

// addCasesWithoutInput accounts for the sidecars that are beside no input, and returns the unused files that are still unused.
// Sidecars that give a program something make a case if they come with an answer or with each other, or if no case has an
// input file. Otherwise their name is more likely a slip, and they get a warning.
func (f *caseFinder) addCasesWithoutInput(pairing casename.Pairing) []casename.Unused {
	answers := map[string][]string{}
	for _, file := range pairing.Unused {
		if file.Reason == casename.NoInput {
			answers[stem(file.Path())] = append(answers[stem(file.Path())], file.Path())
		}
	}
	for _, base := range slices.Sorted(maps.Keys(f.sidecars)) {
		found := f.sidecars[base]
		if found.used {
			continue
		}
		givesSomething := found.stated.usesFilesOrArgs || slices.ContainsFunc(found.paths, func(file string) bool {
			return slices.Contains([]string{argsKey, filesKey, outputFilesKey}, sidecarKey(file))
		})
		isMeant := len(found.paths)+len(answers[base]) > 1 || len(pairing.Cases) == 0
		if !givesSomething || !isMeant {
			hint := "give it the name of its case, or add " + filepath.Base(base) + ".in, which may be empty"
			for _, file := range found.paths {
				f.unused = append(f.unused, skippedFile{path: file, reason: "it belongs to no case", hint: hint})
			}
			continue
		}
		c := problem.Case{Name: found.caseName, HasNoInput: true, Pos: diag.Pos{File: found.paths[0]}}
		if answers[base] != nil {
			c.Answer = f.answer(answers[base])
		}
		c = f.withSidecars(f.withGroupsFromFile(c, base+groupsExtension), base)
		f.found = append(f.found, caseList{name: c.Name, cases: []problem.Case{c}})
	}
	return lists.Filter(pairing.Unused, func(file casename.Unused) bool {
		found := f.sidecars[stem(file.Path())]
		return file.Reason != casename.NoInput || found == nil || !found.used
	})
}

// forgetCaseData drops all that the search has made of the files which cases name with "from". An input or an answer
// stays if its partner is not named, since the two are then a case too.
func (f *caseFinder) forgetCaseData() {
	data := f.sets.data
	if len(data.contents) == 0 {
		return
	}
	hasOwnFile := map[string]bool{}
	for _, file := range f.files {
		if (isInput(file.Name) || isAnswer(file.Name)) && !data.has(file.Path()) {
			hasOwnFile[stem(file.Path())] = true
		}
	}
	f.files = slices.DeleteFunc(f.files, func(file casename.File) bool {
		return data.has(file.Path()) && (!isCaseFile(file.Name) || !hasOwnFile[stem(file.Path())])
	})
	f.found = slices.DeleteFunc(f.found, func(list caseList) bool { return len(list.cases) > 0 && data.has(list.cases[0].Pos.File) })
	f.unused = slices.DeleteFunc(f.unused, func(file skippedFile) bool { return data.has(file.path) })
	f.errs = slices.DeleteFunc(f.errs, func(err error) bool { return data.has(diag.Findings(err)[0].Pos.File) })
	f.warnings.all = slices.DeleteFunc(f.warnings.all, func(warning diag.Finding) bool { return data.has(warning.Pos.File) })
	maps.DeleteFunc(f.sidecars, func(_ string, found *sidecars) bool {
		found.paths = slices.DeleteFunc(found.paths, data.has)
		return len(found.paths) == 0
	})
}
