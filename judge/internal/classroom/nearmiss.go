package classroom

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/problem"
)

// NearMiss is a mistake in the form of the output, and the score that the program would get without it.
type NearMiss struct {
	Description string // It says nothing of any case's data, so students may see it.
	Score       float64
	// Checker is the value of "checker:" under which the program gets that score. It is "" if the checker
	// can stay as it is, or if an older worker found the mistake.
	Checker string
	// AnyExitCode means that the score also needs "exit_code: any".
	AnyExitCode bool
}

func (n NearMiss) String() string { return fmt.Sprintf("%s: %v%s", n.Description, n.Score, n.Remedy()) }

// Remedy names the keys that give the Score, as words to follow that number.
func (n NearMiss) Remedy() string {
	var keys []string
	if n.Checker != "" {
		keys = append(keys, "checker: "+n.Checker)
	}
	if n.AnyExitCode {
		keys = append(keys, "exit_code: any")
	}
	if keys == nil {
		return ""
	}
	return " with " + strings.Join(keys, " and ")
}

// findNearMiss scores a report again with its near misses accepted. It returns nil unless the score rises.
func findNearMiss(ctx context.Context, prepared *engine.Prepared, r *engine.Report) (*NearMiss, error) {
	results, summary := acceptNearMisses(r.Cases)
	if summary == "" {
		return nil, nil
	}
	forgiven, err := prepared.Score(ctx, results)
	if _, graderFailed := errors.AsType[*engine.Fault](err); graderFailed {
		return nil, nil // The real results could be graded, so the student keeps that mark.
	}
	if err != nil {
		return nil, err
	}
	if forgiven.Score <= r.Score {
		return nil, nil
	}
	return &NearMiss{
		Description: summary,
		Score:       forgiven.Score,
		Checker:     forgivingChecker(prepared.Problem.Checker, r.Cases),
		AnyExitCode: slices.ContainsFunc(r.Cases, failsByExitStatus),
	}, nil
}

// failsByExitStatus reports whether all that is wrong with a result is that the program did not exit with 0.
func failsByExitStatus(result engine.Result) bool {
	return result.Verdict == problem.RuntimeError && result.NearMiss == engine.MissExitCode
}

// forgivingChecker writes the checker that accepts all the near misses among the results.
func forgivingChecker(checker problem.Checker, results []engine.Result) string {
	var all compare.Leniency
	for _, result := range results {
		if len(kindsOfSlips(result)) == 0 || failsByExitStatus(result) {
			continue
		}
		if result.Leniency == (compare.Leniency{}) {
			return ""
		}
		all = all.Union(result.Leniency)
	}
	if all == (compare.Leniency{}) {
		return ""
	}
	options := checker.Options
	if options.Mode == compare.Tokens {
		options.Mode = "" // The default is named only where it is a change.
	}
	return options.With(all).YAML()
}

// slipDescriptions has the kinds of near miss that are mistakes of form.
func slipDescriptions() map[string]string {
	return map[string]string{
		compare.MissCase:      "only letter case differs",
		compare.MissSpacing:   "only spacing differs",
		compare.MissNotation:  "only the notation of numbers differs",
		compare.MissTolerance: "numbers are only a little off",
		compare.MissPrompt:    "only prompts are in the way",
		compare.MissDebug:     "only debug lines are in the way",
		engine.MissExitCode:   "only the exit status is not 0",
	}
}

// kindsOfSlips lists the mistakes of form that make a result wrong. It is empty if anything else does.
func kindsOfSlips(result engine.Result) []string {
	switch {
	case failsByExitStatus(result):
		return []string{engine.MissExitCode}
	case result.Verdict != problem.WrongAnswer || result.NearMiss == "":
		return nil
	case result.Leniency != compare.Leniency{}:
		return result.Leniency.Kinds()
	case slipDescriptions()[result.NearMiss] != "":
		return []string{result.NearMiss}
	}
	return nil
}

// acceptNearMisses returns a copy of the results in which each wrong answer that is wrong only
// in form is accepted. It also describes those mistakes, with an empty string if there are none.
func acceptNearMisses(results []engine.Result) (accepted []engine.Result, summary string) {
	accepted = slices.Clone(results)
	var kinds []string
	for i, result := range results {
		slips := kindsOfSlips(result)
		if len(slips) == 0 {
			continue
		}
		kinds = append(kinds, slips...)
		accepted[i].Verdict = problem.Accepted
		if result.Memcheck.Fault != "" {
			// With its output forgiven, the case still fails the memory check.
			accepted[i].Verdict = problem.RuntimeError
			accepted[i].Memcheck.IsOnlyFailure = true
		}
	}
	kinds = lists.Unique(kinds)
	switch len(kinds) {
	case 0:
		return accepted, ""
	case 1:
		return accepted, slipDescriptions()[kinds[0]]
	}
	return accepted, "only the form of the output is wrong"
}
