package icpcwriter

import (
	"maps"
	"path"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
)

// addIncludes writes the folder include, which has the files that are built with each submission.
func addIncludes(d *draft) error {
	// Where two languages share a folder, the later in the alphabet gets it, so that python wins over pypy.
	written := map[string]bool{}
	for _, language := range slices.Backward(slices.Sorted(maps.Keys(d.Problem.Submissions.Include))) {
		code := languageCode(language)
		if written[code] {
			d.out.Lose("include", "the files for %s are left out, since the format has one folder for %s", language, code)
			continue
		}
		written[code] = true

		include := d.Problem.Submissions.Include[language]
		files, err := program.ReadFiles(include.Paths)
		if err != nil {
			return err
		}
		for i, f := range files {
			files[i].Data = program.Substitute(f.Data, d.Problem.Submissions.Constants)
		}
		renameEntry(d, code, include.Entry, files)
		addProgramFiles(d.out, "include/"+code, files)
		if include.Submission != "" {
			d.out.Lose("include", "judges do not rename submissions, so each in %s must be called %s", language, include.Submission)
		}
		if code == problem.AnyLanguage && d.legacy() {
			d.out.Lose("include", "include/default is newer than this version, and some judges pass over it")
		}
	}
	return nil
}

// renameEntry gives the included file that a program starts from the one name by which judges recognise it.
// A class cannot be renamed, so that is recorded as a loss.
func renameEntry(d *draft, code, entry string, files []program.File) {
	wanted := map[string]string{
		"python3": d.byVersion("__main__.py", "main.py"), "javascript": "main.js", "java": "Main", "kotlin": "MainKt",
	}[code]
	if entry == "" || entry == wanted {
		return
	}
	i := fileIndex(files, entry)
	if i < 0 || path.Ext(wanted) == "" || fileIndex(files, wanted) >= 0 {
		d.out.Lose("include", "judges cannot be told to start %s submissions from %s", code, entry)
		return
	}
	files[i].Name = wanted
}
