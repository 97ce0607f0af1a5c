package forbid

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// maxMentions bounds the memory that a source can take by multiplying a forbidden word with macros.
const maxMentions = 100_000

// PreprocessorOptions make a compiler print what ReadUnit reads: the code, with each #define and #include.
func PreprocessorOptions() []string { return []string{"-E", "-dD", "-dI"} }

// openFile is a file that the preprocessor is in.
type openFile struct {
	File
	// isInC means that the file is no header of the C++ library.
	isInC bool
}

// unitReader holds the state of ReadUnit.
type unitReader struct {
	*Unit
	fileAt func(path string) File
	// stack has the current file last. Only an #include changes it, so that no #line can disown code.
	stack []openFile
	line  int
	// onCommand means that the lines are the macros of the command line.
	onCommand bool
	// sources has the text of the student's files, by their names.
	sources     map[string][]byte
	lastInclude string
	// places counts the mentions, the direct uses and the includes.
	places int

	// output is the marked code, which ends in region.
	output strings.Builder
	region string
	// depth is the number of open braces.
	depth int
	// last and beforeLast are the two latest tokens.
	last, beforeLast string

	// statement is the marked code since the last semicolon or brace, and firstMention is the index of its first mention.
	statement    strings.Builder
	firstMention int
	// assembler is the text of the string literals that follow "asm" in the statement.
	assembler  string
	isAfterAsm bool
}

// ReadUnit reads the output of a compiler that was given the PreprocessorOptions. fileAt describes each path in it.
func ReadUnit(output string, rules Rules, fileAt func(path string) File) (*Unit, error) {
	r := unitReader{fileAt: fileAt, sources: map[string][]byte{}, Unit: &Unit{
		rules: rules, names: rules.namesByWord(), headers: map[string]bool{}, includesOwnFile: map[string]bool{},
		macros: newMacroTable(), inCLibrary: map[string]bool{},
	}}
	first, startsWithMarker := parseLineMarker(firstLine(output))
	if !startsWithMarker {
		return nil, errors.New("the preprocessor does not say which files the code is from")
	}
	r.enter(first.path)
	for output != "" {
		line := firstLine(output)
		switch {
		case strings.HasPrefix(line, "#"):
			r.readDirective(line)
		case r.file().Owner == Library:
			r.readLibraryLine(line)
		default:
			line = r.readOwnLine(output)
		}
		if r.places > maxMentions {
			return nil, fmt.Errorf("it has forbidden words or #include in more than %d places", maxMentions)
		}
		r.line++
		output = strings.TrimPrefix(output[len(line):], "\n")
	}
	r.endStatement()
	r.marked = r.output.String()
	r.allowExpansions(newOrigins(r.macros, r.sources))
	return r.Unit, nil
}

func (r *unitReader) file() openFile { return r.stack[len(r.stack)-1] }

func (r *unitReader) enter(path string) {
	file := r.fileAt(path)
	r.stack = append(r.stack, openFile{File: file, isInC: !strings.Contains(path, "/c++/")})
	if file.Owner != Library {
		r.includesOwnFile[r.lastInclude] = true
	}
	if file.Owner == Student {
		r.sources[file.Name] = file.Source
	}
}

func (r *unitReader) readDirective(line string) {
	if marker, isMarker := parseLineMarker(line); isMarker {
		r.follow(marker)
		return
	}
	name, rest, _ := strings.Cut(line[1:], " ")
	switch name {
	case "define":
		r.readDefinition(rest)
	case "include", "include_next", "import":
		r.readInclude(line[1:], headerIn(rest))
	case "pragma":
		r.readPragma(rest)
	}
}

func (r *unitReader) follow(marker lineMarker) {
	switch {
	case marker.enters:
		r.endStatement()
		r.enter(marker.path)
	case marker.leaves && len(r.stack) > 1:
		r.endStatement()
		r.stack = r.stack[:len(r.stack)-1]
	}
	r.line = marker.line - 1 // The marker's own line is yet to be counted.
	r.onCommand = strings.HasPrefix(marker.path, "<command")
}

func (r *unitReader) readDefinition(definition string) {
	owner := r.file().Owner
	if r.onCommand {
		owner = Student // A student's Makefile can define macros there.
	}
	r.macros.add(parseMacro(definition, owner))
}

func (r *unitReader) readInclude(written, header string) {
	r.headers[header] = true
	r.lastInclude = ""
	if file := r.file(); file.Owner != Library {
		r.lastInclude = written
		r.includes = append(r.includes, include{written: written, header: header, owner: file.Owner, file: file.Name, line: r.line})
		r.places++
	}
}

