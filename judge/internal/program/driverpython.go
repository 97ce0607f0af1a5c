package program

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

func pythonDialect() driverDialect {
	return driverDialect{
		defines:   func(source []byte) []string { return captures(pythonDefinition(), pythonCode(source)) },
		functions: func(source []byte) []string { return captures(pythonFunction(), pythonCode(source)) },
		reexports: pythonReexports,
		needs:     pythonNeeds,
		missing:   pythonMissing,
		adapt:     adaptPython,
	}
}

var (
	pythonNonCode = text.LazyRegexp(`#.*|(?s:"""(?:\\.|[^\\])*?"""|'''(?:\\.|[^\\])*?''')|"(?:\\(?s:.)|[^"\\\n])*"|'(?:\\(?s:.)|[^'\\\n])*'`)
	// pythonDefinition matches a function, a class or a variable that is not indented.
	pythonDefinition = text.LazyRegexp(`(?m)^(?:async\s+)?(?:def|class)\s+([\pL\pN_]+)|^([\pL\pN_]+)[ \t]*(?::[^=\n]+)?=[^=]`)
	pythonFromImport = text.LazyRegexp(`\bfrom[ \t]+([\w.]+)[ \t]+import[ \t]*(\([^)]*\)|(?:\\\n|[^;\n])*)`)
	pythonImport     = text.LazyRegexp(`(?m)(?:^|[;:])[ \t]*import[ \t]+([^;\n]+)`)
	pythonAttribute  = text.LazyRegexp(`([\w.]+)\.([^\W_]\w*)`)
	// pythonUsedCall captures the part of a line in which the value of a call is assigned or passed on.
	pythonUsedCall = text.LazyRegexp(`(?m)^.*?[=(](.*)`)
	// pythonPlainCall captures the name of a function that is called, and passes over methods.
	pythonPlainCall = text.LazyRegexp(`\.\w+|(\w+)\(`)
)

const (
	// pythonLibraries are the modules that a driver may import, and that are not the submission.
	pythonLibraries = "__future__ abc argparse array ast asyncio base64 bisect builtins calendar cmath collections contextlib copy csv " +
		"dataclasses datetime decimal difflib dis doctest enum fileinput fractions functools gc glob hashlib heapq importlib inspect io " +
		"itertools json logging math multiprocessing numbers numpy operator os pandas pathlib pickle pprint pytest queue random re resource " +
		"runpy scipy shlex shutil signal statistics string struct subprocess sys tempfile textwrap threading time timeit traceback types " +
		"typing unicodedata unittest warnings"
	// pythonBuiltins serve only to word a refusal.
	pythonBuiltins = "abs all and any bool bytes callable chr dict divmod elif enumerate eval exec exit filter float format getattr hasattr " +
		"if in input int isinstance iter len list map max min next not open or ord pow print range repr return reversed round set sorted " +
		"str sum tuple type while zip"
)

func isPythonLibrary(module string) bool {
	top, _, _ := strings.Cut(module, ".")
	return slices.Contains(strings.Fields(pythonLibraries), top)
}

// pythonCode returns a Python source with spaces in place of its comments and strings.
func pythonCode(source []byte) []byte { return masked(source, pythonNonCode()) }

// pythonBinding is what an import binds to a name: a module, or else one of its members, which may be "*".
type pythonBinding struct{ module, member, name string }

