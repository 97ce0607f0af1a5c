package program

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// This file joins submissions in Go, Rust, JavaScript and other scripts to a driver.

var (
	goDefinition   = text.LazyRegexp(`(?m)^(?:func|type)\s+([\pL\pN_]+)`)
	goMainFunction = text.LazyRegexp(`\bfunc\s+(main)\s*\(`)
	goPackageName  = text.LazyRegexp(`\bpackage\s+([\pL\pN_]+)`)

	rustDefinition = text.LazyRegexp(`\b(?:fn|struct|enum|trait)\s+(\w+)`)
	rustMain       = text.LazyRegexp(`\bfn\s+(main)\s*\(`)

	scriptFunction = text.LazyRegexp(`\b(?:function|class)\s+([\w$]+)|\bexports\.([\w$]+)\s*=|(?m:^)\s*(\w+)\s*\(\)\s*\{|` +
		`\b(?:const|let|var)\s+([\w$]+)\s*=\s*(?:async\s*)?(?:function\b|(?:\([^()]*\)|[\w$]+)\s*=>)`)
	// javaScriptImport matches what is taken from a file: the names before its path, or the member after it.
	javaScriptImport = text.LazyRegexp(`(?:(?:\{([^{}]*)\}|[\w$]+)\s*(?:=\s*require\s*\(|from)|require\s*\()\s*` +
		`["']\./([^"'\n]+)["'](?:\)\.([\w$]+))?`)
	javaScriptTopIO = text.LazyRegexp(`(?m)^(?:[^\s}].*)?\b(?:console\.log|process\.std(?:in|out)|readFileSync|createInterface)\b|^main\(`)
	javaScriptNoRun = text.LazyRegexp(`(?m)^.*(?:\bfunction\b|\brequire\.main\b|=\s*(?:\([^()]*\)|[\w$]+)\s*=>).*`)
)

func scriptFunctions(source []byte) []string { return captures(scriptFunction(), source) }

func goDialect() driverDialect {
	return driverDialect{
		defines: func(source []byte) []string { return captures(goDefinition(), bracedCode(source)) },
		parts:   definingParts,
		adapt:   adaptGo,
	}
}

// adaptGo puts the submission into the driver's package. Its main function gets the blank name, which keeps its imports in use.
func adaptGo(f *fitting) {
	folder := path.Dir(f.places[f.own[0].Name])
	f.eachSource(func(file File) []sourceEdit {
		edits := f.renameMain(file, goMainFunction(), "_")
		clause := goPackageName().FindSubmatchIndex(bracedCode(file.Data))
		if clause == nil || path.Dir(f.places[file.Name]) != folder {
			return edits
		}
		name := string(file.Data[clause[2]:clause[3]])
		if name != "main" && !f.driver.hasFileLike(f.driver.language.projectFile) {
			edits = append(edits, sourceEdit{start: clause[2], end: clause[3], text: "main"})
			f.note(NeverUnclear, "%s was built in the package main", file.Name)
		}
		return edits
	})
}

// renameMain gives another name to the main function of a file, which the group of a pattern matches.
func (f *fitting) renameMain(file File, main *regexp.Regexp, newName string) []sourceEdit {
	match := main.FindSubmatchIndex(bracedCode(file.Data))
	if match == nil {
		return nil
	}
	f.note(NeverUnclear, "left out the main function of %s", file.Name)
	return []sourceEdit{{start: match[2], end: match[3], text: newName}}
}

func rustDialect() driverDialect {
	return driverDialect{
		defines: func(source []byte) []string { return captures(rustDefinition(), bracedCode(source)) },
		needs:   rustNeeds,
		adapt:   adaptRust,
	}
}

// rustNeeds takes the only file that the driver names and lacks for the submission's, unless the problem has named that.
func rustNeeds(d *Driver, file string) driverNeeds {
	unknown := lists.Filter(rustReferences(d.start.File), func(ref fileReference) bool {
		isModule := path.Ext(ref.paths[0]) == ".rs" && path.Dir(ref.paths[0]) == "."
		return isModule && !slices.ContainsFunc(ref.paths, func(name string) bool { return hasFile(d.files, name) })
	})
	if file == "" && len(unknown) == 1 {
		file = unknown[0].paths[0]
	}
	return driverNeeds{file: file}
}

// adaptRust also puts the modules of the submission's first file in the folder where they belong once that is a module itself.
func adaptRust(f *fitting) {
	if !strings.Contains(string(f.driver.text()), "::main") {
		f.eachSource(func(file File) []sourceEdit { return f.renameMain(file, rustMain(), "_main") })
	}
	folder := stem(f.places[f.own[0].Name])
	for _, file := range f.own[1:] {
		below := strings.TrimPrefix(f.places[file.Name], stem(f.own[0].Name)+"/")
		f.addCopy(file, path.Join(folder, below))
	}
}

func javaScriptDialect() driverDialect {
	return driverDialect{defines: scriptFunctions, needs: javaScriptNeeds, missing: javaScriptMissing, adapt: noteJavaScriptIO}
}

// javaScriptNeeds finds what the driver takes from the submission's file, which is the first that it loads and lacks.
func javaScriptNeeds(d *Driver, file string) driverNeeds {
	needs := driverNeeds{file: file}
	for _, match := range javaScriptImport().FindAllSubmatch(d.start.Data, -1) {
		name := path.Clean(string(match[2]))
		if path.Ext(name) == "" {
			name += ".js"
		}
		isOwn := hasFile(d.files, name) || hasFile(d.files, path.Join(string(match[2]), "index.js"))
		if needs.file == "" && !isOwn && d.language.isSource(name) && !strings.HasPrefix(name, "..") {
			needs.file = name
		}
		if name != needs.file {
			continue
		}
		for item := range strings.SplitSeq(string(match[1])+","+string(match[3]), ",") {
			needs.names = append(needs.names, identifiers(item)[:min(len(identifiers(item)), 1)]...)
		}
		takesWhole := len(match[1])+len(match[3]) == 0 && !strings.HasPrefix(string(match[0]), "require")
		if takesWhole {
			needs.names = append(needs.names, identifiers(string(match[0]))[0])
		}
	}
	needs.names = lists.Unique(needs.names)
	return needs
}

// javaScriptMissing finds a submission that exports nothing to a driver that takes something from it.
func javaScriptMissing(d *Driver, found Found) []string {
	if hasAnyWord(bracedCode(found.Start.Data), "exports", "export", "global", "globalThis") {
		return nil
	}
	return lists.Map(d.needs.names, func(name string) string { return "the export " + name })
}

// noteJavaScriptIO notes a file that reads or prints as it is loaded.
func noteJavaScriptIO(f *fitting) {
	if len(f.driver.needs.names) == 0 {
		return
	}
	f.eachSource(func(file File) []sourceEdit {
		match := javaScriptTopIO().FindIndex(masked(bracedCode(file.Data), javaScriptNoRun()))
		if match != nil {
			f.note(AlwaysUnclear, "%s may read or print when it is loaded, at line %d", file.Name, lineAt(file.Data, match[0]))
		}
		return nil
	})
}
