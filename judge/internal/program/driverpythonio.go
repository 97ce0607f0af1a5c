package program

import (
	"bytes"
	"slices"
	"strconv"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// Python runs a module's statements when the driver imports it. Those that read would take the driver's input,
// and those that only print or exit would spoil its output, so both are left out. Any other statement may do work
// that the functions need, such as to fill a table. It is run, and print does nothing until the import is over.

const (
	pythonPrintCall = `(?:print|pprint|pprint\.pprint|(?:sys\.)?stdout(?:\.buffer)?\.write\w*)\s*\(`
	pythonExitCall  = `(?:exit|quit|sys\.exit|unittest\.main|pytest\.main)\s*\(`

	// These two hide the built-in print behind a variable of the module, and uncover it again.
	pythonMute   = `vars().update(print=lambda *args, **options: None); `
	pythonUnmute = "\nvars().pop(\"print\")\n"
)

var (
	pythonReading = text.LazyRegexp(`(?:^|[^\w.])input\s*\(|\bstdin(?:\.buffer)?\.read\w*\s*\(|\bstdin\s*[):,\]]|\bopen\(\s*0|\bfileinput\.input\(`)
	pythonExit    = text.LazyRegexp(`(?m)^([ \t]*)` + pythonExitCall)
	// pythonIndent captures the indent of the first line in a function.
	pythonIndent   = text.LazyRegexp(`:[ \t]*\n(?:[ \t]*\n)*([ \t]+)`)
	pythonPrinting = text.LazyRegexp(`(?:^|[^\w.])` + pythonPrintCall)
	// pythonIdleLine matches a line that does nothing but start a block, print or exit, once what is in brackets is gone.
	pythonIdleLine = text.LazyRegexp(`^\s*(?:(?:if|elif|else|for|try|except|finally)\b[^:]*:)?\s*(?:(?:` +
		pythonPrintCall + `|` + pythonExitCall + `)\s*\)\s*;?\s*)*$`)
	// pythonIOAlias matches a statement that gives another name to a stream, or to a function that reads or prints.
	pythonIOAlias    = text.LazyRegexp(`^[\w, ]+=[^(]*\b(?:print|input|stdin|stdout)\b[^(]*$`)
	pythonMainGuard  = text.LazyRegexp(`^if[\s(]*(?:__name__\s*==|==\s*__name__)`)
	pythonLambdaBody = text.LazyRegexp(`\blambda\b[^:]*:\s*[\w.]+`)
	pythonOwnBuiltin = text.LazyRegexp(`(?m)^def (?:input|print)\b`)
	pythonRedirect   = text.LazyRegexp(`\bredirect_stdout\(|\bsys\.stdout\s*=[^=]`)
)

// redirectsImport reports whether a Python driver takes over standard output before it imports the submission, and so wants what that prints.
func (d *Driver) redirectsImport() bool {
	code := pythonCode(d.start.Data)
	redirect := pythonRedirect().FindIndex(code)
	isSubmission := func(b pythonBinding) bool { return b.module == moduleOf(d.needs.file) }
	return redirect != nil && slices.ContainsFunc(pythonBindings(code[redirect[0]:]), isSubmission)
}

// pythonFunctionsThat finds the functions and methods whose body passes a test, and those that call one of them.
func pythonFunctionsThat(test func(body []byte) bool, statements []pythonStatement) map[string]bool {
	found := map[string]bool{}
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
			if test(body) {
				pending = append(pending, name)
			}
			for _, called := range captures(pythonCall(), body) {
				callers[called] = append(callers[called], name)
			}
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		if name := pending[0]; !found[name] {
			found[name] = true
			pending = append(pending, callers[name]...)
		}
	}
	return found
}

// readsOrExits reports whether a function may read, or exits other than within one of its blocks.
func readsOrExits(body []byte) bool {
	indent := pythonIndent().FindSubmatch(body)
	isFinalExit := func(match [][]byte) bool { return indent != nil && bytes.Equal(match[1], indent[1]) }
	return pythonReading().Match(body) || slices.ContainsFunc(pythonExit().FindAllSubmatch(body, -1), isFinalExit)
}

// onlyPrintsOrExits reports whether a statement prints or exits, and does nothing else.
func (s pythonStatement) onlyPrintsOrExits() bool {
	if !pythonPrinting().Match(s.code) && !pythonExit().Match(s.code) {
		return false
	}
	var outer []byte // This is the code without what is in its brackets.
	depth := 0
	for _, c := range s.code {
		if c == ')' || c == ']' || c == '}' {
			depth--
		}
		if depth <= 0 {
			outer = append(outer, c)
		}
		if c == '(' || c == '[' || c == '{' {
			depth++
		}
	}
	return lists.All(bytes.Split(outer, []byte("\n")), pythonIdleLine().Match)
}

// pythonImportPlan sorts the statements of a module by what becomes of them.
type pythonImportPlan struct {
	// leftOut are not run, and muted are run but may print. Those that are kept read, but also define something.
	leftOut, muted, kept []pythonStatement
	// lost has the variables that have no value for want of a statement that is left out.
	lost map[string]bool
}

