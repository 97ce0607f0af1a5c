package engine

import (
	"cmp"
	"context"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/score"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// This file checks what a program has printed and the files that it has written.

// WrongFile is an output file that is missing or was not accepted.
type WrongFile struct {
	WrittenFile
	Answer store.Blob
	// Message says what is wrong, and names the file.
	Message string
	// Mismatch is the first difference, if the file was compared by Comparer.
	Mismatch *compare.Mismatch
	Comparer compare.Options
	// IsBinary means that the answer is no text, so that the file must have the very same bytes.
	IsBinary bool
}

// outputFileVariable tells a checker program the name of the output file that it is given.
const outputFileVariable = "GAVEL_OUTPUT_FILE"

// checkOutputs gives the verdict of a run that came to its end. A checker program may ask for another pass.
// The message is about the first that is wrong of the exit status, the output and the files.
func (r *caseRun) checkOutputs(ctx context.Context, input store.Blob) (nextInput []byte, err error) {
	a := r.attempt
	// Not even a checker program is asked, since one that reads the answer would judge by an empty one.
	if r.prepared.Problem.LacksAnswer(a.Case) {
		if !a.WrongExit {
			a.Verdict, a.Message = problem.Skipped, "no answer to compare with"
		}
		return nil, nil
	}
	exitMessage := a.Message
	if a.Case.Answer != nil || r.prepared.Problem.CanAnswer() && !r.isReference {
		nextInput, err = r.checkOutput(ctx, input)
		if err != nil {
			return nil, err
		}
	}
	for i, written := range a.Files {
		if err := r.checkFile(ctx, input, written, a.Case.OutputFiles[i].Answer); err != nil {
			return nil, err
		}
	}
	switch {
	case a.WrongExit:
		a.Message = exitMessage
	case a.Verdict == problem.Accepted && len(a.WrongFiles) > 0:
		a.Message = a.WrongFiles[0].Message
	default:
		return nextInput, nil
	}
	a.Verdict, a.Credit = problem.WrongAnswer, score.Credit{}
	return nil, nil
}

// checkOutput checks what the program has printed.
func (r *caseRun) checkOutput(ctx context.Context, input store.Blob) (nextInput []byte, err error) {
	a := r.attempt
	answer, err := r.answer(ctx)
	if err != nil {
		return nil, err
	}
	checkers := r.prepared.Problem.Checker.Programs()
	if len(checkers) == 0 {
		a.Comparer = r.prepared.Problem.Checker.ComparerFor(a.Case)
		a.Mismatch, err = compare.Compare(answer.WithContext(ctx), a.Output.WithContext(ctx), a.Comparer)
		if a.Mismatch != nil {
			a.Verdict, a.Message = problem.WrongAnswer, a.Mismatch.Message
		}
		return nil, err
	}
	// A checker that is written for the files may fail on an empty answer.
	if len(a.Case.OutputFiles) > 0 && answer.Size() == 0 && a.Output.Size() == 0 {
		return nil, nil
	}
	for _, checker := range checkers {
		said, err := r.askChecker(ctx, checker, checkedOutput{input: input, output: a.Output, answer: answer})
		if err != nil {
			return nil, err
		}
		r.applyReply(said)
		if !said.accepted {
			a.Rejected = true
			return nil, nil
		}
		nextInput = said.nextInput
	}
	return nextInput, nil
}

// checkFile adds a file to the attempt's WrongFiles, unless it is accepted. With a nil answer, the file only has to be there.
func (r *caseRun) checkFile(ctx context.Context, input store.Blob, written WrittenFile, answer *store.Blob) (err error) {
	wrong := WrongFile{WrittenFile: written, Answer: *cmp.Or(answer, &store.Blob{}), Message: written.Missing}
	switch {
	case written.Missing != "" || answer == nil:
	case r.prepared.Problem.Checker.Program == nil:
		err = r.compareFile(ctx, &wrong)
	default:
		err = r.askCheckersOfFile(ctx, input, &wrong)
	}
	if wrong.Message != "" {
		r.attempt.WrongFiles = append(r.attempt.WrongFiles, wrong)
	}
	return err
}

// compareFile gives a file a Message if it differs from its answer.
func (r *caseRun) compareFile(ctx context.Context, file *WrongFile) error {
	head, err := file.Answer.Head(text.BinaryHeadSize)
	if err != nil {
		return err
	}
	file.Comparer = r.prepared.Problem.Checker.ComparerFor(r.attempt.Case)
	file.IsBinary = text.IsBinary(head)
	if file.IsBinary {
		file.Comparer = compare.Options{Mode: compare.Exact, Raw: true}
	}
	file.Mismatch, err = compare.Compare(file.Answer.WithContext(ctx), file.Content.WithContext(ctx), file.Comparer)
	if file.Mismatch != nil {
		file.Message = file.Name + ": " + file.Mismatch.Message
	}
	return err
}

// askCheckersOfFile gives a file a Message if a checker program rejects it. The case gets the least credit of all its outputs.
func (r *caseRun) askCheckersOfFile(ctx context.Context, input store.Blob, file *WrongFile) error {
	a := r.attempt
	for _, checker := range r.prepared.Problem.Checker.Programs() {
		said, err := r.askChecker(ctx, checker, checkedOutput{input: input, output: file.Content, answer: file.Answer, fileName: file.Name})
		if err != nil {
			return err
		}
		if !said.accepted {
			file.Message = file.Name + ": " + said.message
			return nil
		}
		isLess := said.credit.Scale != "" && (a.Credit.Scale == "" || said.credit.Value < a.Credit.Value)
		if isLess && a.Verdict == problem.Accepted {
			a.Credit, a.Message = said.credit, file.Name+": "+said.message
		}
	}
	return nil
}

// Check judges an output that is already there, on a problem that is not interactive. It checks neither the exit
// status nor the output files. The caller closes the Attempt.
func (p *Prepared) Check(ctx context.Context, c problem.Case, output store.Blob) (*Attempt, error) {
	return newCaseRun(p, c, invocation{}).checkExecution(ctx, &Execution{Verdict: problem.Accepted, Output: output})
}

// checkExecution judges the output and the files of an earlier run that came to its end. The caller closes the Attempt.
func (r *caseRun) checkExecution(ctx context.Context, x *Execution) (*Attempt, error) {
	defer r.helperDir.remove()
	r.attempt.Execution = x
	_, err := r.checkOutputs(ctx, r.attempt.Case.Input)
	if err != nil {
		r.attempt.Close()
		return nil, err
	}
	return r.attempt, nil
}

// HasRightOutputs reports whether a submission that got RE had printed and written all that the case asks for. It is
// false if that cannot be found out.
func (a *Attempt) HasRightOutputs(ctx context.Context) bool {
	rules := a.Submission.Prepared.Problem.Judging
	filesWereTaken := a.WrongExit || len(a.Case.OutputFiles) == 0 && rules.Files.Output == ""
	hasOutputs := a.Output.Size() > 0 || len(a.Files) > 0
	if !rules.RunsAlone() || !filesWereTaken || !hasOutputs {
		return false
	}
	run := newCaseRun(a.Submission.Prepared, a.Case, invocation{})
	checked, err := run.checkExecution(ctx, &Execution{Verdict: problem.Accepted, Output: a.Output, Files: a.Files})
	if err != nil {
		return false
	}
	defer checked.Close()
	return checked.Verdict == problem.Accepted && checked.Credit.Of(1) >= 1
}

// FailsOnlyByExitStatus reports whether "exit_code: any" in the spec would make a submission pass.
func (a *Attempt) FailsOnlyByExitStatus(ctx context.Context) bool {
	return a.Verdict == problem.RuntimeError && a.WrongExit && a.Case.ExitCode.Rule != problem.GivenExit && a.HasRightOutputs(ctx)
}
