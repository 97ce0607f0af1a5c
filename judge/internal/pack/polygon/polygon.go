// Package polygon reads a Polygon package, full or standard, into the problem model.
//
// The file problem.xml names all else in a package, and is decoded into a descriptor. [Load] then
// runs one reader for each part of that. They run in this order, because each needs what the
// earlier ones have put in the problem:
//
//	configReader       the name, the statement, the limits and the way in which a solution is run
//	resourceReader     the headers and graders that programs are built with
//	helperReader       the checker, the interactor and the validators, with their own tests
//	testReader         the tests, stored or generated
//	checkerArgsReader  the testset and the group, for a checker that asks for them
//	scoringReader      the groups and their points
//	solutionReader     the known solutions and what their tags expect
//
// The readers reach the disk through packageFiles, which keeps them inside the package. They
// return no errors. They note each fault in a findings value and go on, so that the author sees
// all of them at once.
package polygon

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/spec"
)

// Name is what Storage.Label calls the format.
const Name = "polygon"

// Detect reports whether dir is the root of a package.
func Detect(dir string) bool {
	return isRegularFile(filepath.Join(dir, descriptorName))
}

// Load reads the package in dir.
func Load(dir string) (*problem.Problem, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	report := &findings{pos: diag.Pos{File: filepath.Join(dir, descriptorName)}}
	files, err := openPackage(dir, report)
	if err != nil {
		return nil, err
	}
	path := files.require(descriptorName, "the descriptor")
	if path == "" {
		return nil, report.err()
	}
	d, err := readDescriptor(path)
	if err != nil {
		return nil, err
	}
	languages, err := program.LoadLanguages()
	if err != nil {
		return nil, err
	}
	set := mainTestset(d, report)
	if set == nil {
		return nil, report.err()
	}

	p := problem.New(dir, cmp.Or(d.ShortName, filepath.Base(dir)))
	p.Storage.Label = Name
	p.Storage.HiddenFolders = spec.WorkspaceFolders(dir)
	config := configReader{problem: p, descriptor: d, files: files, report: report}
	config.readName()
	config.readStatement()
	config.readLimits(set)

	resources := resourceReader{problem: p, languages: languages, files: files, report: report}.read(d.Resources)
	programs := programFinder{languages: languages, resources: resources, files: files, report: report}
	helperReader{problem: p, descriptor: d, programs: programs, files: files, report: report}.read(set.Name)
	config.readPasses()
	config.readFileNames()

	testReader{problem: p, generators: newGenerators(d.Executables, programs), files: files, report: report}.read(set)
	checkerArgsReader{problem: p, report: report}.read(set)
	partialPoints := awardsPoints(p.Checker.Program) || awardsPoints(p.Interactor)
	scoringReader{problem: p, partialPoints: partialPoints, percent: isTrue(d.Judging.Percent), report: report}.read(set)
	solutionReader{problem: p, partialPoints: partialPoints, programs: programs, report: report}.read(d.Solutions)

	if err := report.err(); err != nil {
		return nil, err
	}
	p.Warnings = report.warnings
	return p, nil
}

// mainTestset returns the testset that is judged, which is the one named "tests", or else the first.
// If there is none, it notes an error and returns nil.
func mainTestset(d *descriptor, report *findings) *testset {
	sets := d.Judging.Testsets
	if len(sets) == 0 {
		report.fail(downloadHint, "there is no <testset> under <judging>")
		return nil
	}
	named := slices.IndexFunc(sets, func(set testset) bool { return set.Name == "tests" })
	main := max(named, 0)
	for i, set := range sets {
		if i != main {
			report.warn("skipped the testset %q: only %q is judged", set.Name, sets[main].Name)
		}
	}
	return &sets[main]
}
