package grade

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/program"
	"github.com/gavel-judge/gavel/judge/internal/sandbox"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// The names on a referee's desk.
const (
	feedbackFolder = "feedback/"
	resultFile     = "result"
)

// referee is a checker or an interactor, about to be run.
type referee struct {
	problem.Helper
	role    string
	program *program.Program
	desk    *desk
	input   store.Blob
}

// referee lays out the files of a call. The desk lasts for all passes.
func (t *trial) referee(ctx context.Context, role string, helper *problem.Helper, input store.Blob) (r referee, call Invocation, err error) {
	r = referee{Helper: *helper, role: role, input: input}
	if r.program, err = t.JuryProgram(ctx, role, helper.Source); err != nil {
		return r, call, err
	}
	answer, err := t.answer(ctx)
	if err == nil && t.desk == nil {
		if t.desk, err = t.newDesk(); err == nil {
			err = os.Mkdir(t.desk.path(feedbackFolder), 0o755)
		}
	}
	if err != nil {
		return r, call, err
	}
	r.desk = t.desk
	inputPath, err1 := r.desk.put("input", input)
	answerPath, err2 := r.desk.put("answer", answer)
	args := []string{inputPath, r.desk.path(resultFile), answerPath}
	if helper.Protocol == problem.ICPC {
		args = []string{inputPath, answerPath, r.desk.path(feedbackFolder) + "/"}
	}
	return r, Invocation{Args: slices.Concat(args, helper.Args, t.Problem.SettingsOf(t.Case).CheckerArgs), Limits: t.juryLimits(), desk: r.desk}, errors.Join(err1, err2)
}

// runChecker asks the checker program about an output.
func (t *trial) runChecker(ctx context.Context, checker *problem.Helper, input, output store.Blob) (ruling, error) {
	r, call, err := t.referee(ctx, "checker", checker, input)
	if err == nil && r.Protocol == problem.ICPC {
		call.Input = output
	} else if err == nil {
		_, err = r.desk.put(resultFile, output)
	}
	if err != nil {
		return ruling{}, err
	}
	x, err := t.Execute(ctx, r.program, call)
	if err != nil {
		return ruling{}, err
	}
	defer x.Close()
	return r.ruling(x)
}

// interact runs the program against the interactor. The ruling is nil if the program's own failure decides.
func (t *trial) interact(ctx context.Context, input store.Blob, submission Invocation) (*Execution, *ruling, error) {
	r, call, err := t.referee(ctx, "interactor", t.Problem.Interactor, input)
	if err != nil {
		return nil, nil, err
	}
	own, err1 := t.plan(t.program, submission)
	call.waiting = own.Limits.Wall
	partner, err2 := t.plan(r.program, call)
	if err := cmp.Or(err1, err2); err != nil {
		return nil, nil, err
	}
	var decision ruling
	var fault error
	var heard bool
	hear := func(facts sandbox.Facts) (hopeless bool) {
		var x Execution
		partner.conclude(&x, facts)
		decision, fault = r.ruling(&x)
		heard, t.interactorTime = true, facts.CPU
		return fault != nil || !decision.accepted
	}
	facts, err := t.Sandbox.RunPair(ctx, sandbox.Pair{
		Program: own.Process, Partner: partner.Process, Alone: t.call.Alone, ShouldStopProgram: hear, Record: t.dialogue.recorder(),
	})
	if err == nil && !heard {
		hear(facts.Partner)
	}
	if err = cmp.Or(err, fault); err != nil {
		return nil, nil, err
	}
	x := &Execution{}
	if own.conclude(x, facts.Program); !rank(x.Verdict, decision, facts.PartnerFirst) {
		if facts.Program.Over.Wall && !facts.Program.Over.CPU {
			x.Message += "; is the output flushed, and every reply read?"
		}
		return x, nil, nil
	}
	x.Verdict, x.Message = Accepted, ""
	if r.Protocol == problem.Testlib {
		if _, err := x.takeOutput(r.desk, resultFile); err != nil {
			return nil, nil, err
		}
	}
	return x, &decision, nil
}

// ruling reads a finished referee. One that failed or broke its protocol is a *Fault.
func (r referee) ruling(x *Execution) (ruling, error) {
	printed, err := x.Output.Head(4096)
	if err != nil {
		return ruling{}, err
	}
	facts, said := x.Facts, cmp.Or(x.Facts.Stderr, string(printed))
	var decision ruling
	var breach error
	switch {
	case facts.Signal != 0 || facts.Over.Any():
		breach = errors.New(x.Message)
	case facts.ExitCode != 0 && facts.ExitCode < icpcAccepts && crashed(r.program.LanguageID(), facts.Stderr):
		breach = errors.New("it crashed: " + lastLine(facts.Stderr))
	case r.Protocol == problem.Testlib:
		decision, breach = testlibRuling(facts.ExitCode, said, r.Scale)
	default:
		left, err := r.feedback()
		if err != nil {
			return ruling{}, err
		}
		said = string(left.judge) + said
		decision, breach = icpcRuling(facts.ExitCode, said, left, r.Scale)
	}
	if breach != nil {
		return ruling{}, &Fault{Message: fmt.Sprintf("the %s %s failed: %v", r.role, r.program.Name, breach), Log: said, Detail: inputDetail(r.input)}
	}
	return decision, nil
}

func (r referee) feedback() (left feedback, err error) {
	take := func(name string) []byte {
		content, failed := r.desk.takeBytes(feedbackFolder + name)
		err = cmp.Or(err, failed)
		return content
	}
	left = feedback{take("judgemessage.txt"), take("teammessage.txt"), take("score.txt"), take("score_multiplier.txt"), take("nextpass.in")}
	return left, err
}
