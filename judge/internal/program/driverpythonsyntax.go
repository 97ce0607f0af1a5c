package program

import (
	"bytes"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/text"
)

// This file divides a Python module into the statements that are run when it is imported.

var (
	// pythonCompound matches the start of a statement that has a block, or of a decorator.
	pythonCompound = text.LazyRegexp(`^(?:@|(?:async|def|class|if|elif|else|for|while|try|except|finally|with)\b|match\b[^\n=]*:\s*\n)`)
	pythonClause   = text.LazyRegexp(`^(?:else|elif|except|finally)\b`)
	pythonFunction = text.LazyRegexp(`\bdef\s+([\pL\pN_]+)`)
	pythonCall     = text.LazyRegexp(`([\pL\pN_]+)\s*\(`)
	// pythonDeclaration matches the start of a statement that only defines something.
	pythonDeclaration = text.LazyRegexp(`^(?:@|(?:async|def|class|import|from)\b|\w+\s*=\s*lambda\b)`)
	pythonAssignment  = text.LazyRegexp(`(?m)^[ \t]*([\pL\pN_][\pL\pN_, \t*]*)(?::[^=\n]+)?=[^=]`)
	pythonLoopNames   = text.LazyRegexp(`\bfor\b([^\n]*?)\bin\b`)
	pythonParameters  = text.LazyRegexp(`\blambda\b([^:=]*)`)
)

// pythonStatement is a statement that is not indented, with its blocks.
type pythonStatement struct {
	start, end int
	code       []byte
}

func pythonStatements(code []byte) []pythonStatement {
	var starts []int
	depth, offset := 0, 0
	isContinued, isSimple := false, false
	for line := range bytes.Lines(code) {
		isIndented := bytes.ContainsAny(line[:1], " \t\n\f")
		if depth == 0 && !isContinued && !isIndented && !pythonClause().Match(line) {
			starts = append(starts, offset)
			isSimple = !pythonCompound().Match(line)
		}
		for i, c := range line {
			switch c {
			case '(', '[', '{':
				depth++
			case ')', ']', '}':
				depth = max(depth-1, 0)
			case ';':
				if isSimple {
					starts = append(starts, offset+len(line)-len(bytes.TrimLeft(line[i+1:], " \t")))
				}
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
	for _, names := range slices.Concat(captures(pythonLoopNames(), code), captures(pythonParameters(), code)) {
		own = append(own, identifiers(names)...)
	}
	return slices.ContainsFunc(identifiers(string(code)), func(word string) bool { return variables[word] && !slices.Contains(own, word) })
}

// calls reports whether the statement calls one of the functions or methods.
func (s pythonStatement) calls(functions map[string]bool) bool {
	return hasAnyKey(functions, captures(pythonCall(), s.code))
}

func (s pythonStatement) isSimple() bool { return !pythonCompound().Match(s.code) }

// importsFrom reports whether the statement is an import of names from a module.
func (s pythonStatement) importsFrom(module string) bool {
	match := pythonFromImport().FindSubmatchIndex(s.code)
	return match != nil && match[0] == 0 && string(s.code[match[2]:match[3]]) == module
}
