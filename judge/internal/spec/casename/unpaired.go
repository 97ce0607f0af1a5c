package casename

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// Unused is a file that may be part of a case, and is not.
type Unused struct {
	File
	Reason Reason
}

// Reason is why a file is not used.
type Reason int

const (
	// Unclear is for a file whose name does not say whether it is an input or an answer.
	Unclear Reason = iota
	// NoAnswer is for a file that is named like an input, and is the only one named in its way.
	NoAnswer
	// NoInput is for a file that is named like an answer.
	NoInput
	// Scratch is for a pair such as input.txt and output.txt in a problem with gavel's own cases. Programs that
	// open their own files leave these, so the output may well be wrong.
	Scratch
	// Source is for a pair of sources or documents with no number, such as input/mod.rs and output/mod.rs.
	Source
	// Unnumbered is for a pair with no number in folders that may be for something else than cases.
	Unnumbered
	// Compressed is for a file such as 1.in.gz, with no 1.in beside it.
	Compressed
	// Copy is for a file such as 1.in.old, beside 1.in.
	Copy
)

// setAside takes out the pairs that are likelier to be something else than a case.
func (p *pairer) setAside() {
	var kept []Case
	for _, c := range p.Cases {
		reason, isDoubted := p.doubtAbout(c)
		if !isDoubted {
			kept = append(kept, c)
			continue
		}
		p.leaveUnused(reason, c.Input)
		p.leaveUnused(reason, c.Answers...)
	}
	p.Cases = kept
}

// doubtAbout returns the reason, if there is one, not to take a pair for a case.
func (p *pairer) doubtAbout(c Case) (Reason, bool) {
	input := c.Input
	switch {
	case ownRole(input.Name) != noRole:
		return 0, false
	case hasOtherExtension(input.Name) && !hasDigit(stem(input.Name)):
		return Source, true
	case !p.hasOwnCases || hasDigit(path.Join(input.Folder, input.Name)):
		return 0, false
	case c.Answers[0].Dir == input.Dir:
		return Scratch, isWordAlone(input)
	}
	// Folders such as input_validators and output_validators share names like "run", and hold no cases.
	return Unnumbered, !slices.ContainsFunc(strings.Split(input.Folder, "/"), endsInWord)
}

func (p *pairer) leaveUnused(reason Reason, files ...File) {
	for _, f := range files {
		p.Unused = append(p.Unused, Unused{f, reason})
	}
}

// habits is how the cases that were found are named, by which the other files are judged.
type habits struct {
	// schemes gives the role of the files of each scheme.
	schemes map[string]role
	// extensions has the folder and extension of each input that no word marks.
	extensions map[string]bool
	// folders has the folders that hold an input.
	folders map[string]bool
}

func habitsOf(cases []Case, unpaired []File) habits {
	h := habits{schemes: map[string]role{}, extensions: map[string]bool{}, folders: map[string]bool{}}
	for _, c := range cases {
		h.schemes[scheme(c.Answers[0])] = answerRole
		h.schemes[scheme(c.Input)] = inputRole
		h.extensions[c.Input.inFolder(extension(c.Input.Name))] = roleOf(c.Input) == noRole
		h.folders[c.Input.Dir] = true
	}
	for _, f := range unpaired {
		h.folders[f.Dir] = h.folders[f.Dir] || ownRole(f.Name) == inputRole
	}
	return h
}

// sortOutUnpaired makes cases without an answer of the files that are surely inputs, and notes the others that may matter.
func (p *pairer) sortOutUnpaired(files []File) {
	if len(files) == 0 {
		return
	}
	h := habitsOf(p.Cases, files)
	for _, series := range lists.GroupBy(files, scheme) {
		for _, f := range series {
			p.sortOut(f, len(series), h)
		}
	}
}

// sortOut decides on an unpaired file, of whose scheme there are alike in all.
func (p *pairer) sortOut(f File, alike int, h habits) {
	usual := h.schemes[scheme(f)]
	r := cmp.Or(roleOf(f), usual)
	// An input that is named as the cases around it are has lost its answer, and must not drop out of a mark.
	lostAnswer := r == inputRole && usual == inputRole
	// A folder of nothing but input1.txt, input2.txt and so on is meant for the reference to answer.
	fillsFolder := r == inputRole && alike > 1 && !h.folders[f.Dir] && isPlain(f.Name) && hasDigit(path.Join(f.Folder, f.Name))
	// Neither is sure enough to fail a problem that has cases under gavel's own names.
	switch {
	case ownRole(f.Name) == noRole && !hasDigit(f.Name) && hasWordOf(f.Name, documentWords) && byExtension(f).role == noRole:
	case ownRole(f.Name) == inputRole || !p.hasOwnCases && (lostAnswer || fillsFolder):
		p.Cases = append(p.Cases, Case{Input: f})
	case r == inputRole:
		p.Unused = append(p.Unused, Unused{f, NoAnswer})
	case r == answerRole:
		p.Unused = append(p.Unused, Unused{f, NoInput})
	case looksLikeData(f.Name, h.extensions[f.inFolder(extension(f.Name))]):
		p.Unused = append(p.Unused, Unused{f, Unclear})
	}
}

func isWordAlone(f File) bool {
	name := withoutExtension(f.Name)
	m := wordMark(name)
	return m.end-m.start == len(name)
}

func endsInWord(name string) bool {
	m := wordMark(name)
	return m.role != noRole && m.end == len(name)
}

// roleOf is the role that a file's path gives it with no other file to go by.
func roleOf(f File) role {
	return cmp.Or(ownRole(f.Name), byFolderAndExtension(f).role, byExtension(f).role, byWord(f).role)
}

// scheme is the same for files that are named in the same way: their paths differ only in numbers,
// or they share an extension and a folder that says what they are.
func scheme(f File) string {
	isDigit := func(r rune) bool { return '0' <= r && r <= '9' }
	if byFolderAndExtension(f).role != noRole {
		return f.inFolder("\x00" + extension(f.Name))
	}
	return strings.Join(strings.FieldsFunc(f.inFolder(f.Name)+"/", isDigit), "\x00")
}
