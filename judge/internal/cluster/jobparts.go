package cluster

import (
	"time"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// This file defines the parts of a job and its outcome. Their JSON is the released protocol, down
// to the order of the fields, and testdata/fields.txt lists it in full. The names in the JSON are
// fixed by that protocol, and so some differ from the names in Go.

// problemSnapshot is all that a worker needs to give the cases their verdicts. Scores, and which
// cases are worth running, stay with the coordinator.
type problemSnapshot struct {
	// DataFiles is not empty if the problem has DataFilesInWorkDir. The protocol has it as a string.
	DataFiles     string             `json:"Package"`
	Limits        problem.Limits     `json:"Limits"`
	HelperLimits  problem.Limits     `json:"Jury"`
	Multipliers   map[string]float64 `json:"Multipliers"`
	Checkers      []helperSnapshot   `json:"Checkers"`
	Interactor    *helperSnapshot    `json:"Interactor"`
	ChecksResult  bool               `json:"ChecksResult"`
	InteractsOnce bool               `json:"InteractsOnce"`
	Passes        int                `json:"Passes"`
	Files         problem.Files      `json:"Files"`
	Cases         []caseSnapshot     `json:"Cases"`
	ExitCode      problem.ExitCode   `json:"ExitCode,omitzero"`
}

type helperSnapshot struct {
	Source   *program.PackedSource `json:"Program"`
	Protocol problem.Protocol      `json:"Protocol"`
	Scale    problem.Scale         `json:"Scale"`
	Args     []string              `json:"Args"`
	// ProtocolAssumed only lets a worker notice a checker in another protocol, so an older one may ignore it.
	ProtocolAssumed bool `json:"ProtocolAssumed,omitempty"`
}

// caseSnapshot names its input and its answer in the object store. The answer's digest is zero if the
// case is judged only on its output files and its exit status.
type caseSnapshot struct {
	Input       store.Digest    `json:"Input"`
	Answer      store.Digest    `json:"Answer"`
	Args        []string        `json:"Args"`
	CheckerArgs []string        `json:"CheckerArgs"`
	Comparer    compare.Options `json:"Options"`
	Files       []program.File  `json:"Files"`

	OutputFiles []program.File   `json:"OutputFiles,omitempty"`
	ExitCode    problem.ExitCode `json:"ExitCode,omitzero"`
	Memcheck    bool             `json:"Memcheck,omitempty"`
}

// jobOptions say which of the snapshot's cases to run a submission on, and how.
type jobOptions struct {
	Cases      []int          `json:"Cases"`
	Limits     problem.Limits `json:"Limits"`
	Overtime   time.Duration  `json:"Overtime"`
	NoRetry    bool           `json:"Hurry"`
	ExpectSlow bool           `json:"ExpectSlow"`
	NearMisses bool           `json:"NearMisses"`
	Serial     bool           `json:"Serial"`
	Details    int            `json:"Details"`
	// These end the job at the first failure or the first TLE. The coordinator then decides what is still worth running.
	StopAtFailure bool `json:"StopAtFailure"`
	StopAtTimeout bool `json:"StopAtTimeout"`
}

// jobOutcome is what came of a job.
type jobOutcome struct {
	// Failure is set if the submission did not build.
	Failure   *program.Failure `json:"Failure"`
	Toolchain string           `json:"Toolchain"`
	Entry     string           `json:"Entry"`
	Worker    string           `json:"Worker"`
	// Results are those of the first of the job's cases, and of as many more as were run.
	Results []engine.Result `json:"Results"`
	// These are the program's fields of the same names. An older coordinator ignores them.
	UsesLibraries    bool   `json:"UsesLibraries,omitempty"`
	CompilerWarnings string `json:"CompilerWarnings,omitempty"`
}