func planPythonImport(statements []pythonStatement) pythonImportPlan {
	readers := pythonFunctionsThat(readsOrExits, statements)
	printers := pythonFunctionsThat(pythonPrinting().Match, statements)
	usedByPrinters := map[string]bool{}
	for _, s := range statements {
		if pythonDeclaration().Match(s.code) && pythonPrinting().Match(s.code) {
			addWords(usedByPrinters, s.code)
		}
	}
	printersLackValue := false // This is set once a variable is lost that a function which prints may use.
	plan := pythonImportPlan{lost: map[string]bool{}}
	hasValue, aliases := map[string]bool{}, map[string]bool{}
	for _, s := range statements {
		if pythonDeclaration().Match(s.code) || pythonMainGuard().Match(s.code) {
			continue
		}
		run := pythonStatement{code: masked(s.code, pythonLambdaBody())}
		reads := pythonReading().Match(run.code) || run.calls(readers) || s.reads(plan.lost) || s.reads(aliases)
		isLeftOut := false
		switch {
		case reads && hasAnyWord(s.code, "def", "class", "import"):
			plan.kept = append(plan.kept, s)
		case reads || s.onlyPrintsOrExits() || printersLackValue && run.calls(printers):
			plan.leftOut = append(plan.leftOut, s)
			isLeftOut = true
		case pythonPrinting().Match(run.code) || run.calls(printers):
			plan.muted = append(plan.muted, s)
		}
		for _, name := range s.assigned() {
			// A statement with a block may not have changed the variable even if it had been run.
			plan.lost[name] = isLeftOut && (s.isSimple() || !hasValue[name])
			hasValue[name] = !plan.lost[name]
			printersLackValue = printersLackValue || isLeftOut && reads && usedByPrinters[name]
			aliases[name] = pythonIOAlias().Match(s.code)
		}
	}
	return plan
}

// quietImport keeps a module from reading or printing when it is imported.
func (f *fitting) quietImport(file File) []sourceEdit {
	code := pythonCode(file.Data)
	statements := pythonStatements(code)
	plan := planPythonImport(statements)
	if pythonOwnBuiltin().Match(code) || hasAnyKey(plan.lost, f.driver.needs.names) {
		return nil // These statements do not do what they seem to, or the driver wants what they read.
	}
	// A copy of the driver to which the function was added still imports the submission.
	ownImports := lists.Filter(statements, func(s pythonStatement) bool { return s.importsFrom(moduleOf(f.places[file.Name])) })
	edits := lists.Map(slices.Concat(ownImports, plan.leftOut), func(s pythonStatement) sourceEdit { return removal(file.Data, s.start, s.end) })
	if len(plan.leftOut) > 0 {
		f.note(UnclearIfFailed, "left out what %s reads or prints when it is imported, at %s", file.Name, listLines(file, plan.leftOut))
	}
	if len(plan.kept) > 0 {
		f.note(AlwaysUnclear, "%s may read when it is imported, at %s", file.Name, listLines(file, plan.kept))
	}
	asserts := lists.Filter(statements, func(s pythonStatement) bool { return bytes.HasPrefix(s.code, []byte("assert ")) })
	if len(asserts) > 0 {
		f.note(UnclearIfFailed, "%s runs tests of its own when it is imported, at %s", file.Name, listLines(file, asserts))
	}
	if len(plan.muted) > 0 {
		f.note(UnclearIfFailed, "%s may print when it is imported, at %s", file.Name, listLines(file, plan.muted))
		edits = append(f.muting(file, statements, plan.muted[0]), edits...)
	}
	return edits
}

// muting turns print off from a statement to the end of the module. It does
// so on the last line up to there that has room for another statement, if there is one.
func (f *fitting) muting(file File, statements []pythonStatement, first pythonStatement) []sourceEdit {
	at := -1
	for _, s := range statements {
		switch {
		case s.start > first.start:
		case s.isSimple() && !s.importsFrom("__future__"):
			at = s.start
		case s.start < first.start && bytes.HasSuffix(file.Data[:s.end], []byte("\n\n")):
			at = s.end - 1
		}
	}
	if at < 0 || f.driver.language.ID == "python2" {
		return nil
	}
	end := len(file.Data)
	return []sourceEdit{{start: at, end: at, text: pythonMute}, {start: end, end: end, text: pythonUnmute}}
}

func listLines(file File, statements []pythonStatement) string {
	const mostNamed = 4
	line, counted := 1, 0
	numbers := lists.Unique(lists.Map(statements, func(s pythonStatement) string {
		line += bytes.Count(file.Data[counted:s.start], []byte("\n"))
		counted = s.start
		return strconv.Itoa(line)
	}))
	if len(numbers) == 1 {
		return "line " + numbers[0]
	}
	return "lines " + text.ListSome(numbers, mostNamed)
}
