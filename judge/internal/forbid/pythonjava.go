package forbid

import (
	"bytes"
	_ "embed"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// PythonCheck is the program that finds the uses in Python.
//
//go:embed check.py
var PythonCheck string

// JavaCheck is the source of the class Check, which finds the uses in Java.
//
//go:embed Check.java
var JavaCheck string

// Request is what the check of a program in Python or Java is asked.
type Request struct {
	Names []string
	// InUse are the student's files that are part of the program.
	InUse []string
	// Spare are the student's other files, which count only if the program turns out to import them.
	Spare []string
	// Exempt are the teacher's files.
	Exempt []string
	// Entry is where the program starts: a file in Python, and a class in Java. If make builds the program, it is the
	// Makefile in Python, and "" in Java. Python's imports start in its folder.
	Entry string
	// JavacOptions are the words of the command that built a program in Java.
	JavacOptions []string
}

// Encode returns the content of the file that the check reads. Each item has a letter for its kind, and ends in a zero byte.
func (r Request) Encode() []byte {
	var encoded bytes.Buffer
	add := func(kind string, items []string) {
		for _, item := range items {
			encoded.WriteString(kind + item + "\x00")
		}
	}
	add("n", lists.Map(r.Names, func(name string) string { return strings.Join(pathOf(name), ".") }))
	add("c", r.InUse)
	add("s", r.Spare)
	add("e", r.Exempt)
	add("m", []string{r.Entry})
	add("o", r.JavacOptions)
	return encoded.Bytes()
}

// ReadUses reads what the check has printed. Each line has "use" and three numbers: the index of a name, the
// index of a file among the InUse and then the Spare ones, and the line in it.
func (r Request) ReadUses(output string) ([]Use, error) {
	files := slices.Concat(r.InUse, r.Spare)
	var uses []Use
	for line := range strings.Lines(output) {
		if !strings.HasPrefix(line, "use ") {
			continue // The JVM prints its own warnings here.
		}
		var name, file, number int
		_, err := fmt.Sscanf(line, "use %d %d %d", &name, &file, &number)
		if err != nil || name < 0 || name >= len(r.Names) || file < 0 || file >= len(files) {
			return nil, fmt.Errorf("the check printed %s", strconv.Quote(line))
		}
		uses = append(uses, Use{What: r.Names[name], File: files[file], Line: number})
	}
	return uses, nil
}

// PythonNames returns the names that can mean something in Python.
func PythonNames(names []string) []string {
	return lists.Filter(withoutHeaders(names), func(name string) bool { return !strings.HasPrefix(name, "std::") })
}

// JavaNames returns the names that sources in Java may use. A class or a member has to be spelled, so most honest
// programs leave no name, and need no second JVM. A package of the JDK can be reached without its name.
func JavaNames(names []string, sources [][]byte) []string {
	names = PythonNames(names) // Headers and the names of C++ mean nothing in Java either.
	if slices.ContainsFunc(sources, mayHideWords) {
		return names
	}
	return lists.Filter(names, func(name string) bool {
		mayBePackage := strings.HasPrefix(name, "java") && qualifierOf(name) != "" && !strings.ContainsFunc(name, unicode.IsUpper)
		return mayBePackage || slices.ContainsFunc(sources, func(source []byte) bool {
			return bytes.Contains(source, []byte(lastWord(name)))
		})
	})
}

// mayHideWords reports whether a source in Java has an escape, or a character that javac ignores within a word.
func mayHideWords(source []byte) bool {
	isIgnored := func(r rune) bool {
		return unicode.Is(unicode.Cf, r) || unicode.IsControl(r) && !unicode.IsSpace(r) || r == 0x85
	}
	return bytes.Contains(source, []byte(`\u`)) || bytes.ContainsFunc(source, isIgnored)
}