func pythonBindings(code []byte) []pythonBinding {
	var bindings []pythonBinding
	eachItem := func(list string, use func(imported, name string)) {
		for item := range strings.SplitSeq(strings.NewReplacer("(", " ", ")", " ", `\`, " ").Replace(list), ",") {
			if words := strings.Fields(item); len(words) > 0 {
				use(words[0], words[len(words)-1])
			}
		}
	}
	for _, match := range pythonFromImport().FindAllSubmatch(code, -1) {
		eachItem(string(match[2]), func(member, name string) {
			bindings = append(bindings, pythonBinding{module: string(match[1]), member: member, name: name})
		})
	}
	for _, list := range captures(pythonImport(), code) {
		eachItem(list, func(module, name string) { bindings = append(bindings, pythonBinding{module: module, name: name}) })
	}
	return bindings
}

// moduleOf is the name by which Python imports a file.
func moduleOf(file string) string {
	return strings.ReplaceAll(strings.TrimSuffix(file, path.Ext(file)), "/", ".")
}

// pythonNeeds finds what the driver takes from the submission's module. If the problem does not
// name that, it is the only module that the driver imports and that is neither its own nor a library.
func pythonNeeds(d *Driver, file string) driverNeeds {
	code := pythonCode(d.text())
	bindings := pythonBindings(code)
	if file == "" {
		file = d.onlyUnknownModule(bindings)
	}
	needs := driverNeeds{file: file}
	takesAll := false
	for _, b := range lists.Filter(bindings, func(b pythonBinding) bool { return b.module == moduleOf(file) }) {
		switch b.member {
		case "*":
			takesAll = true
			needs.names = append(needs.names, d.unknownPythonCalls(code, bindings)...)
		case "":
			for _, match := range pythonAttribute().FindAllSubmatch(code, -1) {
				rest, isMember := strings.CutPrefix(string(match[0]), b.name+".")
				member, _, _ := strings.Cut(rest, ".")
				if isMember {
					needs.names = append(needs.names, member)
				}
			}
		default:
			needs.names = append(needs.names, b.member)
		}
	}
	needs.names = lists.Unique(needs.names)
	looksUp := hasAnyWord(code, "getattr", "hasattr")
	needs.isComplete = len(needs.names) > 0 && !takesAll && !looksUp
	if looksUp {
		needs.names = lists.Unique(append(needs.names, captures(pythonLookup(moduleOf(file)), d.text())...))
	}
	isImportedOutright := slices.ContainsFunc(pythonStatements(code), func(s pythonStatement) bool { return s.importsFrom(moduleOf(file)) })
	needs.mayBeMissing = looksUp || hasAnyWord(code, "try") && (takesAll || !isImportedOutright)
	return needs
}

// pythonLookup captures the name that getattr or hasattr looks for in a module, whether it is in quotes or a variable.
func pythonLookup(module string) *regexp.Regexp {
	return regexp.MustCompile(`\b(?:get|has)attr\(\s*` + regexp.QuoteMeta(strings.ToValidUTF8(module, "?")) + `\s*,\s*["']?(\w+)`)
}

// onlyUnknownModule is the file of the one module that the driver imports without having it, or "".
func (d *Driver) onlyUnknownModule(bindings []pythonBinding) string {
	modules := lists.Unique(lists.Map(bindings, func(b pythonBinding) string { return b.module }))
	unknown := lists.Filter(modules, func(module string) bool {
		isOwn := func(f File) bool { return strings.HasPrefix(moduleOf(f.Name)+".", module+".") }
		return !isPythonLibrary(module) && !strings.HasPrefix(module, ".") && !slices.ContainsFunc(d.files, isOwn)
	})
	if len(unknown) != 1 || d.loadsByName() {
		return ""
	}
	return strings.ReplaceAll(unknown[0], ".", "/") + ".py"
}

// unknownPythonCalls lists the functions that the driver calls, and that it neither defines nor imports by name.
func (d *Driver) unknownPythonCalls(code []byte, bindings []pythonBinding) []string {
	known := slices.Concat(strings.Fields(pythonBuiltins), captures(pythonFunction(), code))
	known = append(known, lists.Map(bindings, func(b pythonBinding) string { return b.name })...)
	return lists.Filter(captures(pythonPlainCall(), code), func(name string) bool {
		return !d.defined[name] && !slices.Contains(known, name) && !strings.HasSuffix(name, "Error") && name != "Exception"
	})
}

// pythonReexports lists what a source imports by name. A copy of the driver imports from the submission, and offers nothing.
func pythonReexports(d *Driver, source []byte) []string {
	var names []string
	for _, b := range pythonBindings(pythonCode(source)) {
		switch {
		case b.member == "" || b.module == moduleOf(d.needs.file):
		case b.member == "*" && !isPythonLibrary(b.module):
			names = append(names, d.needs.names...)
		default:
			names = append(names, b.name)
		}
	}
	return names
}

// pythonMissing goes by any mention of a name, since there are many ways to define one.
func pythonMissing(d *Driver, found Found) []string {
	code := pythonCode(joinedText(found.Parts))
	if found.FitsDriver || hasAnyWord(code, d.needs.names...) || hasAnyWord(code, "globals", "vars", "exec", "setattr", "__getattr__") {
		return nil
	}
	return d.needs.names
}

func adaptPython(f *fitting) {
	// A driver that takes nothing from the submission imports it in order to run it.
	if len(f.driver.needs.names) > 0 && !f.driver.redirectsImport() {
		f.eachSource(f.quietImport)
	}
	first := f.own[0]
	f.noteMissingReturns(first)
	oldFolder := path.Base(path.Dir(first.Name))
	importsAny := func(files []File, isIt func(module string) bool) bool {
		return slices.ContainsFunc(files, func(file File) bool {
			return slices.ContainsFunc(pythonBindings(pythonCode(file.Data)), func(b pythonBinding) bool { return isIt(b.module) })
		})
	}
	// A module that is imported under its old name, or through its folder, is there under that name too.
	if importsAny(f.own[1:], func(module string) bool { return module == stem(first.Name) }) {
		f.addCopy(first, path.Base(first.Name))
	}
	if importsAny(f.own, func(module string) bool { return strings.HasPrefix(module+".", oldFolder+".") }) {
		for _, file := range f.own {
			f.addCopy(file, path.Join(oldFolder, f.places[file.Name]))
		}
	}
}

// noteMissingReturns notes the functions that print and return nothing, though the driver uses their value.
func (f *fitting) noteMissingReturns(file File) {
	for _, s := range pythonStatements(pythonCode(file.Data)) {
		names := captures(pythonFunction(), s.code)
		if len(names) != 1 || !bytes.HasPrefix(s.code, []byte("def")) || !pythonPrinting().Match(s.code) || hasAnyWord(s.code, "return", "yield") {
			continue
		}
		isCall := func(code string) bool { return hasAnyWord([]byte(code), names[0]) }
		if slices.Contains(f.driver.needs.names, names[0]) && slices.ContainsFunc(captures(pythonUsedCall(), pythonCode(f.driver.text())), isCall) {
			f.note(NeverUnclear, "%s prints, and returns nothing", names[0])
		}
	}
}
