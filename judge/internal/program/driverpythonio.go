package program

import (
	"bytes"
	"slices"
	"strconv"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// Python runs a module's statements when the driver imports it. Those that read or print would take the driver's
// input or spoil its output, so they are left out, as if they were under `if __name__ == "__main__"`.

var (
	pythonIO = text.LazyRegexp(`(?:^|[^\w.])(?:print|input|exit|quit|pprint)\s*\(|\bstd(?:in|out)(?:\.buffer)?\.(?:read|write)\w*\s*\(|` +
		`\bstdin\s*[):,\]]|\bopen\(\s*0|\b(?:sys\.exit|fileinput\.input|pprint\.pprint|unittest\.main|pytest\.main)\(`)
	// pythonIOAlias matches a statement that gives another name to a stream, or to a function that reads or prints.
	pythonIOAlias = text.LazyRegexp(`^[\w, ]+=[^(]*\b(?:print|input|stdin|stdout)\b[^(]*$`)
	// pythonLeadingImports matches the imports with which a line of several statements starts.
	pythonLeadingImports = text.LazyRegexp(`^(?:(?:import|from)\b[^;\n]*;[ \t]*)+`)
	pythonErrorPrint     = text.LazyRegexp(`\bprint\s*\(.*\bstderr\b`)
	pythonFunction       = text.LazyRegexp(`\bdef\s+([\pL\pN_]+)`)
	pythonCall           = text.LazyRegexp(`([\pL\pN_]+)\s*\(`)
	// pythonDeclaration matches the start of a statement that only defines something.
	pythonDeclaration = text.LazyRegexp(`^(?:@|(?:async|def|class|import|from)\b|\w+\s*=\s*lambda\b)`)
	pythonMainGuard   = text.LazyRegexp(`^if[\s(]*(?:__name__\s*==|==\s*__name__)`)
	pythonClause      = text.LazyRegexp(`^(?:else|elif|except|finally)\b`)
	pythonAssignment  = text.LazyRegexp(`(?m)^[ \t]*([\pL\pN_][\pL\pN_, \t*]*)(?::[^=\n]+)?=[^=]`)
	pythonLoopNames   = text.LazyRegexp(`\bfor\b([^\n]*?)\bin\b`)
)

// pythonStatement is a statement that is not indented, with its blocks.
type pythonStatement struct {
	start, end int
	code       []byte
}

func pythonStatements(code []byte) []pythonStatement {
	var starts []int
	depth, offset := 0, 0
	isContinued := false
	for line := range bytes.Lines(code) {
		isIndented := bytes.ContainsAny(line[:1], " \t\n\f")
		if depth == 0 && !isContinued && !isIndented && !pythonClause().Match(line) {
			starts = append(starts, offset)
			if imports := pythonLeadingImports().Find(line); imports != nil {
				starts = append(starts, offset+len(imports))
			}
		}
		for _, c := range line {
			switch c {
			case '(', '[', '{':
				depth++
			case ')', ']', '}':
				depth = max(depth-1, 0)
			}
		}
		isContinued = bytes.HasSuffix(line, []byte("\\\n"))
		offset += len(line)
	}
	var statements []pythonStatement
	for i, start := range starts {
		end := len(code)
		if i+1 < len(starts) {
			end = starts[i+1]
		}
		statements = append(statements, pythonStatement{start: start, end: end, code: code[start:end]})
	}
	return statements
}

// assigned lists the variables that the statement gives a value.
func (s pythonStatement) assigned() []string {
	var names []string
	for _, targets := range slices.Concat(captures(pythonAssignment(), s.code), captures(pythonLoopNames(), s.code)) {
		names = append(names, identifiers(targets)...)
	}
	return names
}

// reads reports whether the statement uses the value of one of the variables.
func (s pythonStatement) reads(variables map[string]bool) bool {
	code := s.code
	if target := pythonAssignment().FindSubmatchIndex(code); target != nil && target[0] == 0 {
		code = code[target[3]:]
	}
	var own []string
	for _, names := range captures(pythonLoopNames(), code) {
		own = append(own, identifiers(names)...)
	}
	return slices.ContainsFunc(identifiers(string(code)), func(word string) bool { return variables[word] && !slices.Contains(own, word) })
}

func callsAny(code []byte, functions map[string]bool) bool {
	return slices.ContainsFunc(captures(pythonCall(), code), func(name string) bool { return functions[name] })
}

// pythonIOFunctions finds the functions and methods that read or print, or call one that does.
func pythonIOFunctions(statements []pythonStatement) map[string]bool {
	doesIO := map[string]bool{}
	callers := map[string][]string{}
	var pending []string
	for _, s := range statements {
		heads := pythonFunction().FindAllSubmatchIndex(s.code, -1)
		for i, head := range heads {
			name := string(s.code[head[2]:head[3]])
			body := s.code[head[1]:]
			if i+1 < len(heads) && head[0] > 0 {
				body = s.code[head[1]:heads[i+1][0]]
			}
			if pythonIO().Match(body) {
				pending = append(pending, name)
			}
			for _, called := range captures(pythonCall(), body) {
				callers[called] = append(callers[called], name)
			}
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		if name := pending[0]; !doesIO[name] {
			doesIO[name] = true
			pending = append(pending, callers[name]...)
		}
	}
	return doesIO
}

// removeTopLevelIO takes out the statements of a module that read or print, and those that use what these have read.
func (f *fitting) removeTopLevelIO(file File) []sourceEdit {
	statements := pythonStatements(masked(pythonCode(file.Data), pythonErrorPrint()))
	doesIO := pythonIOFunctions(statements)
	usedByFunctions := map[string]bool{}
	for _, s := range lists.Filter(statements, func(s pythonStatement) bool { return pythonDeclaration().Match(s.code) }) {
		for _, word := range identifiers(string(s.code)) {
			usedByFunctions[word] = true
		}
	}
	var edits []sourceEdit
	var removedLines, keptLines []string
	tainted := map[string]bool{} // These variables have lost their value, or stand for a stream.
	line, counted := 1, 0
	for _, s := range statements {
		line += bytes.Count(file.Data[counted:s.start], []byte("\n"))
		counted = s.start
		if f.importsItself(file, s) {
			edits = append(edits, removal(file.Data, s.start, s.end))
			continue
		}
		if pythonDeclaration().Match(s.code) || pythonMainGuard().Match(s.code) {
			continue
		}
		// A table that the functions use may be made by one that prints only on an error.
		isTable := s.isAssignment() && slices.ContainsFunc(s.assigned(), func(name string) bool { return usedByFunctions[name] })
		isUnwanted := pythonIO().Match(s.code) || s.reads(tainted) || !isTable && callsAny(s.code, doesIO)
		switch {
		case isUnwanted && hasAnyWord(s.code, "def", "class", "import"):
			keptLines = append(keptLines, strconv.Itoa(line))
			continue
		case isUnwanted:
			edits = append(edits, removal(file.Data, s.start, s.end))
			removedLines = append(removedLines, strconv.Itoa(line))
		}
		for _, name := range s.assigned() {
			tainted[name] = isUnwanted || pythonIOAlias().Match(s.code)
		}
	}
	if len(removedLines) > 0 {
		f.note(DoubtIfFailed, "left out what %s reads or prints when it is imported, at %s", file.Name, listLines(removedLines))
	}
	if len(keptLines) > 0 {
		f.note(DoubtAlways, "%s may read or print when it is imported, at %s", file.Name, listLines(keptLines))
	}
	return edits
}

func (s pythonStatement) isAssignment() bool {
	match := pythonAssignment().FindIndex(s.code)
	return match != nil && match[0] == 0
}

// importsItself is true of the driver's import of the submission, in a copy of the driver to which the function was added.
func (f *fitting) importsItself(file File, s pythonStatement) bool {
	match := pythonFromImport().FindSubmatch(s.code)
	isAlone := bytes.HasPrefix(s.code, []byte("from")) && !bytes.Contains(s.code, []byte(";"))
	return match != nil && isAlone && string(match[1]) == moduleOf(f.places[file.Name])
}

func listLines(numbers []string) string {
	const mostNamed = 4
	if len(numbers) == 1 {
		return "line " + numbers[0]
	}
	return "lines " + text.ListSome(numbers, mostNamed)
}
