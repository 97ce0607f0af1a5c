package icpc

import (
	"io/fs"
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
	"github.com/gavel-judge/gavel/judge/internal/units"
)

const (
	// maxDepth is how deep the folders of data/ may be nested.
	maxDepth = 16
	// A case's .files are copied for every run, so their number and total size are limited.
	maxCaseFiles     = 2000
	maxCaseFilesSize = 64 * units.MiB
)

// dataReader reads the cases in data/.
type dataReader struct {
	problem *problem.Problem
	config  config
	files   *packageFiles
	report  *findings
}

// read sets the problem's cases and self-tests. It returns data/, with only sample/ and secret/ in it.
func (r dataReader) read() *folder {
	p := r.problem
	root := r.openFolder("", nil)
	comparer := r.readSettings(root.effective).Comparer
	if comparer != nil {
		p.Checker.Options = *comparer
	}
	var selfTestFolders []*folder
	for _, e := range r.files.list(r.files.path("data")) {
		switch {
		case !e.isDir:
			if path.Ext(e.name) == ".in" {
				r.report.skip(e.path, "cases belong in data/sample or data/secret")
			}
		case e.name == "sample" || e.name == "secret":
			root.addFolder(r.readFolder(e.name, root.effective))
		case isSelfTestFolder(e.name):
			selfTestFolders = append(selfTestFolders, r.readFolder(e.name, root.effective))
		default:
			r.report.skip(e.path, "only sample, secret, invalid_input, invalid_output and valid_output are read")
		}
	}
	p.Cases = root.cases()
	setDefaults(p)
	for _, f := range selfTestFolders {
		r.addSelfTests(f)
	}
	r.addSampleOutputs()
	r.warnOfMissingData()
	return root
}

// openFolder reads the settings of a folder, and none of its cases.
func (r dataReader) openFolder(name string, inherited fields) *folder {
	dir := r.files.path("data", name)
	f := &folder{name: name, pos: diag.Pos{File: dir}, own: fields{}}
	for _, fileName := range []string{"testdata.yaml", "test_group.yaml"} {
		file := filepath.Join(dir, fileName)
		if exists(file) {
			f.hasSettingsFile = true
			f.pos.File = file
			maps.Copy(f.own, readFields(r.files.readMapping(file), folderKeys, r.report))
		}
	}
	f.effective = inherit(inherited, f.own)
	return f
}

// readFolder reads a folder with all that is below it.
func (r dataReader) readFolder(name string, inherited fields) *folder {
	f := r.openFolder(name, inherited)
	if strings.Count(name, "/") > maxDepth {
		r.report.fail(f.pos, "look for a link that leads back to a folder around it",
			"folders are nested more than %d deep", maxDepth)
		r.files.stopListing()
		return f
	}
	entries := r.files.list(r.files.path("data", name))
	// The newer formats sort by the name of the case and not of its file, so "1" comes before "1-b".
	if !r.config.legacy {
		slices.SortStableFunc(entries, func(a, b entry) int {
			return strings.Compare(strings.TrimSuffix(a.name, ".in"), strings.TrimSuffix(b.name, ".in"))
		})
	}
	present := map[string]bool{}
	for _, e := range entries {
		present[e.name] = true
	}

	settings := r.readSettings(f.effective)
	for _, e := range entries {
		extension := path.Ext(e.name)
		stem := strings.TrimSuffix(e.name, extension)
		switch {
		case e.isDir && extension == ".files": // It is read with its case.
		case e.isDir:
			f.addFolder(r.readFolder(path.Join(name, e.name), f.effective))
		case extension == ".in":
			f.items = append(f.items, item{testCase: r.readCase(f, e, present, settings)})
		case extension == ".ans" && !present[stem+".in"] && !present[stem+".interaction"] && !present[stem+".in.statement"]:
			r.report.skip(e.path, "there is no input %s.in", stem)
		}
	}
	r.warnOfOtherNames(name, entries)
	return f
}

// warnOfOtherNames gives one warning for the files of a folder, such as 1.in.txt, that would be inputs outside a package.
func (r dataReader) warnOfOtherNames(folder string, entries []entry) {
	var files []casename.File
	for _, e := range entries {
		if !e.isDir {
			files = append(files, casename.File{Dir: filepath.Dir(e.path), Folder: folder, Name: e.name})
		}
	}
	pairing := casename.Pair(files, casename.Options{IsProgram: func(casename.File) bool { return false }})
	others := lists.Filter(pairing.Cases, func(c casename.Case) bool { return path.Ext(c.Input.Name) != ".in" })
	if len(others) > 0 {
		r.report.skip(others[0].Input.Path(), "the inputs of a package end in .in; this folder has %s named otherwise",
			text.Count(len(others), "input"))
	}
}

