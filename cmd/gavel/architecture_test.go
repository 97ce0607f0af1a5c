package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const internalDir = "../../judge/internal/"

func readArchitecture(t *testing.T) string {
	t.Helper()
	page, err := os.ReadFile("../../docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	return string(page)
}

// layoutRows returns the row of each top-level package in the table of the layout.
func layoutRows(t *testing.T) map[string]int {
	t.Helper()
	_, section, _ := strings.Cut(readArchitecture(t), "## Layout")
	section, _, _ = strings.Cut(section, "\n## ")
	rows := map[string]int{}
	for row, cell := range regexp.MustCompile("(?m)^\\| (`.*?) \\|").FindAllStringSubmatch(section, -1) {
		for name := range strings.SplitSeq(cell[1], ", ") {
			rows[strings.Trim(name, "`")] = row
		}
	}
	return rows
}

func topLevelPackage(path string) string {
	_, below, _ := strings.Cut(strings.Trim(path, `"`), "/judge/internal/")
	name, _, _ := strings.Cut(below, "/")
	return name
}

func TestImportsPointDownTheLayout(t *testing.T) {
	rows := layoutRows(t)
	err := filepath.WalkDir(internalDir, func(path string, _ fs.DirEntry, err error) error {
		importer := topLevelPackage(path)
		onlyForTests := strings.HasSuffix(path, "_test.go") || importer == "testenv" || importer == "bench"
		if err != nil || filepath.Ext(path) != ".go" || onlyForTests || strings.Contains(path, "/testdata/") {
			return err
		}
		row, listed := rows[importer]
		if !listed {
			t.Errorf("%s is in a package that the layout lacks", path)
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			imported := topLevelPackage(spec.Path.Value)
			if imported != "" && rows[imported] < row {
				t.Errorf("%s imports %s, which is above it in the layout", path, imported)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheFilesThatTheArchitectureNamesExist(t *testing.T) {
	named := regexp.MustCompile("`([a-z]+(?:/[a-z]+)+(?:\\.go|\\.yaml)?)`").FindAllStringSubmatch(readArchitecture(t), -1)
	if len(named) == 0 {
		t.Fatal("the page names no file")
	}
	for _, match := range named {
		_, errInside := os.Stat(internalDir + match[1])
		_, errAtTop := os.Stat("../../" + match[1])
		if errInside != nil && errAtTop != nil {
			t.Errorf("there is no %s", match[1])
		}
	}
}
