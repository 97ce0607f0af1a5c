package casename

import (
	"path"
	"path/filepath"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// File is a file that was found among a problem's cases.
type File struct {
	// Dir is the path of its folder. Folder is the end of that path which leads the names of cases, and may be "".
	Dir, Folder, Name string
}

// Path is where the file is.
func (f File) Path() string { return filepath.Join(f.Dir, f.Name) }

// inFolder returns a key that only files of the same folder can share.
func (f File) inFolder(name string) string { return f.Dir + "/" + name }

// CaseName is the name of the case that has this input: its path without the extension.
func (f File) CaseName() string {
	name := withoutExtension(f.Name)
	if plainExtension(f.Name) != "" && endsInExtensionMarker(name) {
		name = withoutExtension(name) // The extension of 1.in.txt has two parts.
	}
	return path.Join(f.Folder, name)
}

// Case is an input with every file that is named as its answer. There may be none.
type Case struct {
	Input   File
	Answers []File
}

// Ambiguity is an answer whose name fits several inputs.
type Ambiguity struct {
	Answer File
	Inputs []File
}

// Pairing says what became of some files. Those that it leaves out are plainly no part of a case.
type Pairing struct {
	Cases       []Case
	Ambiguities []Ambiguity
	// Unused are the other files that may be part of a case.
	Unused []Unused
	// InputsInAnswerFolders are the files such as out/1.in that InIsAlwaysInput kept from being answers.
	InputsInAnswerFolders []File
}

// Options are what Pair cannot tell from names.
type Options struct {
	// InIsAlwaysInput keeps out/1.in from being the answer to in/1.in.
	InIsAlwaysInput bool
	// HasCaseSets means that the problem has cases besides those of the files.
	HasCaseSets bool
	// IsProgram reports whether a file is compiled, which the name a.out or sol1 may well be.
	IsProgram func(File) bool
}

// Pair makes cases of files, in time that is linear in their number.
func Pair(files []File, options Options) Pairing {
	p := pairer{Options: options}
	hasInFiles := slices.ContainsFunc(files, func(f File) bool { return nativeRole(f.Name) == inputRole })
	p.hasNativeCases = options.HasCaseSets || hasInFiles
	files = lists.Filter(files, func(f File) bool { return !p.isDocumentOrProgram(f) })
	files = p.withoutDerived(files)
	for _, rule := range rules {
		files = p.apply(rule, files)
	}
	p.dropUnlikelyPairs()
	p.addUnpaired(files)
	return p.Pairing
}

// pairer gathers a Pairing.
type pairer struct {
	Options
	Pairing
	// hasNativeCases means that the problem has .in files or case sets. A file with another kind of name
	// is then likelier to be a stray, so if it cannot be paired, that is a warning and no error.
	hasNativeCases bool
}

// withoutDerived drops the files that were made from a case file, such as 1.in.md5 beside 1.in,
// because they come in pairs as cases do. It notes those that may hold another case.
func (p *pairer) withoutDerived(files []File) []File {
	present := make(map[string]bool, len(files))
	for _, f := range files {
		present[f.inFolder(f.Name)] = true
	}
	var kept []File
	for _, f := range files {
		original := originalName(f.Name)
		switch {
		case original == "":
			kept = append(kept, f)
		case present[f.inFolder(original)]:
			if !hasNonDataExtension(f.Name) {
				p.leaveUnused(Copy, f)
			}
		case slices.Contains(compressedExtensions, extension(f.Name)):
			p.leaveUnused(Compressed, f)
		default:
			kept = append(kept, f)
		}
	}
	return kept
}

// isDocumentOrProgram reports whether a file is a document or a compiled program.
func (p *pairer) isDocumentOrProgram(f File) bool {
	if nativeRole(f.Name) != noRole {
		return f.Name == "a.out" && p.IsProgram(f)
	}
	if isDocument(f.Name) {
		return true
	}
	isNamedLikeProgram := extension(f.Name) == "" && !isNumber(f.Name)
	return isNamedLikeProgram && p.IsProgram(f)
}

// candidate is a file as one rule reads it.
type candidate struct {
	File
	reading
	// taken is set once the file is part of a case or of an ambiguity.
	taken bool
}

// apply pairs the files that one rule can, and returns the rest.
func (p *pairer) apply(read rule, files []File) []File {
	all := lists.Map(files, func(f File) *candidate { return &candidate{File: f, reading: read(f)} })
	withRole := lists.Filter(all, func(c *candidate) bool { return c.role != noRole })
	for _, group := range lists.GroupBy(withRole, func(c *candidate) string { return c.key }) {
		p.pairGroup(group)
	}
	left := lists.Filter(all, func(c *candidate) bool { return !c.taken })
	return lists.Map(left, func(c *candidate) File { return c.File })
}

// pairGroup makes cases of files that have the same key. It first pairs those that share an
// extension. An answer that is then left with several inputs is an Ambiguity.
func (p *pairer) pairGroup(group []*candidate) {
	if len(group) > 2 {
		for _, part := range lists.GroupBy(group, func(c *candidate) string { return plainExtension(c.Name) }) {
			p.pairByWords(part)
		}
	}
	p.pairByWords(group)

	inputs, answers := untaken(group)
	if len(inputs) < 2 || len(answers) == 0 {
		return
	}
	native := nativeRole(answers[0].Name)
	isSurelyAnswer := native == answerRole || native == noRole && !p.hasNativeCases
	if isSurelyAnswer {
		p.Ambiguities = append(p.Ambiguities, Ambiguity{Answer: take(answers)[0], Inputs: take(inputs)})
	}
}

// pairByWords makes cases of files. Among several inputs, it first pairs the files whose words
// share a row of the vocabulary, as in1 and out1 do.
func (p *pairer) pairByWords(files []*candidate) {
	inputs, _ := untaken(files)
	if len(inputs) > 1 {
		for _, part := range lists.GroupBy(files, func(c *candidate) int { return c.row }) {
			p.pairSoleInput(part)
		}
	}
	p.pairSoleInput(files)
}

// pairSoleInput makes a case of some files, if they are one input and its answers.
func (p *pairer) pairSoleInput(files []*candidate) {
	inputs, answers := untaken(files)
	if len(inputs) != 1 || len(answers) == 0 {
		return
	}
	if p.InIsAlwaysInput && nativeRole(answers[0].Name) == inputRole {
		p.InputsInAnswerFolders = append(p.InputsInAnswerFolders, answers[0].File)
		return
	}
	p.Cases = append(p.Cases, Case{Input: take(inputs)[0], Answers: take(answers)})
}

func untaken(files []*candidate) (inputs, answers []*candidate) {
	for _, c := range files {
		switch {
		case c.taken:
		case c.role == inputRole:
			inputs = append(inputs, c)
		default:
			answers = append(answers, c)
		}
	}
	return inputs, answers
}

// take sets taken on each candidate, and returns their files.
func take(files []*candidate) []File {
	for _, c := range files {
		c.taken = true
	}
	return lists.Map(files, func(c *candidate) File { return c.File })
}
