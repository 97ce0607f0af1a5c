package icpc

import (
	"bytes"
	"context"
	"errors"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/pack/ctd"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// languageIDs gives gavel's names for one of the format's language codes, the usual one first.
func languageIDs(code string) []string {
	switch code {
	case "python3", "python3numpy":
		return []string{"python", "pypy"}
	case "bash":
		return []string{"shell"}
	case "cppgmp":
		return []string{"cpp"}
	case "cgmp":
		return []string{"c"}
	case "javaalgs4":
		return []string{"java"}
	}
	return []string{code}
}

// isCompanion reports whether a file is of a kind that lies beside programs without being one.
func isCompanion(e entry) bool {
	kinds := ".h .hpp .o .exe .class .pyc .md .txt .yaml .yml .json .in .ans .out .log .bak .orig"
	return !e.isDir && (slices.Contains(strings.Fields(kinds), strings.ToLower(filepath.Ext(e.name))) || e.name == "README" || e.name == "Makefile")
}

// isGrammar reports whether a file describes the form of a text, and so cannot judge an output.
func isGrammar(e entry) bool {
	return !e.isDir && slices.Contains([]string{".ctd", ".viva"}, filepath.Ext(e.name))
}

// programsIn lists the programs in a folder.
func (l *loader) programsIn(dir string) []entry {
	all := l.list(dir)
	return slices.DeleteFunc(slices.Clone(all), func(e entry) bool {
		// A file "check" beside check.cpp is what a compiler left.
		return isCompanion(e) || !e.isDir && slices.ContainsFunc(all, func(other entry) bool { return strings.HasPrefix(other.name, e.name+".") && filepath.Ext(e.name) == "" })
	})
}

// files is the entry itself, or the files at the top of a folder.
func (l *loader) files(e entry) []entry {
	if !e.isDir {
		return []entry{e}
	}
	return slices.DeleteFunc(l.list(e.path), func(e entry) bool { return e.isDir })
}

func (l *loader) source(e entry) program.Source {
	source := program.Source{Path: e.path, Constants: l.Submissions.Constants, AllFiles: true, AnyStandard: true}
	if slices.ContainsFunc(l.files(e), l.isPython2) {
		source.Language = program.Python2
	}
	return source
}

var (
	oldBuiltin = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^[^#\n]*\b(raw_input|xrange)\(`) })
	portable   = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\b(raw_input|xrange)\b[^(]|def (raw_input|xrange)|version_info`)
	})
	printStatement = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^([^#"'\n]*:)?[ \t]*print +[\w"'\[>-]`) })
)

// isPython2 goes by the first line, and without one by what only Python 2 can run: it was once the default.
func (l *loader) isPython2(e entry) bool {
	if extension := filepath.Ext(e.name); extension != ".py" {
		return extension == ".py2"
	}
	code := l.read(e.path)
	if line, _, _ := bytes.Cut(code, []byte("\n")); bytes.HasPrefix(line, []byte("#!")) {
		for _, name := range []string{"python2", "pypy2", "python3", "pypy3"} {
			if bytes.Contains(line, []byte(name)) {
				return strings.HasSuffix(name, "2")
			}
		}
	}
	return l.legacy && (oldBuiltin().Match(code) && !portable().Match(code) || printStatement().Match(code) && !bytes.Contains(code, []byte("print(")))
}

// helper makes one of the problem's own programs, which alone may have scripts.
func (l *loader) helper(e entry) problem.Helper {
	source := l.source(e)
	if e.isDir && slices.ContainsFunc(l.files(e), func(e entry) bool { return e.name == "build" || e.name == "run" }) {
		source.Language = program.Scripts
	}
	return problem.Helper{Source: &source, Protocol: problem.ICPC}
}

func (l *loader) readPrograms() {
	for _, e := range slices.Concat(l.programsIn(l.path("input_validators")), l.programsIn(l.path("input_format_validators"))) {
		l.readValidator(e)
	}
	l.readOutputValidators()
	l.readIncludes()
	for _, folder := range []string{"static_validator", "static_validators"} {
		if len(l.list(l.path(folder))) > 0 {
			l.skip(l.path(folder), "static validators are not run, so verdicts and scores leave out what they would find")
		}
	}
	if len(l.list(l.path("answer_validators"))) > 0 {
		l.skip(l.path("answer_validators"), "answer validators are not run; no verdict depends on them")
	}
}

