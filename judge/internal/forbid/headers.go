package forbid

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// include is an #include in the program's own files.
type include struct {
	// written is all that follows the "#", and header is the name in it.
	written, header string
	owner           Owner
	file            string
	line            int
}

// headerIn returns the name of the header in what follows "#include".
func headerIn(written string) string {
	written = strings.TrimSpace(written)
	if written == "" {
		return ""
	}
	name, _, _ := strings.Cut(strings.ReplaceAll(written[1:], ">", `"`), `"`)
	return path.Clean(name)
}

// sharedHeaders are the headers of C that C++ also has under a name with "c" before it.
const sharedHeaders = "assert complex ctype errno fenv float inttypes limits locale math setjmp signal stdarg stddef stdint stdio " +
	"stdlib string tgmath time uchar wchar wctype"

// headerOf returns the header that a name forbids, under its name in C if it has one. A plain word may be a header of C++.
func headerOf(name string) string {
	header := strings.Trim(name, "<>")
	stem, hasPrefix := strings.CutPrefix(header, "c")
	if hasPrefix && slices.Contains(strings.Fields(sharedHeaders), stem) {
		return stem + ".h"
	}
	return header
}

// isOnlyHeader reports whether a name can mean nothing but a header. A word such as "vector" also means
// a class, and a program that gets that header along with all others may never use it.
func isOnlyHeader(name string) bool {
	return headerOf(name) != name || slices.Contains(strings.Fields("algorithm functional iomanip iostream numeric sstream"), name)
}

// libraryIncludes returns the directives in the program's own files that include a header of the library.
func (u *Unit) libraryIncludes() []include {
	return lists.Filter(u.includes, func(directive include) bool { return !u.includesOwnFile[directive.written] })
}

// IncludeUses returns the student's directives that include a forbidden header.
func (u *Unit) IncludeUses() []Use {
	var uses []Use
	directives := u.libraryIncludes()
	for _, name := range u.rules.Names {
		forbidden := headerOf(name)
		shown := "<" + strings.Trim(name, "<>") + ">"
		for _, directive := range directives {
			isByPath := !filepath.IsLocal(directive.header) && strings.HasSuffix(directive.header, "/"+forbidden)
			includesAll := directive.header == "bits/stdc++.h" || directive.header == "bits/extc++.h"
			use := Use{What: shown, File: directive.file, Line: directive.line}
			switch {
			case directive.owner != Student:
			case headerOf(directive.header) == forbidden || isByPath:
				uses = append(uses, use)
			case includesAll && isOnlyHeader(name) && u.headers[forbidden]:
				use.What += " through <" + directive.header + ">"
				uses = append(uses, use)
			}
		}
	}
	return uses
}

// CHeaders returns those of the forbidden headers that are in C, under their names in C.
func CHeaders(names []string) []string {
	var headers []string
	for _, name := range names {
		header := headerOf(name)
		if path.Ext(header) == ".h" && !strings.HasPrefix(header, "bits/") {
			headers = append(headers, header)
		}
	}
	return headers
}

// HeaderProbe is a source in C that includes those of the headers that the host has. DeclaredFunctions reads
// what the preprocessor makes of it.
func HeaderProbe(headers []string) string {
	probe := "#define _GNU_SOURCE\n"
	for _, header := range headers {
		probe += "#if __has_include(<" + header + ">)\n#include <" + header + ">\n#endif\n"
	}
	return probe
}

// DeclaredFunctions returns the functions that the headers declare, each with its header in angle brackets.
// C lets a program call a function without including its header.
func DeclaredFunctions(output string, headers []string) map[string]string {
	declared := map[string]string{}
	stack := []string{""} // For each open file this has the header that it is part of, or "".
	depth := 0
	last := ""
	for line := range strings.Lines(output) {
		marker, isMarker := parseLineMarker(line)
		switch {
		case isMarker && marker.enters:
			stack = append(stack, headerAt(marker.path, stack[len(stack)-1], headers))
		case isMarker && marker.leaves && len(stack) > 1:
			stack = stack[:len(stack)-1]
		}
		header := stack[len(stack)-1]
		for header != "" && !isMarker && line != "" {
			token := firstToken(line)
			line = strings.TrimLeft(line[len(token):], " \t\n")
			switch {
			case token == "{":
				depth++
			case token == "}":
				depth--
			case token == "(" && depth == 0 && isWord(last) && last[0] != '_' && !isKeyword(last, false):
				declared[last] = "<" + header + ">"
			}
			last = token
		}
	}
	return declared
}

// headerAt returns the one of the headers that a file is part of, or "". The C libraries keep parts of a
// header in the folder "bits" or under a name that starts with "_". The file is included from a part of outer.
func headerAt(file, outer string, headers []string) string {
	for _, header := range headers {
		if strings.HasSuffix(file, "/include/"+header) || strings.HasSuffix(file, "/"+header) && strings.Contains(header, "/") {
			return header
		}
	}
	if strings.Contains(file, "/bits/") || strings.HasPrefix(path.Base(file), "_") {
		return outer
	}
	return ""
}
