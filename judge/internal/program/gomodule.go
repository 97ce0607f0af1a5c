package program

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"go/parser"
	"go/token"
	"go/version"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// hasGoIgnoreTag reports whether a file is a Go source that the go tool would pass over.
func hasGoIgnoreTag(f File) bool {
	const tag = "//go:build ignore\n"
	isGo := strings.EqualFold(filepath.Ext(f.Name), ".go")
	return isGo && (bytes.HasPrefix(f.Data, []byte(tag)) || bytes.Contains(f.Data, []byte("\n"+tag)))
}

// stageGo leaves out what the go tool would, and returns the folder of the main package.
func (b *Bundle) stageGo() (string, error) {
	if slices.ContainsFunc(b.Files, func(f File) bool { return b.IsSource(f) && !hasGoIgnoreTag(f) }) {
		b.Files = slices.DeleteFunc(b.Files, hasGoIgnoreTag)
	}
	if !b.isProject() {
		return ".", nil
	}
	var folders []string
	for _, file := range lists.Filter(b.Files, b.IsSource) {
		parsed, _ := parser.ParseFile(token.NewFileSet(), "", file.Data, parser.PackageClauseOnly) // The compiler reports the errors.
		if parsed.Name.Name == "main" && (b.Entry == "" || b.Entry == file.Name) {
			folders = append(folders, filepath.Dir(file.Name))
		}
	}
	slices.Sort(folders)
	folders = slices.Compact(folders)
	switch {
	case len(folders) == 0 && b.Entry != "":
		return "", diag.Errorf(diag.Pos{}, "%s has no source file %q in a main package", b.Name, b.Entry)
	case len(folders) == 0 || slices.Contains(folders, "."):
		return ".", nil
	case len(folders) == 1:
		return "./" + folders[0], nil
	}
	return "", diag.Errorf(diag.Pos{}, "%s has several main packages: %s", b.Name, strings.Join(folders, ", ")).
		WithHint("choose one with --entry FILE")
}

// goPackage is what "go list" says of a package.
type goPackage struct {
	ImportPath, Name, Dir       string
	Standard                    bool
	GoFiles, SFiles, EmbedFiles []string
	Module                      struct{ GoVersion string }
}

// goArchive names the file that one of the program's own packages is compiled to.
func goArchive(index int) string { return fmt.Sprintf(".package%d.a", index) }

// planGoModule compiles a module's packages one by one against the shared standard
// library, which "go build" would compile again. It returns no steps for a module
// that needs more than the compiler and the linker.
func (j *buildJob) planGoModule(ctx context.Context) ([][]string, error) {
	const fields = "-json=ImportPath,Name,Dir,Standard,GoFiles,SFiles,EmbedFiles,Module"
	listing, err := j.run(ctx, []string{j.toolchain.Path, "list", "-deps", "-buildvcs=false", fields, j.values["package"][0]})
	if err != nil {
		return nil, err
	}
	var own []goPackage // Each package comes after those that it imports.
	decoder := json.NewDecoder(bytes.NewReader(listing))
	for decoder.More() {
		var p goPackage
		if err := decoder.Decode(&p); err != nil {
			return nil, nil // The listing was cut short, and "go build" needs none.
		}
		if p.Standard {
			continue
		}
		if len(p.SFiles)+len(p.EmbedFiles) > 0 {
			return nil, nil
		}
		own = append(own, p)
	}
	if len(own) == 0 || own[len(own)-1].Name != "main" {
		return nil, &Failure{Reason: "the module has no main package"}
	}
	if err := j.useGoLibrary(ctx, own); err != nil {
		return nil, err
	}
	compile := template(strings.Fields("{gotools}/compile -complete -trimpath {dir} -importcfg {importcfg} {flags} -pack"))
	var steps [][]string
	for i, p := range own {
		path := p.ImportPath
		if p.Name == "main" {
			path = p.Name
		}
		const undeclaredVersion = "1.16" // what the go tool assumes
		language := version.Lang("go" + cmp.Or(p.Module.GoVersion, undeclaredVersion))
		step := append(compile.expand(j.values), "-p", path, "-lang="+language, "-o", goArchive(i))
		for _, name := range p.GoFiles {
			step = append(step, filepath.Join(p.Dir, name))
		}
		steps = append(steps, step)
	}
	link := template(strings.Fields("{gotools}/link -s -w -buildmode exe -importcfg {importcfg} -o {dir}/.program"))
	link = append(link, goArchive(len(own)-1))
	return append(steps, link.expand(j.values)), nil
}
