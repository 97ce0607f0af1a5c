package icpc

import (
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/problem"
)

type verdicts = []problem.Verdict

// verdictsNamed returns the verdicts that a name in the format or its dialects stands for, or nil.
// One name may stand for several, because the format has no verdict for too much memory or output.
func verdictsNamed(name string) verdicts {
	switch strings.ToUpper(strings.ReplaceAll(name, "-", "_")) {
	case "AC", "ACCEPTED", "CORRECT":
		return verdicts{problem.Accepted}
	case "WA", "WRONG_ANSWER", "NO_OUTPUT", "PRESENTATION_ERROR":
		return verdicts{problem.WrongAnswer, problem.OutputLimit}
	case "TLE", "TIME_LIMIT_EXCEEDED", "TIMELIMIT":
		return verdicts{problem.TimeLimit}
	case "RTE", "RUN_TIME_ERROR", "RUN_ERROR", "RUNTIME_ERROR":
		return verdicts{problem.RuntimeError, problem.MemoryLimit, problem.OutputLimit}
	case "MLE", "MEMORY_LIMIT", "MEMORY_LIMIT_EXCEEDED":
		return verdicts{problem.MemoryLimit}
	case "OLE", "OUTPUT_LIMIT", "OUTPUT_LIMIT_EXCEEDED":
		return verdicts{problem.OutputLimit}
	case "CE", "COMPILER_ERROR", "COMPILE_ERROR":
		return verdicts{problem.CompileError}
	case "REJECTED":
		return problem.Failures()
	case "BRUTE_FORCE":
		return verdicts{problem.TimeLimit, problem.RuntimeError, problem.MemoryLimit}
	case "CHECK_MANUALLY":
		return append(problem.Failures(), problem.Accepted, problem.CompileError)
	}
	return nil
}

// union appends the verdicts that all does not have yet.
func union(all, more verdicts) verdicts {
	for _, v := range more {
		if !slices.Contains(all, v) {
			all = append(all, v)
		}
	}
	return all
}