func (l *loader) readValidator(e entry) {
	if link, ok := l.incomplete[e.path]; ok {
		l.warn(diag.Pos{File: e.path}, "put a copy in its place", "skipped: its %s is a link to a file that is not in the package", link)
		return
	}
	if e.isDir {
		if inside := l.programsIn(e.path); len(inside) == 1 && isGrammar(inside[0]) {
			e = inside[0]
		}
	}
	validator := l.helper(e)
	switch extension := filepath.Ext(e.name); {
	case e.isDir || extension == "" || validator.Source.Language != "":
	case extension == ".ctd":
		code := l.read(e.path)
		script, err := ctd.Parse(e.path, code)
		if fault, ok := errors.AsType[*diag.Error](err); ok {
			l.warn(fault.Pos, fault.Hint, "this validator is skipped: %s", fault.Message)
			return
		} else if err != nil {
			l.skip(e.path, "%v", err)
			return
		}
		validator.Builtin = ctdValidator{script: script, source: store.Bytes(code)}
	case extension == ".viva":
		l.skip(e.path, "VIVA validators cannot be run")
		return
	case l.languages.ForFile(e.name) == nil:
		l.skip(e.path, "no known language has the extension %s", extension)
		return
	}
	l.Validators = append(l.Validators, validator)
}

// outputValidators takes output_validator/ as the program, unless that only wraps one.
func (l *loader) outputValidators() []entry {
	folder := entry{name: "output_validator", path: l.path("output_validator"), isDir: true}
	switch inside := l.programsIn(folder.path); {
	case len(inside) == 1 && inside[0].isDir && inside[0].name != "src":
		return inside
	case len(inside) > 0:
		return []entry{folder}
	}
	found := l.programsIn(l.path("output_validators"))
	if len(found) > 0 && l.legacy && !l.custom && !l.interactive && !l.multiPass {
		l.skip(l.path("output_validators"), `problem.yaml does not say "validation: custom", so outputs are compared by the default rules`)
		return nil
	}
	return found
}

func (l *loader) readOutputValidators() {
	var helpers []problem.Helper
	for _, e := range l.outputValidators() {
		if isGrammar(e) { // BAPCtools once kept the validators of answers here
			l.skip(e.path, "answer validators are not run; no verdict depends on them")
			continue
		}
		helper := l.helper(e)
		helper.Args = l.validatorFlags
		helpers = append(helpers, helper)
	}
	switch config := (diag.Pos{File: l.path("problem.yaml")}); {
	case len(helpers) == 0 && (l.interactive || l.multiPass):
		l.fail(config, "it belongs in output_validator/", "an interactive or multi-pass problem needs an output validator, and the package has none")
	case len(helpers) == 0 && l.custom:
		l.warn(config, "", "the custom output validator is not in the package; the default rules are used, and may reject right outputs")
	case len(helpers) > 1 && (l.interactive || l.multiPass):
		l.fail(diag.Pos{File: l.path("output_validators")}, "keep one", "an interactive or multi-pass problem can have only one output validator")
	case len(helpers) == 0:
	case l.interactive:
		l.Interactor = &helpers[0]
	default:
		l.Checker.Program, l.Checker.More = &helpers[0], helpers[1:]
	}
}

func (l *loader) readIncludes() {
	l.Submissions.Include = map[string]problem.Include{}
	for _, e := range l.list(l.path("include")) {
		if !e.isDir {
			continue
		}
		id := languageIDs(e.name)[0]
		if _, taken := l.Submissions.Include[id]; taken {
			continue // by the plain language, which sorts before its variants
		}
		include := problem.Include{Paths: []string{e.path}}
		for _, file := range l.files(e) {
			drivers := map[string]string{"Main.java": "Main", "Main.kt": "MainKt", "main.kt": "MainKt"}
			if entry, ok := drivers[file.name]; ok && id != problem.AnyLanguage {
				include.Entry = entry
			} else if slices.Contains([]string{"__main__.py", "main.py", "main.js", "main.rs", "main.sh"}, file.name) && id != problem.AnyLanguage && include.Entry == "" {
				include.Entry = file.name
			}
		}
		l.Submissions.Include[id] = include
	}
}

// ctdValidator is a checktestdata script as a problem.InputChecker.
type ctdValidator struct {
	script *ctd.Script
	source store.Blob
}

func (v ctdValidator) Check(ctx context.Context, input io.Reader) error {
	return v.script.Check(ctx, input)
}

func (v ctdValidator) CacheKey() (store.Digest, error) { return v.source.Digest() }
