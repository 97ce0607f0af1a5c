package grade

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// Brief is all that another machine needs to give a suite's cases their verdicts.
// Scores, and which cases are worth running, stay with the sender.
type Brief struct {
	Package                     string
	Limits, Jury                problem.Limits
	Multipliers                 map[string]float64
	Checkers                    []briefHelper
	Interactor                  *briefHelper
	ChecksResult, InteractsOnce bool
	Passes                      int
	Files                       problem.Files
	Cases                       []briefCase

	blobs map[store.Digest]store.Blob
}

type briefHelper struct {
	Program  *program.PackedSource
	Protocol problem.Protocol
	Scale    problem.Scale
	Args     []string
}

type briefCase struct {
	Input, Answer     store.Digest
	Args, CheckerArgs []string
	Options           compare.Options
	Files             []program.File
}

// Blobs is the content that a Brief names by digest. It is known only to the sender.
func (b *Brief) Blobs() map[store.Digest]store.Blob { return b.blobs }

// languages lists those that the problem's own programs need.
func (b *Brief) languages() (ids []string) {
	for _, h := range b.Checkers {
		ids = append(ids, h.Program.Language)
	}
	if b.Interactor != nil {
		ids = append(ids, b.Interactor.Program.Language)
	}
	return ids
}

func (s *Suite) newBrief() (*Brief, error) {
	j, p := s.judge, s.judge.Problem
	b := &Brief{
		Package: p.Package, Limits: p.Limits, Jury: p.Jury, Multipliers: p.Multipliers, ChecksResult: p.ChecksResult,
		InteractsOnce: p.InteractsOnce, Passes: p.Passes, Files: p.Files, blobs: map[store.Digest]store.Blob{},
	}
	for role, h := range p.Helpers() {
		if role != "checker" && role != "interactor" {
			continue
		}
		bundle, err := j.Builder.Languages.Read(*h.Source, j.private)
		if err != nil {
			return nil, err
		} else if bundle == nil {
			return nil, diag.Errorf(diag.Pos{File: h.Source.Path}, "the %s is an executable, and workers need its source", role)
		}
		if j.Sanitize {
			bundle.Sanitize()
		}
		if packed := (briefHelper{bundle.Pack(), h.Protocol, h.Scale, h.Args}); role == "checker" {
			b.Checkers = append(b.Checkers, packed)
		} else {
			b.Interactor = &packed
		}
	}
	for _, c := range s.Cases {
		settings := p.SettingsOf(c)
		files, err1 := caseFiles(settings)
		input, err2 := c.Input.Digest()
		answer, err3 := c.Answer.Digest()
		if err := cmp.Or(err1, err2, err3); err != nil {
			return nil, err
		}
		b.blobs[input], b.blobs[answer] = c.Input, *c.Answer
		b.Cases = append(b.Cases, briefCase{input, answer, settings.Args, settings.CheckerArgs, p.OptionsOf(c), files})
	}
	return b, nil
}

// Deputy judges for another machine, on one Brief. It is safe for concurrent use.
type Deputy struct {
	judge *Judge
	brief *Brief
}

// Deputy makes the problem that a Brief describes.
func (e *Engine) Deputy(b *Brief) (*Deputy, error) {
	p := &problem.Problem{
		Package: b.Package, Limits: b.Limits, Jury: b.Jury, Multipliers: b.Multipliers, ChecksResult: b.ChecksResult,
		InteractsOnce: b.InteractsOnce, Passes: b.Passes, Files: b.Files,
	}
	var helpers []problem.Helper
	all := slices.Clone(b.Checkers)
	if b.Interactor != nil {
		all = append(all, *b.Interactor)
	}
	for _, h := range all {
		if h.Program == nil || len(h.Program.Files) == 0 {
			return nil, errors.New("a checker was sent without its source")
		}
		helpers = append(helpers, problem.Helper{Source: &program.Source{Packed: h.Program}, Protocol: h.Protocol, Scale: h.Scale, Args: h.Args})
	}
	if len(b.Checkers) > 0 {
		p.Checker = problem.Checker{Program: &helpers[0], More: helpers[1:len(b.Checkers)]}
	}
	if b.Interactor != nil {
		p.Interactor = &helpers[len(b.Checkers)]
	}
	return &Deputy{e.For(p), b}, program.CheckNames([]program.File{{Name: cmp.Or(b.Files.Input, "-")}, {Name: cmp.Or(b.Files.Output, "-")}})
}

// Fetch gets the content that has a digest.
type Fetch func(context.Context, store.Digest) (store.Blob, error)

func (d *Deputy) caseAt(ctx context.Context, i int, fetch Fetch) (c problem.Case, err error) {
	if i < 0 || i >= len(d.brief.Cases) {
		return c, fmt.Errorf("there is no case %d", i)
	}
	sent := d.brief.Cases[i]
	c.Answer, c.Settings = new(store.Blob), &problem.Settings{Args: sent.Args, CheckerArgs: sent.CheckerArgs, Options: &sent.Options}
	if c.Input, err = fetch(ctx, sent.Input); err == nil {
		*c.Answer, err = fetch(ctx, sent.Answer)
	}
	if err != nil || len(sent.Files) == 0 {
		return c, err
	}
	c.Settings.Files, err = d.judge.Cache.Folder(ctx, store.Key("case files", fmt.Sprintf("%q", sent.Files)), func(dir string) error {
		err := program.CheckNames(sent.Files)
		for i := 0; i < len(sent.Files) && err == nil; i++ {
			err = store.Bytes(sent.Files[i].Data).Save(filepath.Join(dir, sent.Files[i].Name))
		}
		return err
	})
	return c, err
}
