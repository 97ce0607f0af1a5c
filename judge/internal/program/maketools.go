package program

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/gavel-judge/gavel/judge/internal/text"
)

// MakeLanguage stands for make wherever a language's tools are looked for. It builds and runs nothing by itself.
func MakeLanguage() *Language { return makeLanguage() }

var makeLanguage = sync.OnceValue(func() *Language {
	gnuMake := tool{name: "make", find: []string{"make", "gmake"}, version: []string{"--version"}}
	return &Language{ID: "make", Name: "building by a Makefile", tools: []tool{gnuMake}}
})

// compilerName matches the names by which a Makefile may call a compiler of C or C++.
var compilerName = text.LazyRegexp(`^(?:\w+-[\w-]+-)?(?:gcc|cc|clang|g\+\+|c\+\+|clang\+\+)(?:-\d[\d.]*)?$`)

// toolchainOf returns the tools that build a bundle.
func (b *Builder) toolchainOf(ctx context.Context, bundle *Bundle) (*Toolchain, error) {
	own, err := b.Toolchain(ctx, bundle.Language)
	if err != nil || bundle.Rules.Make == nil {
		return own, err
	}
	gnuMake, err := b.Toolchain(ctx, MakeLanguage())
	if err != nil {
		return nil, err
	}
	joined := *own
	joined.tools = slices.Concat(own.tools, gnuMake.tools)
	joined.show = slices.Concat(own.show, gnuMake.show)
	joined.values = maps.Clone(own.values)
	maps.Copy(joined.values, gnuMake.values)
	if !bundle.Language.isCFamily() {
		return &joined, nil
	}
	joined.compilers, err = b.compilersForMake(ctx, bundle.Language)
	for _, name := range slices.Sorted(maps.Keys(joined.compilers)) {
		file := joined.compilers[name]
		joined.show = append(joined.show, installation(file.path, file.target)...)
	}
	return &joined, err
}

// compilersForMake finds the compilers of C and C++ by the names that a Makefile may use. The usual
// names lead to the compilers that gavel itself builds with, and any other to the first on PATH.
func (b *Builder) compilersForMake(ctx context.Context, own *Language) (map[string]fileStamp, error) {
	compilers := maps.Clone(b.installedCompilers())
	for _, language := range []*Language{b.Languages.withID("c"), b.Languages.withID("cpp"), own} {
		toolchain, err := b.Toolchain(ctx, language)
		if _, isMissing := errors.AsType[*MissingToolError](err); isMissing {
			continue
		}
		if err != nil {
			return nil, err
		}
		if len(toolchain.tools) == 0 {
			continue
		}
		names := []string{"gcc", "cc"}
		if language.isCPP() {
			names = []string{"g++", "c++"}
		}
		for _, name := range names {
			compilers[name] = toolchain.tools[0].file
		}
	}
	return compilers, nil
}

// findCompilers lists the compilers of C and C++ on PATH and in the system's folders, by their names.
func findCompilers() map[string]fileStamp {
	found := map[string]fileStamp{}
	for _, dir := range append(filepath.SplitList(os.Getenv("PATH")), "/usr/local/bin", "/usr/bin") {
		if !filepath.IsAbs(dir) || strings.Contains(dir, "ccache") {
			continue
		}
		entries, _ := os.ReadDir(dir) // A folder that cannot be read has no compilers.
		for _, entry := range entries {
			_, isKnown := found[entry.Name()]
			if isKnown || !compilerName().MatchString(entry.Name()) {
				continue
			}
			file, err := stampFile(filepath.Join(dir, entry.Name()))
			if err == nil {
				found[entry.Name()] = file
			}
		}
	}
	return found
}
