package casename

import (
	"cmp"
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
	// NoAnswer is for a file that is named like an input, has no answer, and is not surely a case.
	NoAnswer
	// NoInput is for a file that is named like an answer.
	NoInput
	// LeftByRun is for a pair such as input.txt and output.txt in a problem with gavel's own cases. Programs that
	// open their own files leave these, so the output may well be wrong.
	LeftByRun
	// Source is for a pair of sources or documents with no number, such as input/mod.rs and output/mod.rs.
	Source
	// Unnumbered is for a pair with no number in folders that may be for something else than cases.
	Unnumbered
	// Compressed is for a file such as 1.in.gz, with no 1.in beside it.
	Compressed
	// Copy is for a file such as 1.in.old, beside 1.in.
	Copy
)

// dropUnlikelyPairs takes out the pairs that are likelier to be something else than a case.
func (p *pairer) dropUnlikelyPairs() {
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
	case nativeRole(input.Name) != noRole:
		return 0, false
	case hasNonDataExtension(input.Name) && !hasDigit(stem(input.Name)):
		return Source, true
	case !p.hasNativeCases || input.isNumbered():
		return 0, false
	case c.Answers[0].Dir == input.Dir:
		return LeftByRun, isWordAlone(input)
	}
	// Folders such as input_validators and output_validators share names like "run", and hold no cases.
	return Unnumbered, !slices.ContainsFunc(strings.Split(input.Folder, "/"), endsInWord)
}

func (p *pairer) leaveUnused(reason Reason, files ...File) {
	for _, f := range files {
		p.Unused = append(p.Unused, Unused{File: f, Reason: reason})
	}
}

// conventions says how the cases that were found are named. The unpaired files are judged by it.
type conventions struct {
	// roleOfScheme gives the role of the files of each scheme.
	roleOfScheme map[string]role
	// inputExtensions has the folder and extension of each input that no word marks.
	inputExtensions map[string]bool
	// inputFolders has the folders that hold an input.
	inputFolders map[string]bool
}

func conventionsOf(cases []Case, unpaired []File) conventions {
	found := conventions{roleOfScheme: map[string]role{}, inputExtensions: map[string]bool{}, inputFolders: map[string]bool{}}
	for _, c := range cases {
		found.roleOfScheme[scheme(c.Answers[0])] = answerRole
		found.roleOfScheme[scheme(c.Input)] = inputRole
		found.inputExtensions[c.Input.inFolder(extension(c.Input.Name))] = roleOf(c.Input) == noRole
		found.inputFolders[c.Input.Dir] = true
	}
	for _, f := range unpaired {
		if nativeRole(f.Name) == inputRole {
			found.inputFolders[f.Dir] = true
		}
	}
	return found
}

// addUnpaired makes cases without an answer of the files that are surely inputs, and notes the others that may matter.
func (p *pairer) addUnpaired(files []File) {
	if len(files) == 0 {
		return
	}
	usual := conventionsOf(p.Cases, files)
	for _, series := range lists.GroupBy(files, scheme) {
		for _, f := range series {
			p.addUnpairedFile(f, len(series) > 1, usual)
		}
	}
}

// addUnpairedFile decides what becomes of one file. It is inSeries if other unpaired files have its scheme.
func (p *pairer) addUnpairedFile(f File, inSeries bool, usual conventions) {
	if isLikelyDocument(f) {
		return
	}
	usualRole := usual.roleOfScheme[scheme(f)]
	likelyRole := cmp.Or(roleOf(f), usualRole)
	// An input that is named as the cases around it are has lost its answer. To skip it would change the score.
	lostAnswer := usualRole == inputRole
	// A folder of nothing but input1.txt, input2.txt and so on is meant for the reference to answer.
	fillsFolder := inSeries && !usual.inputFolders[f.Dir] && isPlain(f.Name) && f.isNumbered()
	// Neither sign is sure enough to fail a problem that has cases under gavel's own names.
	isSurelyInput := likelyRole == inputRole && !p.hasNativeCases && (lostAnswer || fillsFolder)
	switch {
	case nativeRole(f.Name) == inputRole || isSurelyInput:
		p.Cases = append(p.Cases, Case{Input: f})
	case likelyRole == inputRole:
		p.leaveUnused(NoAnswer, f)
	case likelyRole == answerRole:
		p.leaveUnused(NoInput, f)
	case looksLikeData(f.Name, usual.inputExtensions[f.inFolder(extension(f.Name))]):
		p.leaveUnused(Unclear, f)
	}
}

// isLikelyDocument reports whether an unpaired file has a name such as notes.txt, with no number and no extension that gives a role.
func isLikelyDocument(f File) bool {
	hasRole := nativeRole(f.Name) != noRole || byExtension(f).role != noRole
	return !hasRole && !hasDigit(f.Name) && hasWordOf(f.Name, documentWords)
}

// isNumbered reports whether the file or its folder has a digit in its name.
func (f File) isNumbered() bool { return hasDigit(f.Folder) || hasDigit(f.Name) }

// isWordAlone reports whether a file is named by nothing but a word of the vocabulary, as input.txt is.
func isWordAlone(f File) bool {
	name := withoutExtension(f.Name)
	m := wordMarker(name)
	return m.end-m.start == len(name)
}

// endsInWord reports whether a name ends in a word of the vocabulary, as large_input does.
func endsInWord(name string) bool {
	m := wordMarker(name)
	return m.role != noRole && m.end == len(name)
}

// roleOf is the role that a file's path gives it with no other file to go by.
func roleOf(f File) role {
	return cmp.Or(nativeRole(f.Name), byFolderAndExtension(f).role, byExtension(f).role, byWord(f).role)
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
