package program

import (
	"bytes"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

func javaDialect() driverDialect {
	return driverDialect{defines: javaTypes, needs: javaNeeds, parts: javaParts, missing: javaMissing, adapt: adaptJava}
}

func kotlinDialect() driverDialect {
	return driverDialect{
		defines: func(source []byte) []string { return captures(kotlinDefinition(), bracedCode(source)) },
		parts:   definingParts,
		adapt:   (*fitting).sharePackage,
	}
}

var (
	kotlinDefinition = text.LazyRegexp(`\b(?:class|interface|object|fun)\s+(?:<.*?>\s*)?(?:[\w<>]+\.)?([\pL\pN_]+)`)
	jvmPackage       = text.LazyRegexp(`\bpackage\s+([\pL\pN_.]+)`)
	jvmImport        = text.LazyRegexp(`\bimport\s+(?:static\s+)?([\pL\pN_.]+\*?)`)
	javaTypeHead     = text.LazyRegexp(`\b(?:class|interface|enum|record)\s+([\pL\pN_$]+)`)
	javaCall         = text.LazyRegexp(`([\w.]+)\s*\(`)
	javaStaticCall   = text.LazyRegexp(`^[A-Z]\w*[a-z]\w*\.\w+$`)
	javaNewObject    = text.LazyRegexp(`\bnew\s+([A-Z]\w*)\s*[(<]`)
	javaNamedClass   = text.LazyRegexp(`(?:forName|loadClass)\(\s*"(\w+)"`)
)

// javaLibraryClass matches the standard classes that drivers commonly use. It serves only to word a refusal.
var javaLibraryClass = text.LazyRegexp(`^(?:System|Math|String\w*|Integer|Long|Short|Byte|Double|Float|Boolean|Character|Objects?|` +
	`Class|Thread|Runtime|Scanner|Random|Locale|Optional|Comparator|Collect\w+|Arrays?\w*|Big\w+|Files?|Paths?|Pattern|Stack|Vector|` +
	`\w*(?:List|Map|Set|Queue|Deque|Reader|Writer|Stream|Tokenizer|Format|Exception|Error))$`)

func javaTypes(source []byte) []string { return parseJVMSource(string(source), false).topLevelTypes }

// javaStaticCalls lists the static methods that some code calls, as in "Math.abs".
func javaStaticCalls(code []byte) []string {
	return lists.Filter(lists.Unique(captures(javaCall(), code)), javaStaticCall().MatchString)
}

func javaNeeds(d *Driver, file string) driverNeeds {
	code := bracedCode(d.text())
	declared := captures(javaTypeHead(), code)
	isImported := func(name string) bool {
		return slices.ContainsFunc(captures(jvmImport(), code), func(imported string) bool {
			return strings.HasPrefix(imported, "java") && strings.HasSuffix(imported, "."+name)
		})
	}
	isNeeded := func(name string) bool {
		return !slices.Contains(declared, name) && !isImported(name) && !javaLibraryClass().MatchString(name)
	}
	used := slices.Concat(lists.Map(javaStaticCalls(code), stem), captures(javaNewObject(), code), captures(javaNamedClass(), d.text()))
	return driverNeeds{file: file, names: lists.Filter(lists.Unique(used), isNeeded)}
}

// javaMissing names the classes that the driver uses if the sources have none of them, or else the static methods that they lack.
func javaMissing(d *Driver, found Found) []string {
	if d.loadsByName() {
		return nil
	}
	if !found.FitsDriver {
		return lists.Map(d.needs.names, func(name string) string { return "the class " + name })
	}
	code := bracedCode(joinedText(found.Parts))
	if hasAnyWord(code, "extends", "enum") {
		return nil // Such a class has methods that its source does not name.
	}
	classes := javaTypes(code)
	return lists.Filter(javaStaticCalls(bracedCode(d.text())), func(call string) bool {
		class, method, _ := strings.Cut(call, ".")
		return slices.Contains(classes, class) && d.wants(class) && !hasAnyWord(code, method)
	})
}

// javaParts also takes the submission's own class of the driver's name, if the other classes use it.
func javaParts(search driverSearch, used, others []*SourceFile) []*SourceFile {
	parts := definingParts(search, used, others)
	class := topLevelClass(search.driver.entry)
	if !slices.ContainsFunc(parts, func(s *SourceFile) bool { return s.Language != nil && s.mentions(class) }) {
		return parts
	}
	i := slices.IndexFunc(others, func(s *SourceFile) bool { return s.Language != nil && slices.Contains(javaTypes(s.Data), class) })
	if i < 0 || slices.Contains(parts, others[i]) || bytes.Equal(others[i].Data, search.driver.start.Data) {
		return parts
	}
	return definingParts(search, append(parts, others[i]), others)
}

// topLevelClass is the name of the class, without its package, that holds the main class of an entry such as a.B$C.
func topLevelClass(entry string) string {
	class, _, _ := strings.Cut(entry[strings.LastIndex(entry, ".")+1:], "$")
	return class
}

func adaptJava(f *fitting) {
	f.renameOwnStartClass()
	f.eachSource(f.removeCopiedClasses)
	f.sharePackage()
}

// renameOwnStartClass gives another name to a class of the submission that has the driver's.
func (f *fitting) renameOwnStartClass() {
	class := topLevelClass(f.driver.entry)
	hasClass := func(file File) bool {
		return f.driver.language.isSource(file.Name) && slices.Contains(javaTypes(file.Data), class)
	}
	if !slices.ContainsFunc(f.own, hasClass) {
		return
	}
	newName := "Submitted" + class
	f.note(NeverUnclear, "its own class %s was built as %s", class, newName)
	f.eachSource(func(file File) []sourceEdit { return renamings(bracedCode(file.Data), class, newName) })
}

// removeCopiedClasses takes out the top-level classes of a file that the problem's files have too.
func (f *fitting) removeCopiedClasses(file File) []sourceEdit {
	var edits []sourceEdit
	code := bracedCode(file.Data)
	for _, c := range cDeclarations(code) {
		head := javaTypeHead().FindSubmatch(c.head)
		if c.hasBody && head != nil && f.driver.defined[string(head[1])] {
			edits = append(edits, removal(file.Data, c.start, c.end))
			f.note(UnclearIfFailed, "the class %s of %s gave way to the problem's own", head[1], file.Name)
		}
	}
	return edits
}

func packageOf(source []byte) string {
	names := captures(jvmPackage(), bracedCode(source))
	if len(names) == 0 {
		return ""
	}
	return names[0]
}

// sharePackage lets the driver see the submission's classes, whichever package they are in. Nothing can be
// imported from the unnamed package, so a driver in that one moves to the submission's, and not the reverse.
func (f *fitting) sharePackage() {
	actual := packageOf(f.own[0].Data)
	expected := f.expectedPackage(actual)
	switch expected {
	case actual:
	case "":
		f.moveDriverTo(actual)
		f.note(NeverUnclear, "the driver was built in the package %s", actual)
	default:
		f.eachSource(func(file File) []sourceEdit { return packageMove(file.Data, actual, expected) })
		f.note(NeverUnclear, "%s was built in the package %s", f.own[0].Name, expected)
	}
}

// expectedPackage is where the driver looks for what the submission's first file defines, which is in the package actual.
func (f *fitting) expectedPackage(actual string) string {
	d := f.driver
	defined := lists.Filter(d.dialect.defines(f.own[0].Data), d.wants)
	code := bracedCode(d.text())
	for _, imported := range captures(jvmImport(), code) {
		words := strings.Split(imported, ".")
		i := slices.IndexFunc(words, func(word string) bool { return slices.Contains(defined, word) })
		if i > 0 {
			return strings.Join(words[:i], ".")
		}
	}
	namesActual := func(name string) bool { return bytes.Contains(code, []byte(actual+"."+name)) }
	if actual != "" && (namesActual("*") || slices.ContainsFunc(defined, namesActual)) {
		return actual
	}
	return packageOf(d.start.Data)
}

// moveDriverTo puts the problem's files of the unnamed package into another.
func (f *fitting) moveDriverTo(pkg string) {
	d := f.driver
	imports := ""
	var own []string
	for _, file := range lists.Filter(f.own, func(file File) bool { return d.language.isSource(file.Name) }) {
		theirPackage := packageOf(file.Data)
		for _, name := range lists.Filter(d.dialect.defines(file.Data), d.wants) {
			own = append(own, name)
			if theirPackage != pkg && theirPackage != "" {
				imports += "import " + theirPackage + "." + name + "; "
			}
		}
	}
	for i, file := range f.included {
		if !d.language.isSource(file.Name) || packageOf(file.Data) != "" {
			continue
		}
		edits := []sourceEdit{packageInsertion(file.Data, pkg, imports)}
		for _, match := range javaNamedClass().FindAllSubmatchIndex(file.Data, -1) {
			if slices.Contains(own, string(file.Data[match[2]:match[3]])) {
				edits = append(edits, sourceEdit{start: match[2], end: match[2], text: pkg + "."})
			}
		}
		f.included[i].Data = edited(file.Data, edits)
	}
	f.entry = pkg + "." + f.entry
}

var kotlinFileAnnotations = text.LazyRegexp(`\A(?:\s*@file:[\w.]+(?:\([^)]*\))?)*`)

// packageInsertion declares a package, and then some imports, on a line that the source has already.
func packageInsertion(source []byte, pkg, imports string) sourceEdit {
	at := len(kotlinFileAnnotations().Find(bracedCode(source)))
	return sourceEdit{start: at, end: at, text: " package " + pkg + "; " + imports}
}

// packageMove changes one package to another, in a source's declaration and in its imports.
func packageMove(source []byte, from, to string) []sourceEdit {
	if from == "" {
		if packageOf(source) != "" {
			return nil
		}
		return []sourceEdit{packageInsertion(source, to, "")}
	}
	code := bracedCode(source)
	var edits []sourceEdit
	for _, match := range slices.Concat(jvmPackage().FindAllSubmatchIndex(code, 1), jvmImport().FindAllSubmatchIndex(code, -1)) {
		if strings.HasPrefix(string(code[match[2]:match[3]])+".", from+".") {
			edits = append(edits, sourceEdit{start: match[2], end: match[2] + len(from), text: to})
		}
	}
	return edits
}
