package json

import (
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/harden"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/spec"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

type hardenDocument struct {
	versioned
	OK           bool          `json:"ok"`
	Seed         uint64        `json:"seed"`
	Mutants      suspectCounts `json:"mutants"`
	Others       suspectCounts `json:"others"`
	Gaps         []gap         `json:"gaps"`
	Undecided    []suspect     `json:"undecided"`
	Proposals    []proposal    `json:"proposals"`
	Findings     []finding     `json:"findings"`
	MayBeInvalid bool          `json:"may_be_invalid,omitempty"`
	Finished     bool          `json:"finished"`
	ElapsedMS    int64         `json:"elapsed_ms"`
	Replay       string        `json:"replay"`
}

type suspectCounts struct {
	Made        int `json:"made"`
	Killed      int `json:"killed"`
	Gaps        int `json:"gaps"`
	Undecided   int `json:"undecided"`
	Unbuildable int `json:"unbuildable"`
	Duplicates  int `json:"same"`
	Untried     int `json:"untried"`
}

type suspect struct {
	Program string `json:"program"`
	Student string `json:"student,omitempty"`
	Kind    string `json:"kind,omitempty"`
	File    string `json:"file,omitempty"`
	Line    int    `json:"line,omitempty"`
	Before  string `json:"before,omitempty"`
	After   string `json:"after,omitempty"`
}

type gap struct {
	suspect
	Verdict  problem.Verdict `json:"verdict"`
	Message  string          `json:"message"`
	Input    *string         `json:"input"`
	Groups   []string        `json:"groups,omitempty"`
	Proposal *int            `json:"proposal"`
}

type proposal struct {
	Name   string     `json:"name"`
	Why    string     `json:"why"`
	Input  *string    `json:"input"`
	Bytes  int        `json:"bytes"`
	Closes int        `json:"closes"`
	Groups []string   `json:"groups,omitempty"`
	Saved  *savedCase `json:"saved"`
}

// Harden is the document of `gavel harden`. If the proposals were saved, saved has an item for each.
func Harden(r *harden.Result, saved []spec.Saved, ok bool, replay string) Document {
	proposals := lists.Map(r.Proposals, newProposal)
	for i := range saved {
		proposals[i].Saved = newSavedCase(&saved[i])
	}
	return hardenDocument{
		OK:           ok,
		Seed:         r.Seed,
		Mutants:      suspectCounts(r.Mutants),
		Others:       suspectCounts(r.Others),
		Gaps:         lists.Map(r.Gaps, func(g harden.Gap) gap { return newGap(r, g) }),
		Undecided:    lists.Map(r.Undecided, newSuspect),
		Proposals:    proposals,
		Findings:     newFindings(r.Findings),
		MayBeInvalid: r.MayBeInvalid,
		Finished:     r.IsFinished(),
		ElapsedMS:    milliseconds(r.Elapsed),
		Replay:       replay,
	}
}

func newSuspect(s harden.Suspect) suspect {
	c := s.Change
	if c == nil {
		return suspect{Program: s.Name, Student: s.Student}
	}
	return suspect{Program: s.Name, Kind: c.Kind, File: diag.Path(c.Pos.File), Line: c.Pos.Line, Before: c.Before, After: c.After}
}

func newGap(r *harden.Result, g harden.Gap) gap {
	converted := gap{suspect: newSuspect(g.Suspect), Verdict: g.Verdict, Message: g.Message, Input: inputIfSmall(g.Witness), Groups: g.Groups}
	if g.ClosedBy != nil {
		converted.Proposal = new(r.IndexOf(g.ClosedBy))
	}
	return converted
}

func newProposal(p *harden.Proposal) proposal {
	return proposal{Name: string(p.Kind), Why: p.Why, Input: inputIfSmall(p.Input), Bytes: len(p.Input), Closes: p.Closes, Groups: p.Groups()}
}

// inputIfSmall returns nil for a large input, because many gaps may share it and each would repeat it.
func inputIfSmall(input []byte) *string {
	if units.Size(len(input)) > 128*units.KiB {
		return nil
	}
	return new(string(input))
}
