package casename

import (
	"path"
	"strings"
)

// reading is what a rule makes of a file. The zero reading means that the rule does not apply.
type reading struct {
	role role
	// key is the same for an input and its answers.
	key string
	// row is the place in the vocabulary of the word that gave the role.
	row int
}

// rule is one way to name the files of a case.
type rule func(File) reading

// rules are the ways in which archives and people name cases, the surest first.
var rules = []rule{
	byNativeExtension,    // 1.in with 1.ans or 1.out
	byFolderAlone,        // in/1.txt with out/1.txt
	byPolygonAnswer,      // 01 with 01.a
	byExtension,          // 1.in.txt with 1.out.txt; a.in.1 with a.out.1; I.1 with O.1
	byWord,               // input1.txt with output1.txt; 1_in.txt with 1_out.txt; 1/input with 1/expected_output
	byFolderAndExtension, // in/1.in with out/1.out
	byFolderAndWord,      // input/input00.txt with output/output00.txt
	byAnswerAlone,        // test01.dat with test01.ans; 1.txt with 1.txt.out
}

// nativeRole is the role that one of gavel's own extensions gives a file. No rule but byFolderAlone overrides it.
func nativeRole(name string) role {
	switch extension(name) {
	case ".in":
		return inputRole
	case ".ans", ".out":
		return answerRole
	}
	return noRole
}

func byNativeExtension(f File) reading {
	return reading{role: nativeRole(f.Name), key: f.inFolder(stem(f.Name))}
}

func byExtension(f File) reading {
	if hasNonDataExtension(f.Name) {
		return reading{}
	}
	name := withoutPlainExtension(f.Name)
	m := extensionMarker(name)
	return reading{role: m.role, key: f.inFolder(m.cutFrom(name)), row: m.row}
}

func byWord(f File) reading {
	name := withoutExtension(f.Name)
	m := wordMarker(name)
	if hasNonDataExtension(f.Name) || byExtension(f).role.contradicts(m.role) {
		return reading{}
	}
	return reading{role: m.role, key: f.inFolder(m.cutFrom(name)), row: m.row}
}

// byFolderAlone takes any extension, since the cases of a compiler are sources.
func byFolderAlone(f File) reading {
	m, folder := folderMarker(f)
	return reading{role: m.role, key: folder + "/" + f.Name, row: m.row}
}

func byFolderAndExtension(f File) reading {
	m, folder := folderMarker(f)
	if hasNonDataExtension(f.Name) || nativeRole(f.Name).contradicts(m.role) {
		return reading{}
	}
	return reading{role: m.role, key: folder + "/" + bareName(f.Name), row: m.row}
}

func byFolderAndWord(f File) reading {
	r := byFolderAndExtension(f)
	name := bareName(f.Name)
	m := wordMarker(name)
	if m.role == r.role {
		r.key = strings.TrimSuffix(r.key, name) + strings.Trim(name[:m.start]+name[m.end:], separators)
	}
	return r
}

func byPolygonAnswer(f File) reading {
	mayBeLibrary := strings.HasPrefix(f.Name, "lib") && !hasDigit(f.Name) // libm.a is no answer.
	switch {
	case extension(f.Name) == ".a" && !mayBeLibrary:
		return reading{role: answerRole, key: f.inFolder(stem(f.Name))}
	case extension(f.Name) == "":
		return reading{role: inputRole, key: f.inFolder(f.Name)}
	}
	return reading{}
}

func byAnswerAlone(f File) reading {
	name := withoutPlainExtension(f.Name)
	m := extensionMarker(name)
	switch {
	case hasNonDataExtension(f.Name):
		return reading{}
	case m.role == answerRole && m.start > 0 && m.end == len(name):
		return reading{role: answerRole, key: f.inFolder(withoutPlainExtension(name[:m.start-1]))}
	case m.role == answerRole:
		return reading{}
	}
	return reading{role: inputRole, key: f.inFolder(name)}
}

// folderMarker finds the folder that gives a file its role, and returns the file's folder with that marker cut out.
// It prefers a folder that is named by the word alone to one such as large_input, and among equals the outermost.
func folderMarker(f File) (best marker, cut string) {
	folders := strings.Split(f.Folder, "/")
	at := 0
	bestIsWhole := false
	for i, folder := range folders {
		m := wordMarker(folder)
		isWhole := m.role != noRole && m.end-m.start == len(folder)
		if best.role == noRole || isWhole && !bestIsWhole {
			best = m
			at = i
			bestIsWhole = isWhole
		}
	}
	folders[at] = best.cutFrom(folders[at])
	return best, strings.TrimSuffix(f.Dir, f.Folder) + path.Join(folders...)
}

// bareName returns a name without the extensions that say what its file is.
func bareName(name string) string {
	name = withoutPlainExtension(name)
	for m := extensionMarker(name); m.role != noRole && m.start > 0; m = extensionMarker(name) {
		name = withoutPlainExtension(name[:m.start-1] + name[m.end:])
	}
	return name
}
