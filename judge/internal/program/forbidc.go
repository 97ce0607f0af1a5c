package program

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/forbid"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// These bound the sources of a program, and the preprocessed code of those that have a forbidden word, which is kept in memory.
const (
	maxCompilations = 500
	maxKeptCode     = 256 * units.MiB
)

// suspectUnit is a source in C or C++ that has a forbidden word, and what is known of it so far.
type suspectUnit struct {
	forbid.Compilation
	*forbid.Unit
	// own has the forbidden names under which the program has functions of its own.
	own map[string]bool
}

// findInC preprocesses each source of the program as its build did. The compiler runs again only if the student's code has a forbidden word.
func (c forbidCheck) findInC(ctx context.Context) ([]forbid.Use, error) {
	compilations := c.compilations()
	if len(compilations) == 0 || len(compilations) > maxCompilations {
		return nil, fmt.Errorf("its build compiles %d sources, and the check takes 1 to %d", len(compilations), maxCompilations)
	}
	if err := c.removeLineDirectives(); err != nil {
		return nil, err
	}
	declared, err := c.declaredFunctions(ctx, compilations[0])
	if err != nil {
		return nil, err
	}
	var uses []forbid.Use
	var suspects []*suspectUnit
	var kept units.Size
	for _, compilation := range compilations {
		unit, direct, err := c.readUnit(ctx, compilation, forbid.Rules{Names: c.names, IsCPP: compilation.IsCPP, Declared: declared})
		if err != nil {
			return nil, err
		}
		uses = append(uses, direct...)
		if unit.HasMentions() {
			suspects = append(suspects, &suspectUnit{Compilation: compilation, Unit: unit})
			kept += units.Size(len(unit.Marked()))
		}
		if kept > maxKeptCode {
			return nil, fmt.Errorf("its sources come to more than %s with their headers", maxKeptCode)
		}
	}
	calls, err := c.findCalls(ctx, suspects)
	if err != nil {
		return nil, err
	}
	uses = append(uses, calls...)
	for _, unit := range suspects {
		found, err := c.findByRenaming(ctx, unit, uses)
		if err != nil {
			return nil, err
		}
		uses = append(uses, found...)
	}
	return uses, nil
}

// compilations lists the sources that the program was built from, each with its options.
func (c forbidCheck) compilations() []forbid.Compilation {
	dir := realPath(c.dir)
	if c.bundle.Rules.Make != nil {
		calls := lists.Map(c.calls, func(call compilerCall) forbid.Call {
			return forbid.Call{Command: forbid.ParseCommand(call.args), Dir: realPath(call.dir)}
		})
		hasMain := func(compilation forbid.Compilation) bool {
			source := c.fileAt(compilation.Dir, compilation.Path).Source
			return syntaxOf(c.bundle.Language).outline(File{Data: source}).mainConflicts
		}
		return forbid.CompilationsOf(filepath.Join(dir, c.made), calls, hasMain)
	}
	// The user's command may have options of its own, or may be a script that calls the compiler.
	step := template{"{flags}"}
	for _, candidate := range c.bundle.Language.build {
		if slices.Contains(candidate, "{sources}") {
			step = candidate[1:]
		}
	}
	command := forbid.ParseCommand(append([]string{c.toolchain.Path}, step.expand(c.values)...))
	return lists.Map(c.bundle.linkedSources(), func(f File) forbid.Compilation {
		return forbid.Compilation{Command: command, Source: forbid.Source{Path: "./" + f.Name, IsCPP: c.bundle.Language.isCPP()}, Dir: dir}
	})
}

// removeLineDirectives makes the preprocessor give the true place of the student's code. The program is built by now.
func (c forbidCheck) removeLineDirectives() error {
	isIncluded := c.bundle.includedNames()
	for _, file := range c.bundle.Files {
		if file.Included || c.bundle.IsData(file) && !isIncluded[file.Name] {
			continue
		}
		changed, hadAny := forbid.WithoutLineDirectives(file.Data)
		if !hadAny {
			continue
		}
		if err := c.replace(filepath.Join(c.dir, file.Name), changed); err != nil {
			return err
		}
	}
	return nil
}

