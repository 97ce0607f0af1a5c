package mutants

import (
	"bytes"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/mutate"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// compileError is an error in a compiler's log.
type compileError struct {
	message string
	// places has that of the error, and those of the code that used the template or the macro which it is in.
	places []place
}

type place struct {
	file string
	line int
}

var (
	// logLine captures the file, the line and the message, as every supported compiler prints them.
	logLine = text.LazyRegexp(`^(\S.*?):(\d+):(?:\d+:)?\s*(.*)`)
	// leadsToError matches what GCC says before an error in a template, and explainsError what compilers say after one.
	leadsToError  = text.LazyRegexp(`^(?:recursively )?required (?:from|by)|^\[ skipping|^in .constexpr. expansion`)
	explainsError = text.LazyRegexp(`^note: .*(?:requested here|in expansion of macro)`)
	// dependsOnOtherCopies matches an error about a result type that is deduced, which a mutant may be free to change.
	dependsOnOtherCopies = text.LazyRegexp(`inconsistent (?:types|deduction)|must match previous return type|in earlier return`)
	// unsetVariable captures the variable that Java or Rust finds to be read before it is set.
	unsetVariable = text.LazyRegexp("variable (\\w+) might not have been initialized|used binding `(\\w+)")
)

// readErrors returns the errors in a compiler's log.
func readErrors(log string) []compileError {
	var found []compileError
	var leading []place
	isInError := false
	for line := range strings.Lines(log) {
		match := logLine().FindStringSubmatch(line)
		if match == nil || strings.HasPrefix(line, "In file included") {
			continue
		}
		number, _ := strconv.Atoi(match[2]) // A number that is too large becomes one that no line has.
		at, message := place{file: match[1], line: number}, match[3]
		switch {
		case leadsToError().MatchString(message):
			leading = append(leading, at)
		case isInError && explainsError().MatchString(message):
			last := &found[len(found)-1]
			last.places = append(last.places, at)
		case strings.HasPrefix(message, "note"):
		case strings.HasPrefix(message, "warning"):
			leading = nil
			isInError = false
		default:
			found = append(found, compileError{message: message, places: append([]place{at}, leading...)})
			leading = nil
			isInError = true
		}
	}
	return found
}

// blame returns the mutants that are found to have broken a shared build. Each has the compiler's message if the
// error is its own, or "" if it may compile alone.
func (b *Builder) blame(failure *program.Failure, files []schemaFile) map[int]string {
	culprits := map[int]string{}
	if !failure.IsInSource() {
		return culprits
	}
	for _, e := range readErrors(failure.Log) {
		members, isOwn := b.blameFor(e, files)
		for _, member := range members {
			_, isKnown := culprits[member]
			if !isOwn {
				culprits[member] = ""
			} else if !isKnown {
				culprits[member] = e.message
			}
		}
	}
	return culprits
}

// blameFor returns the mutants that may have caused an error, and whether it is surely in the code of that one mutant.
func (b *Builder) blameFor(e compileError, files []schemaFile) (members []int, isOwn bool) {
	for _, at := range e.places {
		file, ok := b.fileNamed(at.file, files)
		if !ok {
			continue
		}
		origin := file.OriginOf(at.line)
		for _, i := range origin.Mutants {
			members = append(members, file.members[i])
		}
		if len(members) > 0 {
			return members, !origin.IsGuard && !dependsOnOtherCopies().MatchString(e.message)
		}
	}
	match := unsetVariable().FindStringSubmatch(e.message)
	if match == nil {
		return nil, false
	}
	for _, file := range files {
		for _, member := range file.members {
			if b.mayLeaveUnset(member, match[1]+match[2]) {
				members = append(members, member)
			}
		}
	}
	return members, false
}

// mayLeaveUnset reports whether a mutant may take away an assignment to a variable.
func (b *Builder) mayLeaveUnset(member int, name string) bool {
	m := b.list[member]
	rest, startsAtName := bytes.CutPrefix(b.bundle.Files[m.file].Data[m.edit.Start:], []byte(name))
	rest = bytes.TrimLeft(rest, " \t")
	isAssignment := startsAtName && bytes.HasPrefix(rest, []byte("=")) && !bytes.HasPrefix(rest, []byte("=="))
	return isAssignment || m.edit.Kind == mutate.DroppedBranch
}

// fileNamed finds the schema that a compiler means by a path. The build may have given a sole source another name.
func (b *Builder) fileNamed(name string, files []schemaFile) (schemaFile, bool) {
	name = path.Clean(name)
	i := slices.IndexFunc(files, func(f schemaFile) bool { return f.name == name })
	if i < 0 {
		i = slices.IndexFunc(files, func(f schemaFile) bool { return path.Base(f.name) == path.Base(name) })
	}
	if i < 0 && b.bundle.SoleSource() == files[0].name && b.bundle.IsSource(program.File{Name: name}) {
		i = 0
	}
	if i < 0 || path.IsAbs(name) {
		return schemaFile{}, false
	}
	return files[i], true
}
