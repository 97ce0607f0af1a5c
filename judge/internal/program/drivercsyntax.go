package program

import (
	"bytes"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// This file reads the declarations of a C or C++ source. It expands no macro, so it may miss some.

var (
	cDirective = text.LazyRegexp(`(?m)^[ \t]*#(?:\\\n|.)*`)
	cAttribute = text.LazyRegexp(`__attribute__\s*\(\([^;{}]*?\)\)|\[\[[^\]]*\]\]`)
	// cScope matches what comes before a brace within which declarations are still those of the file.
	cScope        = text.LazyRegexp(`^(?:(?:inline\s+)?namespace\b([^(]*)|extern\s*)$`)
	cFunctionName = text.LazyRegexp(`^[^(]*?((?:\w+::)*~?\w+)\s*\(([^)]*)`)
	cInitialiser  = text.LazyRegexp(`=\s*(?:$|\[)|^[^(<]*=|^typedef\b`)
	cTypeName     = text.LazyRegexp(`\b(?:class|struct)\s+(\w+)[^(<>]*(?:<.*>\s*)?$`)
	cStatic       = text.LazyRegexp(`\bstatic\b`)
	cDeclaredName = text.LazyRegexp(`(\w+)\s*(?:[(\[=,]|$)`)
	cTypeWord     = text.LazyRegexp(`(?:(?:const|struct)\s+|std::)*(\w+)[^,]*`)
)

// cDeclaration is a declaration outside any function or class.
type cDeclaration struct {
	// start and end enclose it, and head is its code before its body or its semicolon.
	start, end int
	head       []byte
	// name is that of a function or a class, and else "".
	name string
	// namespace is "" at the top of the file, and else ends in "::".
	namespace           string
	isFunction, hasBody bool
}

func (c cDeclaration) isStatic() bool { return cStatic().Match(c.head) }

func (c cDeclaration) isMain() bool {
	return c.name == "main" && c.namespace == "" && c.isFunction && c.hasBody
}

// isLinked reports whether it defines a function, other than main, that other sources can call.
func (c cDeclaration) isLinked() bool {
	return c.isFunction && c.hasBody && !c.isStatic() && c.name != "main"
}

// signature is the same for two functions that cannot be in one program. In C++ it has the first word of each parameter's type.
func (c cDeclaration) signature(l *Language) string {
	if !l.hasExtension(".cpp") {
		return c.name
	}
	types := captures(cTypeWord(), cFunctionName().FindSubmatch(c.head)[2])
	return c.namespace + c.name + "(" + strings.TrimPrefix(strings.Join(types, ","), "void") + ")"
}

// cCode returns a C or C++ source with spaces in place of its comments, literals, directives and attributes.
func cCode(source []byte) []byte {
	return masked(masked(bracedCode(source), cDirective()), cAttribute())
}

// cDeclarations divides code into declarations. It stops at a brace that is never closed.
func cDeclarations(code []byte) []cDeclaration {
	var all []cDeclaration
	var scopes []string // This has the whole name of each namespace that is open.
	for start := 0; ; {
		rest := bytes.TrimLeft(code[start:], " \t\r\n\f\v}")
		closed := bytes.Count(code[start:len(code)-len(rest)], []byte("}"))
		scopes = scopes[:max(len(scopes)-closed, 0)]
		start = len(code) - len(rest)
		length := bytes.IndexAny(rest, ";{")
		if length < 0 {
			return all
		}
		c := cDeclaration{start: start, end: start + length + 1, head: rest[:length], hasBody: rest[length] == '{'}
		if len(scopes) > 0 {
			c.namespace = scopes[len(scopes)-1]
		}
		if scope := cScope().FindSubmatch(c.head); c.hasBody && scope != nil {
			scopes = append(scopes, innerNamespace(c.namespace, scope[1]))
			start = c.end
			continue
		}
		if c.hasBody {
			c.end = blockEnd(code, start+length)
		}
		if c.end < 0 {
			return all
		}
		if function := cFunctionName().FindSubmatch(c.head); function != nil && !cInitialiser().Match(c.head) {
			c.name = string(function[1])
			c.isFunction = true
		} else if class := cTypeName().FindSubmatch(c.head); class != nil && !cInitialiser().Match(c.head) {
			c.name = string(class[1])
		}
		all = append(all, c)
		start = c.end
	}
}

// innerNamespace adds a namespace's name to those around it. A nil name stands for an extern "C" block, which adds none.
func innerNamespace(outer string, name []byte) string {
	const longest = 200 // Without a bound, deep nesting would take quadratic memory.
	if name == nil || len(outer) > longest {
		return outer
	}
	return outer + string(bytes.TrimSpace(name)) + "::"
}

// cNames lists the names of the declarations in a source that pass a test.
func cNames(source []byte, test func(cDeclaration) bool) []string {
	named := lists.Filter(cDeclarations(cCode(source)), func(c cDeclaration) bool { return c.name != "" && test(c) })
	return lists.Map(named, func(c cDeclaration) string { return c.name })
}

func cDefinitions(source []byte) []string {
	return cNames(source, func(c cDeclaration) bool { return c.hasBody })
}

func cPrototypes(source []byte) []string {
	return cNames(source, func(c cDeclaration) bool { return c.isFunction && !c.hasBody })
}

// cSymbols is what a source means to the linker.
type cSymbols struct {
	functions []cDeclaration
	// variables are those that it defines for other sources, and externs those that it leaves to another.
	variables, externs []string
}

func cSymbolsOf(source []byte) cSymbols {
	var symbols cSymbols
	for _, c := range cDeclarations(cCode(source)) {
		declarator, _, _ := bytes.Cut(c.head, []byte("="))
		switch {
		case c.isLinked():
			symbols.functions = append(symbols.functions, c)
		case c.isFunction || c.isStatic():
		case bytes.HasPrefix(c.head, []byte("extern")):
			symbols.externs = append(symbols.externs, captures(cDeclaredName(), declarator)...)
		default:
			symbols.variables = append(symbols.variables, captures(cDeclaredName(), declarator)...)
		}
	}
	return symbols
}

func (s cSymbols) signatures(l *Language) []string {
	return lists.Map(s.functions, func(c cDeclaration) string { return c.signature(l) })
}

// isConditional reports whether an offset of a source is between an #if and its #endif.
func isConditional(source []byte, offset int) bool {
	depth := 0
	for _, directive := range cDirective().FindAll(bracedCode(source[:offset]), -1) {
		words := identifiers(string(directive))
		switch {
		case len(words) == 0:
		case slices.Contains([]string{"if", "ifdef", "ifndef"}, words[0]):
			depth++
		case words[0] == "endif":
			depth--
		}
	}
	return depth > 0
}
