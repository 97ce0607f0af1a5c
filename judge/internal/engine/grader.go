package engine

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/score"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// graderWork describes one run of a grader program.
type graderWork struct {
	Grader *program.Program
	Args   []string
	Input  store.Blob
}

// askGrader has a grader program, as the legacy ICPC format defines it, give a group its verdict and its score.
func askGrader(ctx context.Context, p *Prepared, grader *problem.Helper, members []score.Group) (problem.Verdict, float64, error) {
	built, err := p.Builder.Own(ctx, problem.GraderRole, grader.Source)
	if err != nil {
		return problem.JudgeError, 0, err
	}
	work := graderWork{Grader: built, Args: grader.Args, Input: store.Bytes(graderInput(members))}
	output, err := cachedOutput(p.Engine.Cache, work, func() (*Execution, error) {
		x, err := p.Engine.execute(ctx, invocation{program: work.Grader, args: work.Args, input: work.Input, limits: helperLimits(p.Problem)})
		if err != nil || x.Verdict == problem.Accepted {
			return x, err
		}
		x.Close()
		return nil, &Fault{Message: fmt.Sprintf("the grader %s failed: %s", built.Name, x.Message), Log: x.Facts.Stderr}
	})
	if err != nil {
		return problem.JudgeError, 0, err
	}
	printed, err := output.Head(4096)
	if err != nil {
		return problem.JudgeError, 0, err
	}
	return parseGraderOutput(grader, oneLine(string(printed)))
}

// graderInput writes a line for each member. A grader knows only four verdicts.
func graderInput(members []score.Group) []byte {
	words := map[problem.Verdict]string{
		problem.Accepted: "AC", problem.TimeLimit: "TLE", problem.RuntimeError: "RTE", problem.MemoryLimit: "RTE",
	}
	var input []byte
	for _, member := range members {
		word := cmp.Or(words[member.Verdict], "WA")
		input = fmt.Appendln(input, word, strconv.FormatFloat(member.Score, 'f', -1, 64))
	}
	return input
}

func parseGraderOutput(grader *problem.Helper, printed string) (problem.Verdict, float64, error) {
	verdicts := map[string]problem.Verdict{
		"AC": problem.Accepted, "WA": problem.WrongAnswer, "TLE": problem.TimeLimit,
		"RTE": problem.RuntimeError, "MLE": problem.MemoryLimit, "OLE": problem.OutputLimit,
	}
	word, number, _ := strings.Cut(printed, " ")
	verdict, known := verdicts[word]
	points, err := strconv.ParseFloat(number, 64)
	if !known || err != nil || !isFinite(points) {
		message := fmt.Sprintf("the grader %s printed %q, and not a verdict and a score", grader.Source.Name(), printed)
		return problem.JudgeError, 0, &Fault{Message: message}
	}
	return verdict, points, nil
}
