package program

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// Driver is a problem's own main program in one language, which calls the functions that a submission defines.
// [Driver.Find] picks the sources that define them, and [Driver.Fit] makes one program of those and the driver.
type Driver struct {
	language *Language
	dialect  driverDialect
	// files are all that the problem includes, and sources are the sources and headers among them.
	files   []File
	sources []*SourceFile
	start   *SourceFile
	// entry is the Entry of the whole program.
	entry string

	// words are the names in the driver's code, and defined those that it defines itself.
	words, defined map[string]bool
	needs          driverNeeds
}

// driverNeeds is what a driver is known to need of a submission.
type driverNeeds struct {
	// names are functions or classes that the submission must define. The driver may use others too, unless isComplete is set.
	names      []string
	isComplete bool
	// mayBeMissing means that the driver may do without the names, since it looks for them or catches the error.
	mayBeMissing bool
	// file is the name under which the driver imports the submission, or "".
	file string
}

// driverDialect is what differs between languages when a submission is joined to a driver. Any field but defines may be nil.
type driverDialect struct {
	// defines lists the functions and types that a source offers to other sources.
	defines func(source []byte) []string
	// functions lists fewer of those, if defines also has variables.
	functions func(source []byte) []string
	// reexports lists the names that a source imports, and so offers without defining them.
	reexports func(d *Driver, source []byte) []string
	// needs works out what the driver needs. The problem has named the file of the submission, or else that is "".
	needs func(d *Driver, file string) driverNeeds
	// parts adds to the sources that the driver uses those of the others that are built with them.
	parts func(search driverSearch, used, others []*SourceFile) []*SourceFile
	// missing names what the submission certainly lacks, or is empty.
	missing func(d *Driver, found Found) []string
	// adapt changes the submission's files, or the driver's, so that they can be built together.
	adapt func(f *fitting)
}

func dialectOf(l *Language) driverDialect {
	switch {
	case l.isCFamily():
		return cDialect()
	case l.prepare == javaClasses:
		return javaDialect()
	case l.prepare == kotlinClasses:
		return kotlinDialect()
	case l.hasExtension(".py"):
		return pythonDialect()
	case l.hasExtension(".go"):
		return goDialect()
	case l.hasExtension(".rs"):
		return rustDialect()
	case l.hasExtension(".js"):
		return javaScriptDialect()
	}
	return driverDialect{defines: scriptFunctions}
}

// NewDriver returns the driver among the files that a problem includes for a language, or nil if they are only a library.
// The entry is the file or class to start from, and submission the name that the submission's file is given. Either may be "".
func NewDriver(language *Language, included []File, entry, submission string) *Driver {
	d := &Driver{language: language, dialect: dialectOf(language), words: map[string]bool{}, defined: map[string]bool{}}
	decoder := Bundle{Language: language}
	for _, file := range included {
		file.Included = true
		d.files = append(d.files, decoder.decoded(file, ""))
	}
	d.sources = Languages{language}.sourceFiles(d.files)
	i := slices.IndexFunc(d.sources, func(s *SourceFile) bool { return startsDriver(s, entry, submission) })
	if i < 0 {
		return nil
	}
	d.start = d.sources[i]
	started := Bundle{Language: language}
	started.startFrom(d.start.File)
	d.entry = cmp.Or(entry, started.Entry)
	for _, s := range d.sources {
		for _, word := range identifiers(syntaxOf(language).code(s.Data)) {
			d.words[word] = true
		}
		for _, name := range d.dialect.defines(s.Data) {
			d.defined[name] = true
		}
	}
	d.needs = driverNeeds{file: submission}
	if d.dialect.needs != nil {
		d.needs = d.dialect.needs(d, submission)
	}
	return d
}

// startsDriver reports whether an included source is the start of a driver.
func startsDriver(s *SourceFile, entry, submission string) bool {
	if !s.canStart() {
		return false
	}
	isNamedAsDriver := isMainName(s.Name) || hasWord(path.Base(s.Name), "driver", "grader", "harness", "runner", "tester")
	switch {
	case entry != "" && s.Language.isJVM():
		parsed := parseJVMSource(string(s.Data), s.Language.prepare == kotlinClasses)
		fileClass := className(stem(s.Name))
		return slices.Contains(slices.Concat(parsed.topLevelTypes, []string{parsed.jvmName, fileClass, fileClass + "Kt"}), topLevelClass(entry))
	case entry != "" && s.Language.hasPlaceholder("main"):
		return s.Name == entry
	case s.Language.isCFamily():
		return s.outline().mainConflicts || isNamedAsDriver // A library may have a main function behind an #ifdef.
	case s.hasMain():
		return true
	}
	importsSubmission := submission != "" && s.mentions(stem(submission))
	return importsSubmission || isMainName(s.Name) || isNamedAsDriver && s.runsCode()
}

// wants reports whether the driver may use something that a submission defines. A C++ method counts by its last name.
func (d *Driver) wants(name string) bool {
	if slices.Contains(d.needs.names, name) {
		return true
	}
	lastName := name[strings.LastIndex(name, ":")+1:]
	return !d.needs.isComplete && d.words[lastName] && !d.defined[name] && name != "main"
}

// hasFileLike reports whether the problem includes a file of the same name, in any folder.
func (d *Driver) hasFileLike(name string) bool { return d.fileLike(name) != nil }

func (d *Driver) fileLike(name string) *File {
	i := indexOfFileLike(d.files, name)
	if i < 0 {
		return nil
	}
	return &d.files[i]
}

// indexOfFileLike finds a file of the same name in any folder, or returns -1.
func indexOfFileLike(files []File, name string) int {
	return slices.IndexFunc(files, func(f File) bool { return path.Base(f.Name) == path.Base(name) })
}

// text is all of the driver's sources, one after another.
func (d *Driver) text() []byte { return joinedText(d.sources) }

func joinedText(sources []*SourceFile) []byte {
	return slices.Concat(lists.Map(sources, func(s *SourceFile) []byte { return append(slices.Clip(s.Data), '\n') })...)
}

// loadsByName reports whether the driver loads code by a name that it works out as it runs.
func (d *Driver) loadsByName() bool {
	return slices.ContainsFunc(d.sources, func(s *SourceFile) bool { return s.outline().loadsDynamically })
}