// includedNames has the names that an #include in one of the files may stand for.
func (b *Bundle) includedNames() map[string]bool {
	names := map[string]bool{}
	for _, file := range b.Files {
		for _, ref := range includeReferences(file.Data) {
			for _, name := range ref.namesFrom(file.Name) {
				names[name] = true
			}
		}
	}
	return names
}

// fileAt says whose file a compiler in dir has read. All in the job's folder that is not the teacher's is the student's.
func (c forbidCheck) fileAt(dir, path string) forbid.File {
	if strings.HasPrefix(path, "<") && !isRegular(filepath.Join(dir, path)) {
		return forbid.File{Owner: forbid.Library} // The compiler's own macros are in such a place.
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	path = filepath.Clean(path)
	realFolder := realPath(c.dir) + "/"
	name, isInFolder := strings.CutPrefix(strings.Replace(path, c.dir+"/", realFolder, 1), realFolder)
	isWrapper := strings.HasPrefix(name, filepath.Base(c.scratch)+"/")
	isLinkToFolder := within(path, "/proc") || within(path, "/dev")
	if isWrapper || !isInFolder && !isLinkToFolder {
		return forbid.File{Owner: forbid.Library}
	}
	file := forbid.File{Owner: forbid.Student, Name: name}
	if i := slices.IndexFunc(c.bundle.Files, func(f File) bool { return f.Name == name }); i >= 0 {
		file.Source = c.bundle.Files[i].Data
		if c.bundle.Files[i].Included {
			file.Owner = forbid.Teacher
		}
	}
	return file
}

// compile runs the compiler of a compilation in its folder, without warnings, and returns what it has made.
func (c forbidCheck) compile(ctx context.Context, compilation forbid.Compilation, args ...string) (string, error) {
	output, err := c.save("output", nil)
	if err != nil {
		return "", err
	}
	command := slices.Concat([]string{compilation.Compiler, "-w", "-o", output}, args)
	if compilation.Dir != realPath(c.dir) {
		command = slices.Concat([]string{"/bin/sh", "-c", `cd "$0" && exec "$@"`, compilation.Dir}, command)
	}
	if _, err := c.run(ctx, command); err != nil {
		return "", err
	}
	return c.read(output)
}

// compileMarked is compile for the code of a unit. If the compiler finds fault with the code, it returns the log instead.
func (c forbidCheck) compileMarked(ctx context.Context, unit *suspectUnit, code string, options ...string) (made, log string, err error) {
	name := "marked.i"
	if unit.IsCPP {
		name = "marked.ii"
	}
	path, err := c.save(name, []byte(code))
	if err != nil {
		return "", "", err
	}
	// A long log loses its middle. Clang's guesses at misspelled names would move its errors to other places.
	brief := []string{"-fno-diagnostics-show-caret"}
	if strings.Contains(filepath.Base(realPath(unit.Compiler)), "clang") || strings.Contains(c.toolchain.Version, "clang") {
		brief = []string{"-fno-caret-diagnostics", "-fno-spell-checking", "-ferror-limit=0"}
	}
	made, err = c.compile(ctx, unit.Compilation, slices.Concat(unit.Dialect, brief, options, []string{path})...)
	failure, failed := errors.AsType[*Failure](err)
	if failed && failure.IsInSource() && forbid.BlamesCode(failure.Log) {
		return "", failure.Log, nil
	}
	return made, "", err
}

// declaredFunctions returns the functions of the forbidden headers in C, as forbid.Rules has them.
func (c forbidCheck) declaredFunctions(ctx context.Context, compilation forbid.Compilation) (map[string]string, error) {
	headers := forbid.CHeaders(c.names)
	if len(headers) == 0 {
		return nil, nil
	}
	probe, err := c.save("probe.c", []byte(forbid.HeaderProbe(headers)))
	if err != nil {
		return nil, err
	}
	output, err := c.compile(ctx, compilation, "-E", "-x", "c", probe)
	return forbid.DeclaredFunctions(output, headers), err
}

// readUnit preprocesses a source, and also returns the uses that this alone shows.
func (c forbidCheck) readUnit(ctx context.Context, compilation forbid.Compilation, rules forbid.Rules) (*forbid.Unit, []forbid.Use, error) {
	unit, err := c.preprocess(ctx, compilation, rules)
	if err != nil {
		return nil, nil, err
	}
	uses := slices.Concat(unit.IncludeUses(), unit.DirectUses())
	wrappers := unit.HeaderWrappers()
	if len(wrappers) == 0 {
		return unit, uses, nil
	}
	folder := filepath.Join(c.scratch, "wrappers")
	defer store.RemoveAll(folder)
	for header, code := range wrappers {
		if err := c.replace(filepath.Join(folder, header), []byte(code)); err != nil {
			return nil, nil, err
		}
	}
	wrapped, err := c.preprocess(ctx, compilation, rules, "-I", folder)
	if err != nil {
		return nil, nil, err
	}
	return unit, append(uses, wrapped.DirectUses()...), nil
}

func (c forbidCheck) preprocess(ctx context.Context, compilation forbid.Compilation, rules forbid.Rules, first ...string) (*forbid.Unit, error) {
	language := "c"
	if compilation.IsCPP {
		language = "c++"
	}
	last := []string{"-x", language, compilation.Path}
	args := slices.Concat(forbid.PreprocessorOptions(), first, compilation.Dialect, compilation.Preprocessing, last)
	output, err := c.compile(ctx, compilation, args...)
	if err != nil {
		return nil, err
	}
	return forbid.ReadUnit(output, rules, func(path string) forbid.File { return c.fileAt(compilation.Dir, path) })
}

// findCalls finds the uses of the C library in the assembly of the units, and notes the program's own functions in each.
func (c forbidCheck) findCalls(ctx context.Context, suspects []*suspectUnit) ([]forbid.Use, error) {
	var functions []string
	for _, unit := range suspects {
		functions = append(functions, unit.SuspectFunctions()...)
	}
	suspects = lists.Filter(suspects, func(unit *suspectUnit) bool { return unit.Mentions(functions) })
	var uses []forbid.Use
	var assemblies []*forbid.Assembly
	for _, unit := range suspects {
		assembly, folded, err := c.assemble(ctx, unit)
		if err != nil {
			return nil, err
		}
		uses = append(uses, folded...)
		assemblies = append(assemblies, unit.ReadAssembly(assembly))
	}
	for i, assembly := range assemblies {
		suspects[i].own = assembly.OwnFunctions(assemblies)
		uses = append(uses, assembly.Uses(suspects[i].own)...)
	}
	return uses, nil
}

// assemble returns the assembly of a unit, and the forbidden calls that are not in it because the compiler had to work them out.
func (c forbidCheck) assemble(ctx context.Context, unit *suspectUnit) (string, []forbid.Use, error) {
	suspects := unit.SuspectFunctions()
	assembly, log, err := c.compileMarked(ctx, unit, unit.Marked(), forbid.AssemblyOptions(suspects, false)...)
	if err == nil && log != "" {
		// GCC takes some code only if it optimizes, such as a case label that is a const variable.
		assembly, log, err = c.compileMarked(ctx, unit, unit.Marked(), forbid.AssemblyOptions(suspects, true)...)
	}
	if err != nil || log == "" {
		return assembly, nil, err
	}
	folded := unit.FoldedCalls(log)
	assembly, log, err = c.compileMarked(ctx, unit, unit.Marked(), forbid.AssemblyOptions(nil, false)...)
	if log != "" && len(folded) == 0 {
		return "", nil, &Failure{Reason: notCompiled, Log: log}
	}
	return assembly, folded, err
}

// findByRenaming finds the uses of the C++ library in a unit, beyond those that are known.
func (c forbidCheck) findByRenaming(ctx context.Context, unit *suspectUnit, known []forbid.Use) ([]forbid.Use, error) {
	// Once a use is known, further rounds could only name more lines.
	const enoughRounds, mostRounds = 6, 30
	renaming := unit.NewRenaming(unit.own, known)
	if renaming == nil {
		return nil, nil
	}
	for round := 1; round <= mostRounds; round++ {
		_, log, err := c.compileMarked(ctx, unit, renaming.Code(), "-fsyntax-only")
		if err != nil {
			return nil, err
		}
		isFinal := renaming.ReadErrors(log)
		if isFinal || round >= enoughRounds && len(known)+len(renaming.Uses()) > 0 {
			return renaming.Uses(), nil
		}
	}
	return nil, fmt.Errorf("%d runs of the compiler do not tell what its names refer to", mostRounds)
}