// readCase reads the case that an .in file starts. The map present has the names of all the entries
// in its folder, and settings are the folder's.
func (r dataReader) readCase(f *folder, input entry, present map[string]bool, settings problem.Settings) problem.Case {
	stem := strings.TrimSuffix(input.name, ".in")
	base := strings.TrimSuffix(input.path, ".in")
	c := problem.Case{
		Name:     path.Join(f.name, stem),
		Input:    store.TextFile(input.path),
		Settings: settings,
		Public:   strings.HasPrefix(f.name, "sample"),
		Linked:   input.isLink,
		Pos:      diag.Pos{File: input.path},
	}
	// Older versions of DOMjudge keep the answer in .out. In a self-test, that file is the output to be judged.
	outIsAnswer := r.config.legacy && (c.Public || strings.HasPrefix(f.name, "secret"))
	switch {
	case present[stem+".ans"]:
		c.Answer = new(store.TextFile(base + ".ans"))
	case present[stem+".out"] && outIsAnswer:
		c.Answer = new(store.TextFile(base + ".out"))
	}
	effective := f.effective
	if present[stem+".yaml"] && stem != "testdata" && stem != "test_group" {
		own := readFields(r.files.readMapping(base+".yaml"), caseKeys, r.report)
		effective = inherit(f.effective, own)
		c.Settings = r.readSettings(effective)
	}
	if n, ok := effective["full_feedback"]; ok && !c.Public && n.Bool() {
		c.Visible = new(true)
	}
	if present[stem+".files"] {
		files, err := listCaseFiles(base + ".files")
		if err == nil {
			err = checkCaseFiles(base+".files", files)
		}
		if err != nil {
			r.report.add(err)
		}
		c.Files = files
	}
	return c
}

// listCaseFiles lists the files in and below a case's .files folder, without reading them. A link to
// a file counts as that file. Hidden files and links to folders are left out.
func listCaseFiles(dir string) ([]problem.File, error) {
	// If .files is a file and no folder, it is itself the case's one file.
	if isRegularFile(dir) {
		return []problem.File{{Name: filepath.Base(dir), Content: store.File(dir)}}, nil
	}
	var files []problem.File
	// The slash has the walk enter a .files that is itself a link.
	top := dir + "/"
	err := filepath.WalkDir(top, func(path string, found fs.DirEntry, err error) error {
		if err != nil {
			return diag.FileError(dir, err)
		}
		if isRegularFile(path) && !strings.HasPrefix(found.Name(), ".") {
			files = append(files, problem.File{Name: strings.TrimPrefix(path, top), Content: store.File(path)})
		}
		return nil
	})
	return files, err
}

// checkCaseFiles holds the files of one case to their limits.
func checkCaseFiles(dir string, files []problem.File) error {
	var size units.Size
	for _, file := range files {
		size += units.Size(file.Content.Size())
	}
	if len(files) > maxCaseFiles || size > maxCaseFilesSize {
		return diag.Errorf(diag.Pos{File: dir}, "a case may have at most %s in %s", maxCaseFilesSize, text.Count(maxCaseFiles, "file"))
	}
	return nil
}

// warnOfMissingData warns if a case has no answer, and if the secret cases have yet to be generated.
func (r dataReader) warnOfMissingData() {
	p := r.problem
	unanswered := slices.IndexFunc(p.Cases, func(c problem.Case) bool { return c.Answer == nil })
	if unanswered >= 0 && p.NeedsAnswers() {
		r.report.warn(p.Cases[unanswered].Pos, "",
			"it has no .ans file; for each such case the answer is an accepted solution's output")
	}
	generators := r.files.path("generators", "generators.yaml")
	hasSecretCases := slices.ContainsFunc(p.Cases, func(c problem.Case) bool { return !c.Public })
	if exists(generators) && !hasSecretCases {
		r.report.warn(diag.Pos{File: generators}, `"bt generate" writes them`,
			"the secret cases are only described here, so none is judged")
	}
}
