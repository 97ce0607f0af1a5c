package program

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gavel-judge/gavel/judge/internal/text"
)

// syntax is the little that Find knows of a language's grammar. Patterns are
// enough, because the compiler still decides whether the program is valid.
type syntax struct {
	// main matches a main function. It is nil for a script, which runs from its first line.
	main *regexp.Regexp
	// onlyOneMain means that two sources with a main function cannot be linked.
	onlyOneMain bool
	// linksAll means that sources belong to a program without being imported or named.
	linksAll bool
	// definition captures a name that other sources can use. If it is nil, they use the file's name.
	definition *regexp.Regexp
	// imports matches the statements that name other files. If it is nil, any code may name a definition.
	imports *regexp.Regexp
	// runsCode matches code that is run when the source is started.
	runsCode *regexp.Regexp
	isJava   bool
}

var compiledSyntaxes = sync.OnceValue(func() map[string]*syntax {
	mainWithBody := regexp.MustCompile(`main\s*\([^)]*\)[^{=]*(?:=|\{\s*[^\s}])`)
	c := &syntax{
		main: regexp.MustCompile(`\bmain\s*\(`), onlyOneMain: true, linksAll: true, runsCode: mainWithBody,
		// The first form is a function with a body, and the second a global variable with a value.
		definition: regexp.MustCompile(`(\w+)\s*\([^;{}#]*\)[^;{}#]*\{|(?m:^)\w[^=;(){}\n]*?(\w+)\s*(?:\[.*\])?\s*=`),
	}
	return map[string]*syntax{
		"c":   c,
		"cpp": c,
		"go": {
			main: goMainFunction(), onlyOneMain: true, linksAll: true, runsCode: mainWithBody,
			definition: regexp.MustCompile(`(?m)^(?:func(?:\s*\(.*?\))?|var|const|type)\s+([\pL\pN_]+)`),
		},
		"rust": {
			main: rustMain(), linksAll: true, runsCode: mainWithBody,
			imports: regexp.MustCompile(`\bmod\s+\w+`),
		},
		"java": {
			main: regexp.MustCompile(`\bvoid\s+main\s*\(`), runsCode: mainWithBody, isJava: true,
			definition: javaTypeHead(),
		},
		"kotlin": {
			main: regexp.MustCompile(`\bfun\s+main\s*\(`), linksAll: true, runsCode: mainWithBody,
			definition: regexp.MustCompile(`\b(?:class|interface|object|fun|const\s+val)\s+(?:<.*?>\s*)?(?:[\w<>]+\.)?([\pL\pN_]+)`),
		},
	}
})

var scriptSyntax = sync.OnceValue(func() *syntax {
	return &syntax{
		imports: regexp.MustCompile(`(?m)^[^#\n]*\b(?:import\s*\([^)]*\)|(?:import|require|source)\b|from\s*["']).*|^\s*\. .*`),
		// A line with no indentation is a statement, calls a plain function, or reads or writes.
		runsCode: regexp.MustCompile(`(?m)^(?:(?:if|for|while|echo|read) |\w+\(|console\.log\(|` +
			`[^\s#].*\b(?:input|stdin\.\w+|stdout\.write|readFileSync|createInterface)\()`),
	}
})

// syntaxOf takes any language that it does not know for one of scripts.
func syntaxOf(l *Language) *syntax {
	if l != nil && compiledSyntaxes()[l.ID] != nil {
		return compiledSyntaxes()[l.ID]
	}
	return scriptSyntax()
}

var (
	commentOrLiteral = text.LazyRegexp(`//.*|(?s:/\*.*?\*/)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'|` + "`[^`]*`")
	conditionalBlock = text.LazyRegexp(`(?ms)^\s*#\s*if.*?^\s*#\s*endif`)
	mainDefinition   = text.LazyRegexp(`(?:^|[^\w.:>])main\s*\([^;{}]*\)[^;{}]*\{`)
	testFramework    = text.LazyRegexp(`gtest|gmock|catch2|catch\.hpp|doctest|boost/test|unity\.h|<check\.h>|CUnit|org\.junit|kotlin\.test`)
	// mainCall starts with a fixed text, so it rules most sources out much faster than syntax.main can.
	mainCall = text.LazyRegexp(`main\s*\(`)
)

func (x *syntax) hasMain(source []byte) bool {
	return x.main != nil && mainCall().Match(source) && x.main.MatchString(x.code(source))
}

// code is a source without its comments and literals. A script keeps them, since it may name a file in a string.
// Offsets are not kept, so whatever edits a source must use bracedCode.
func (x *syntax) code(source []byte) string {
	if x.main == nil {
		return string(source)
	}
	return commentOrLiteral().ReplaceAllString(string(source), " ")
}

// outline is what a source offers to other sources, and what it needs of them.
type outline struct {
	// defines lists the names by which other sources can use this one.
	defines []string
	// mentions holds the names that the source uses and does not define.
	mentions map[string]bool
	// pkg is a Java source's package.
	pkg string
	// mainConflicts means that the source cannot be linked into a program that has another main function.
	mainConflicts bool
	// loadsDynamically means that it may load any source, by a name that it works out as it runs.
	loadsDynamically bool
}

func (x *syntax) outline(file File) outline {
	code := x.code(file.Data)
	loaders := []string{"Class.forName", "loadClass", "importlib", "__import__", "runpy", "exec(open"}
	o := outline{
		defines:          x.definitions(file.Name, code),
		mentions:         map[string]bool{},
		loadsDynamically: slices.ContainsFunc(loaders, func(loader string) bool { return strings.Contains(code, loader) }),
	}
	if x.onlyOneMain {
		// A library often has a main function for its own tests, behind an #ifdef.
		unconditional := conditionalBlock().ReplaceAllString(code, " ")
		o.mainConflicts = x.main.MatchString(unconditional) && mainDefinition().MatchString(unconditional)
	}
	if x.imports != nil {
		code = strings.Join(x.imports.FindAllString(code, -1), " ")
	}
	for word := range strings.FieldsFuncSeq(code, func(r rune) bool { return !isWordRune(r) }) {
		o.mentions[word] = true
	}
	for _, own := range o.defines {
		delete(o.mentions, own)
	}
	if x.isJava {
		// Another source can reach a nested class only through the class around it.
		parsed := parseJVMSource(string(file.Data), false)
		o.defines = parsed.topLevelTypes
		o.pkg = parsed.pkg
	}
	return o
}

func (x *syntax) definitions(name, code string) []string {
	if x.definition == nil {
		if slices.Contains([]string{"__init__", "index", "mod"}, stem(name)) {
			return []string{stem(name), path.Base(path.Dir(name))} // The file stands for its folder.
		}
		return []string{stem(name)}
	}
	var names []string
	for _, match := range x.definition.FindAllStringSubmatch(code, -1) {
		// Only one group matches. In C a statement such as "if (x) {" looks like a function.
		defined := strings.Join(match[1:], "")
		if !slices.Contains([]string{"if", "for", "while", "switch", "catch"}, defined) {
			names = append(names, defined)
		}
	}
	return names
}
