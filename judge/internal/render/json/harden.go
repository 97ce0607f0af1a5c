package json

import (
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/harden"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render"
)

type suspectJSON struct {
	Program string `json:"program"`
	Kind    string `json:"kind,omitempty"`
	File    string `json:"file,omitempty"`
	Line    int    `json:"line,omitempty"`
	Before  string `json:"before,omitempty"`
	After   string `json:"after,omitempty"`
}

func describedSuspect(s harden.Suspect) suspectJSON {
	if c := s.Change; c != nil {
		return suspectJSON{s.Name, c.Kind, diag.Path(c.Pos.File), c.Pos.Line, c.Before, c.After}
	}
	return suspectJSON{Program: s.Name}
}

// Harden is the document of `harden`.
func Harden(r *harden.Result, saved []problem.Saved, ok bool, replay string) Document {
	type gapJSON struct {
		suspectJSON
		Verdict  problem.Verdict `json:"verdict"`
		Message  string          `json:"message"`
		Input    *string         `json:"input"`
		Proposal *int            `json:"proposal"`
	}
	type proposalJSON struct {
		Name   string     `json:"name"`
		Why    string     `json:"why"`
		Input  *string    `json:"input"`
		Bytes  int        `json:"bytes"`
		Closes int        `json:"closes"`
		Saved  *savedJSON `json:"saved"`
	}
	type tallyJSON struct {
		Made        int `json:"made"`
		Killed      int `json:"killed"`
		Gaps        int `json:"gaps"`
		Undecided   int `json:"undecided"`
		Unbuildable int `json:"unbuildable"`
		Same        int `json:"same"`
		Untried     int `json:"untried"`
	}
	// Many gaps may share one huge witness.
	modest := func(input []byte) *string {
		if len(input) > 128<<10 {
			return nil
		}
		return new(string(input))
	}
	gaps := render.Each(r.Gaps, func(g harden.Gap) gapJSON {
		described := gapJSON{describedSuspect(g.Suspect), g.Verdict, g.Message, modest(g.Witness), nil}
		if g.ClosedBy >= 0 {
			described.Proposal = &g.ClosedBy
		}
		return described
	})
	proposals := render.Each(r.Proposals, func(p harden.Proposal) proposalJSON {
		return proposalJSON{p.Name, p.Why, modest(p.Input), len(p.Input), p.Closes, nil}
	})
	for i := range saved {
		proposals[i].Saved = savedCaseJSON(&saved[i])
	}
	return struct {
		versioned
		OK        bool           `json:"ok"`
		Seed      uint64         `json:"seed"`
		Mutants   tallyJSON      `json:"mutants"`
		Gaps      []gapJSON      `json:"gaps"`
		Undecided []suspectJSON  `json:"undecided"`
		Proposals []proposalJSON `json:"proposals"`
		Findings  []findingJSON  `json:"findings"`
		Finished  bool           `json:"finished"`
		ElapsedMS int64          `json:"elapsed_ms"`
		Replay    string         `json:"replay"`
	}{
		version(), ok, r.Seed, tallyJSON(r.Tally), gaps, render.Each(r.Undecided, describedSuspect), proposals,
		findingsJSON(r.Findings), r.Unfinished == "", milliseconds(r.Elapsed), replay,
	}
}