func (r *unitReader) readPragma(pragma string) {
	words := wordsIn(pragma)
	if r.file().Owner == Student && (slices.Contains(words, "weak") || slices.Contains(words, "redefine_extname")) {
		r.findSymbols(words[min(2, len(words)):])
	}
	// An optimizer would move the calls from their statements, and a warning must not become an error.
	if slices.Contains(words, "optimize") || slices.Contains(words, "diagnostic") {
		return
	}
	if r.file().Owner == Library {
		r.write(inLibrary, "#pragma "+pragma+"\n")
		return
	}
	r.statement.WriteString("\n#pragma " + pragma + "\n")
}

func (r *unitReader) readLibraryLine(line string) {
	if line == "" {
		return
	}
	// A fortified header has a function such as strcpy inlined, which would move the call out of the student's statement.
	r.write(inLibrary, strings.ReplaceAll(line, "__always_inline__", "__unused__"))
	r.write(inLibrary, "\n")
	if !r.rules.IsCPP || !r.file().isInC {
		return
	}
	for _, word := range wordsIn(line) {
		if r.isForbiddenWord(word) {
			r.inCLibrary[word] = true
		}
	}
}

func (r *unitReader) isForbiddenWord(word string) bool {
	return len(r.names[word]) > 0 || r.rules.Declared[word] != ""
}

// readOwnLine reads and returns the first line of a text, which a raw string may continue on further lines.
func (r *unitReader) readOwnLine(code string) string {
	end := 0
	for end < len(code) && code[end] != '\n' && r.places <= maxMentions {
		token := firstToken(code[end:])
		end += len(token)
		if token == " " || token == "\t" {
			r.statement.WriteString(token)
		} else {
			r.readToken(token)
		}
		// Clang does not count the lines within a raw string, and makes up for them with empty ones.
		if len(token) > 1 && !r.macros.hasInLibrary("__clang__") {
			r.line += strings.Count(token, "\n")
		}
	}
	r.statement.WriteByte('\n')
	return code[:end]
}

func (r *unitReader) readToken(token string) {
	if token == "(" && len(r.mentions) > r.firstMention && r.mentions[len(r.mentions)-1].word == r.last {
		r.mentions[len(r.mentions)-1].isCalled = true
	}
	if r.file().Owner == Student {
		r.findDirectUse(token)
	}
	if r.isForbiddenWord(token) && !isKeyword(token, r.rules.IsCPP) && !isBuiltIn(token) {
		r.addMention(token)
	}
	// In C an inline function need not have a symbol, and would then seem to be the library's.
	if r.rules.IsCPP || !slices.Contains([]string{"inline", "__inline", "__inline__"}, token) {
		r.statement.WriteString(token)
	}
	r.beforeLast, r.last = r.last, token
	switch token {
	case "extern":
		r.hasExtern = true
	case "{":
		r.depth++
		r.endStatement()
	case "}":
		r.depth--
		r.endStatement()
	case ";":
		r.endStatement()
	}
}

func (r *unitReader) addMention(word string) {
	if len(r.mentions) > r.firstMention {
		r.statement.WriteString(markerOf(atMention + strconv.Itoa(len(r.mentions))))
	}
	m := mention{
		word: word, owner: r.file().Owner, file: r.file().Name, line: r.line,
		offset: r.statement.Len(), firstOfStatement: r.firstMention, before: r.last, isGlobal: r.depth == 0,
	}
	if r.last == "::" {
		m.qualifier = r.beforeLast
	}
	r.mentions = append(r.mentions, m)
	r.places++
}

// endStatement moves the statement to the output. If it has mentions, all of it up to the second is in the region of the first.
func (r *unitReader) endStatement() {
	region := inTeacher
	switch {
	case r.statement.Len() == 0:
		return
	case len(r.mentions) > r.firstMention:
		region = atMention + strconv.Itoa(r.firstMention)
	case r.file().Owner == Student:
		region = inStudent
	}
	r.write(region, r.statement.String())
	for i := r.firstMention; i < len(r.mentions); i++ {
		r.mentions[i].offset += r.output.Len() - r.statement.Len()
	}
	r.firstMention = len(r.mentions)
	r.statement.Reset()
	r.assembler = ""
	r.isAfterAsm = false
}

func (r *unitReader) write(region, code string) {
	if region != r.region {
		r.output.WriteString(markerOf(region))
		r.region = region
	}
	r.output.WriteString(code)
}
