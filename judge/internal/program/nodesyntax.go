package program

import (
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

const nodePackageFile = "package.json"

var (
	// moduleWord is in every source that only an ES module can be.
	moduleWord = text.LazyRegexp(`\b(?:import|export|await)\b`)
	// moduleError is in Node's complaint about such a source as a script.
	moduleError  = text.LazyRegexp(`SyntaxError: .*(?:import|export|await)`)
	commonJSWord = text.LazyRegexp(`\bmodule\.exports\b|\bexports\.|\brequire\(`)
)

// checkJavaScript checks the syntax of the main file and of those that it loads. Node's own check
// is not enough for an ES module in a .js file: old versions refuse any, and some newer ones pass any.
func (j *buildJob) checkJavaScript(ctx context.Context) error {
	main := strings.Join(j.values["main"], "")
	modules := map[string]bool{}
	needed := j.bundle.loadedSources(main, func(ref fileReference) bool { return !ref.isOptional })
	for _, file := range j.bundle.loadedSources(main, func(fileReference) bool { return true }) {
		if file.Name == main && !moduleWord().Match(file.Data) {
			continue // The build itself checks it.
		}
		isModule, err := j.checkScript(ctx, file)
		_, hasSyntaxError := errors.AsType[*Failure](err)
		if hasSyntaxError && !hasFile(needed, file.Name) {
			continue // The program may never load it.
		}
		if err != nil {
			return err
		}
		if isModule {
			modules[file.Name] = true
		}
	}
	return j.addPackageFile(main, modules)
}

// addPackageFile tells Node whether the .js files are ES modules, unless the program has a package.json of its own.
func (j *buildJob) addPackageFile(main string, modules map[string]bool) error {
	if hasFile(j.bundle.Files, nodePackageFile) {
		return nil
	}
	isCommonJS := func(f File) bool {
		return path.Ext(f.Name) == ".js" && !modules[f.Name] && (f.Name == main || commonJSWord().Match(f.Data))
	}
	// A package has only one type, so a mixture gets none. Newer versions of Node then detect each file's type.
	// The file is saved even so, or Node would take the type from one in a folder above the cache.
	if len(modules) == 0 || slices.ContainsFunc(j.bundle.Files, isCommonJS) {
		return store.Bytes([]byte("{}")).Save(filepath.Join(j.dir, nodePackageFile))
	}
	return savePackageType(j.dir, "module")
}

// checkScript checks a source as CommonJS, and if that fails as an ES module.
func (j *buildJob) checkScript(ctx context.Context, file File) (isModule bool, err error) {
	asScript, err := j.checkScriptAs(ctx, file, "commonjs")
	if asScript == nil || err != nil {
		return false, err
	}
	if !moduleWord().Match(file.Data) {
		return false, asScript
	}
	asModule, err := j.checkScriptAs(ctx, file, "module")
	if asModule == nil || err != nil {
		return true, err
	}
	if moduleError().MatchString(asScript.Log) {
		return false, asModule
	}
	return false, asScript
}

// checkScriptAs checks a copy of a source in a package of a type. It returns nil if there is no syntax error.
func (j *buildJob) checkScriptAs(ctx context.Context, file File, packageType string) (*Failure, error) {
	const folder = ".check"
	dir := filepath.Join(j.dir, folder)
	defer os.RemoveAll(dir) //nolint:errcheck // What stays is only a copy.
	copied := filepath.Join(dir, file.Name)
	if err := store.Bytes(file.Data).Save(copied); err != nil {
		return nil, err
	}
	if err := savePackageType(dir, packageType); err != nil {
		return nil, err
	}
	_, err := j.run(ctx, []string{j.toolchain.Path, "--check", copied})
	failure, ok := errors.AsType[*Failure](err)
	if !ok {
		return nil, err
	}
	failure.Log = strings.ReplaceAll(failure.Log, folder+"/", "")
	return failure, nil
}

func savePackageType(dir, packageType string) error {
	return store.Bytes([]byte(`{"type": "` + packageType + `"}`)).Save(filepath.Join(dir, nodePackageFile))
}

// loadedSources lists the source called start, and those that it reaches by the references that count.
func (b *Bundle) loadedSources(start string, counts func(fileReference) bool) []File {
	var loaded []File
	for names := []string{start}; len(names) > 0; names = names[1:] {
		i := slices.IndexFunc(b.Files, func(f File) bool { return f.Name == names[0] })
		if i < 0 || !b.IsSource(b.Files[i]) || hasFile(loaded, names[0]) {
			continue
		}
		file := b.Files[i]
		loaded = append(loaded, file)
		for _, ref := range lists.Filter(referencesIn(b.Language, file), counts) {
			names = append(names, ref.namesFrom(file.Name)...)
		}
	}
	return loaded
}
