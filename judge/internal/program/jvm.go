package program

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// jvmSource is what a Java or Kotlin source declares.
type jvmSource struct {
	pkg           string
	topLevelTypes []string
	publicType    string // the first top-level type that is public
	jvmName       string // from Kotlin's @file:JvmName
	mains         []mainMethod
}

type mainMethod struct {
	class  string // It is empty for a function at the file's top level.
	static bool
}

// describesJavaPackages is true of the files that editors add to a project. They
// hold no code, and the class path has no use for them.
func describesJavaPackages(f File) bool {
	return slices.Contains([]string{"module-info.java", "package-info.java"}, filepath.Base(f.Name))
}

func isWordRune(r rune) bool {
	return r == '_' || r == '$' || unicode.IsLetter(r) || unicode.IsDigit(r)
}

// jvmTokens splits a source into words, punctuation and string literals, without comments.
func jvmTokens(source string, kotlin bool) []string {
	var tokens []string
	for source != "" {
		r, size := utf8.DecodeRuneInString(source)
		isComment := strings.HasPrefix(source, "//") || strings.HasPrefix(source, "/*")
		switch {
		case strings.HasPrefix(source, "//"):
			size = endOf(source, 2, "\n", false)
		case strings.HasPrefix(source, "/*"):
			size = endOf(source, 2, "*/", false)
		case strings.HasPrefix(source, `"""`):
			size = endOf(source, 3, `"""`, !kotlin)
		case r == '"' || r == '\'':
			// A literal that is not closed ends with its line.
			literal := source[:endOf(source, 1, string(r), true)]
			size = endOf(literal, 1, "\n", false)
		case isWordRune(r):
			size = len(source) - len(strings.TrimLeftFunc(source, isWordRune))
		}
		if !isComment && !unicode.IsSpace(r) {
			tokens = append(tokens, source[:size])
		}
		source = source[size:]
	}
	return tokens
}

// endOf is the offset just past the first closer from start on, or the end of the source.
func endOf(source string, start int, closer string, escapes bool) int {
	for i := start; i < len(source); i++ {
		if escapes && source[i] == '\\' {
			i++
		} else if strings.HasPrefix(source[i:], closer) {
			return i + len(closer)
		}
	}
	return len(source)
}

func startsWithWord(token string) bool {
	first, _ := utf8.DecodeRuneInString(token)
	return isWordRune(first)
}

// declaration is what has been read of a declaration, up to its body or its semicolon.
type declaration struct {
	typeName       string // It is empty unless a type is being declared.
	public, static bool
}

// parseJVMSource follows the braces of a source, to learn which type each main method is in.
func parseJVMSource(source string, kotlin bool) jvmSource {
	tokens := jvmTokens(source, kotlin)
	at := func(i int) string {
		if i < 0 || i >= len(tokens) {
			return ""
		}
		return tokens[i]
	}
	var parsed jvmSource
	var current declaration
	var nesting []string // For each open brace this has the type that it opens, or "".
	for i, token := range tokens {
		switch token {
		case "package":
			parsed.pkg = dottedName(tokens[i+1:])
		case "JvmName":
			// A name that is not one word could be an option to java.
			name := strings.Trim(at(i+2), `"`)
			if at(i-2) == "file" && strings.TrimFunc(name, isWordRune) == "" {
				parsed.jvmName = name
			}
		case "public":
			current.public = true
		case "static", "JvmStatic":
			current.static = true
		case "class", "interface", "enum", "record", "object":
			// Neither "S.class", "S::class" nor a companion object declares a type by name.
			if !startsWithWord(at(i+1)) || slices.Contains([]string{".", ":", "companion"}, at(i-1)) {
				continue
			}
			current.typeName = at(i + 1)
			if len(nesting) > 0 {
				continue
			}
			parsed.topLevelTypes = append(parsed.topLevelTypes, current.typeName)
			if current.public && parsed.publicType == "" {
				parsed.publicType = current.typeName
			}
		case "fun":
			current = declaration{static: current.static}
		case ";":
			current = declaration{}
		case "{":
			nesting = append(nesting, current.typeName)
			current = declaration{}
		case "}":
			nesting = nesting[:max(len(nesting)-1, 0)]
			current.public = false
		case "main":
			if at(i+1) == "(" && (at(i-1) == "void" || at(i-1) == "fun") {
				types := lists.Filter(nesting, func(name string) bool { return name != "" })
				parsed.mains = append(parsed.mains, mainMethod{class: strings.Join(types, "$"), static: current.static})
			}
		}
	}
	return parsed
}

// dottedName joins the words of a name such as a.b.c, at the start of tokens.
func dottedName(tokens []string) string {
	var name strings.Builder
	wantsWord := true
	for _, token := range tokens {
		if token == "`" { // Kotlin's quotes around a keyword
			continue
		}
		isWord := startsWithWord(token) && token != "package"
		if wantsWord && !isWord || !wantsWord && token != "." {
			break
		}
		name.WriteString(token)
		wantsWord = !wantsWord
	}
	return name.String()
}

// stageJVM renames the sources to what the compiler demands, and returns the class to start.
func (b *Bundle) stageJVM() string {
	kotlin := b.Language.prepare == kotlinClasses
	b.Files = slices.DeleteFunc(b.Files, describesJavaPackages)
	best := ""
	bestRank := -1
	for i, file := range b.Files {
		if !b.IsSource(file) {
			continue
		}
		parsed := parseJVMSource(string(file.Data), kotlin)
		name := parsed.publicType
		if kotlin || name == "" {
			name = className(stem(file.Name))
		}
		b.rename(i, filepath.Join(filepath.Dir(file.Name), name+b.Language.Extensions[0]))
		for _, main := range parsed.mains {
			class, rank := parsed.mainClass(main, name, kotlin)
			if rank > bestRank {
				best = strings.TrimPrefix(parsed.pkg+"."+class, ".")
				bestRank = rank
			}
		}
	}
	return cmp.Or(b.Entry, best)
}

// mainClass names the class that holds a main method in a file with the given stem, and ranks it.
// Kotlin's top-level function ranks highest, then a static method, then the class Main, then a public class.
func (s jvmSource) mainClass(main mainMethod, fileStem string, kotlin bool) (class string, rank int) {
	if main.static {
		rank = 3
	}
	switch {
	case main.class == "" && kotlin:
		return cmp.Or(s.jvmName, fileStem+"Kt"), rank + 6
	case main.class == "":
		return fileStem, rank
	case main.class == "Main":
		return main.class, rank + 2
	case main.class == s.publicType:
		return main.class, rank + 1
	}
	return main.class, rank
}

// className makes a file's name one that a class can have, in ASCII.
func className(name string) string {
	name = strings.Map(func(r rune) rune {
		if r < utf8.RuneSelf && isWordRune(r) {
			return r
		}
		return '_'
	}, name)
	if name == "" || unicode.IsDigit(rune(name[0])) {
		return "_" + name
	}
	return strings.ToUpper(name[:1]) + name[1:]
}
