package infer_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// TestExamples reads the files in testdata. Each section of one holds some inputs, parted by lines of three hyphens, and
// then the format that a person would have written for them.
func TestExamples(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatalf("there are no examples: %v", err)
	}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, example := range archive.Files {
			t.Run(example.Name, func(t *testing.T) {
				start := strings.Index(string(example.Data), "input:\n")
				inputs, want := string(example.Data[:start]), string(example.Data[start:])
				proposal := mustInfer(t, strings.Split(inputs, "---\n")...)
				if proposal.Text != want {
					t.Errorf("got\n%s\nwant\n%s", proposal.Text, want)
				}
			})
		}
	}
}
