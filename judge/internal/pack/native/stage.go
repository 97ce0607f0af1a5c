package native

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/spec"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// stage is a temporary workspace inside the real one, in which a problem is put together. The names that its methods
// take are relative to the workspace, with slashes.
type stage struct {
	ctx     context.Context
	staging *store.Staging
	id      string
	// forStudents means that nobody will edit the problem, so it needs no schemas.
	forStudents bool
	// err is the first error. Once it is set nothing more is saved, so the steps need not check each file.
	err error
}

func newStage(ctx context.Context, root, id string) (*stage, error) {
	staging, err := store.NewStaging(root)
	if err != nil {
		return nil, diag.FileError(root, err)
	}
	for _, folder := range []string{"problems", "cases", "reference"} {
		dir := filepath.Join(root, folder)
		if err := staging.MakeFolder(dir); err != nil {
			staging.Close()
			return nil, diag.FileError(dir, err)
		}
	}
	return &stage{ctx: ctx, staging: staging, id: id}, nil
}

// close removes the stage. If the problem was not published, the workspace is left as it was before.
func (s *stage) close() { s.staging.Close() }

// problemFolder is the folder beside the spec, for the problem's own programs.
func (s *stage) problemFolder() string { return "problems/" + s.id }

func (s *stage) specFile() string { return s.problemFolder() + ".yaml" }

// path returns where a file of the stage is on disk.
func (s *stage) path(name string) string { return filepath.Join(s.staging.Dir(), name) }

// record keeps err if it is the first error.
func (s *stage) record(err error) { s.err = cmp.Or(s.err, err) }

func (s *stage) save(name string, content store.Blob) {
	if s.err == nil {
		s.err = content.WithContext(s.ctx).Save(s.path(name))
	}
}

// saveYAML saves a value under a comment that tells editors its schema, if it has one.
func (s *stage) saveYAML(name, schema string, value any) {
	var out bytes.Buffer
	if schema != "" && !s.forStudents {
		fmt.Fprintf(&out, "# yaml-language-server: $schema=%s.gavel/%s.schema.json\n", toRoot(name), schema)
	}
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	s.record(encoder.Encode(value))
	s.record(encoder.Close())
	s.save(name, store.Bytes(out.Bytes()))
}

// toRoot is the way from the folder of a file to the top of the workspace.
func toRoot(name string) string { return strings.Repeat("../", strings.Count(name, "/")) }

// loadBack loads the staged problem, and compares it with the cases and the number of solutions that it should have.
func (s *stage) loadBack(cases []problem.Case, solutions int) (*problem.Problem, error) {
	p, err := spec.Load(s.path(s.specFile()), s.staging.Dir())
	if err != nil {
		return nil, err
	}
	if len(p.Cases) != len(cases) || len(p.Solutions) != solutions {
		return nil, fmt.Errorf("it has %d of %d cases and %d of %d solutions", len(p.Cases), len(cases), len(p.Solutions), solutions)
	}
	for i, got := range p.Cases {
		want := cases[i]
		got = got.WithContext(s.ctx)
		sameText := problem.SameContent(&got.Input, &want.Input) && problem.SameContent(got.Answer, want.Answer)
		if got.Name != want.Name || got.IsSample() != want.IsSample() || !sameText || !slices.Equal(got.Args, want.Args) || got.IsVisible() != want.IsVisible() {
			return nil, fmt.Errorf("the case %s has changed", want.Name)
		}
	}
	return p, nil
}

// publish moves the problem into the real workspace, and returns the paths that it created. The spec is moved last,
// because the problem exists as soon as its spec does. If one move fails, the earlier ones are undone.
func (s *stage) publish(ctx context.Context) ([]string, error) {
	names := []string{"cases/" + s.id, "reference/" + s.id, s.problemFolder(), s.problemFolder() + ".md", s.specFile()}
	created, err := s.staging.Publish(ctx, names, "choose another id with --id")
	slices.Reverse(created)
	return created, err
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
