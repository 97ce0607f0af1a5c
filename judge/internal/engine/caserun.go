package engine

import (
	"cmp"
	"context"
	"fmt"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/score"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// caseRun runs one program on one case, and decides its verdict. Every kind of problem takes this
// way: for each pass it runs the program, with the interactor if there is one, and then checks the output.
type caseRun struct {
	prepared *Prepared
	// attempt is filled in as the run goes on.
	attempt *Attempt
	// unchecked ends the run before the output is checked.
	unchecked bool
	// helperDir is the working folder of the checker and the interactor. It lasts for all passes.
	helperDir *workDir
	// transcript is nil unless the dialogue is recorded.
	transcript Transcript
}

func newCaseRun(p *Prepared, c problem.Case, call invocation) *caseRun {
	call.args = c.Args
	return &caseRun{
		prepared:  p,
		attempt:   &Attempt{Case: c, call: call},
		helperDir: &workDir{cache: p.Engine.Cache},
	}
}

// run returns the finished attempt. If one of the problem's programs fails, the error is a *Fault.
func (r *caseRun) run(ctx context.Context) (*Attempt, error) {
	defer r.helperDir.remove()
	if err := r.runPasses(ctx); err != nil {
		r.attempt.Close()
		return nil, err
	}
	return r.attempt, nil
}

func (r *caseRun) runPasses(ctx context.Context) error {
	attempt, mostPasses := r.attempt, r.prepared.Problem.Passes
	input := attempt.Case.Input
	for pass := 1; ; pass++ {
		nextInput, err := r.runPass(ctx, pass, input)
		if err != nil {
			return err
		}
		if nextInput == nil {
			attempt.blameFullHeap()
			attempt.nameCrash()
			if mostPasses > 1 && attempt.Verdict.Failed() {
				attempt.Message = fmt.Sprintf("pass %d: %s", pass, attempt.Message)
			}
			return nil
		}
		if pass >= mostPasses {
			message := fmt.Sprintf(`pass %d was asked for, which is more than "passes" allows`, pass+1)
			return &Fault{Message: message, Input: &attempt.Case.Input}
		}
		input = store.Bytes(nextInput)
		if r.transcript != nil {
			r.transcript.NextPass()
		}
	}
}

// runPass runs the program once and judges that. It returns the input of the next pass, or nil if there is none.
func (r *caseRun) runPass(ctx context.Context, pass int, input store.Blob) (nextInput []byte, err error) {
	rules := r.prepared.Problem.Judging
	call := r.attempt.call
	call.dir = &workDir{cache: r.prepared.Engine.Cache}
	defer call.dir.remove()
	if err := call.dir.putStartingFiles(rules, call.program, r.attempt.Case); err != nil {
		return nil, err
	}

	interactive := rules.Interactor != nil && (pass == 1 || !rules.InteractsOnce)
	if interactive {
		nextInput, err = r.runWithInteractor(ctx, call, input)
		err = cmp.Or(call.dir.checkRoom(), r.helperDir.checkRoom(), err)
	} else {
		err = r.runWithoutInteractor(ctx, call, input)
	}
	if err != nil || nextInput != nil || r.attempt.Verdict != problem.Accepted {
		return nextInput, err
	}

	if interactive && rules.Interactor.Protocol == problem.Testlib && pass < rules.Passes {
		// In testlib's protocol, the file that the interactor wrote is the next input, even if it is empty.
		written, err := r.attempt.Output.ReadAll()
		return append([]byte{}, written...), err
	}
	if r.unchecked || interactive && !rules.ChecksResult {
		return nil, nil
	}
	return r.checkOutput(ctx, input)
}

// runWithoutInteractor runs the program on the standard streams or on the problem's files.
func (r *caseRun) runWithoutInteractor(ctx context.Context, call invocation, input store.Blob) error {
	files := r.prepared.Problem.Files
	var err error
	switch {
	case files.Input != "":
		err = call.dir.put(files.Input, input)
	case files.Output != "":
		call.input = input
		err = call.dir.create()
	default:
		call.input = input
	}
	if err != nil {
		return err
	}
	x, err := r.prepared.Engine.execute(ctx, call)
	if err != nil {
		return err
	}
	r.setExecution(x)
	if files.Output == "" || x.Verdict != problem.Accepted {
		return nil
	}
	return takeOutputFile(x, call, files.Output)
}

// takeOutputFile makes the problem's output file the output of a run. The run fails if that file is missing or too large.
func takeOutputFile(x *Execution, call invocation, name string) error {
	printed := x.Output.Size() > 0
	found, err := x.takeOutput(call.dir, name)
	switch {
	case err != nil:
		return err
	case units.Size(x.Output.Size()) > call.limits.Output:
		x.Verdict, x.Message = problem.OutputLimit, "over the output limit of "+call.limits.Output.String()
	case !found && printed:
		x.Verdict, x.Message = problem.WrongAnswer, "the output belongs in the file "+name+", not on standard output"
	case !found:
		x.Verdict, x.Message = problem.WrongAnswer, "no file "+name+" was written"
	}
	return nil
}

// setExecution makes a pass the attempt's last. The time and the memory stay those of the worst pass.
func (r *caseRun) setExecution(x *Execution) {
	if earlier := r.attempt.Execution; earlier != nil {
		earlier.Close()
		x.Facts.CPU = max(x.Facts.CPU, earlier.Facts.CPU)
		x.Facts.Wall = max(x.Facts.Wall, earlier.Facts.Wall)
		x.Facts.Memory = max(x.Facts.Memory, earlier.Facts.Memory)
	}
	r.attempt.Execution = x
}

// checkOutput gives the verdict of a run that ended well. A checker program may ask for another pass.
func (r *caseRun) checkOutput(ctx context.Context, input store.Blob) (nextInput []byte, err error) {
	// Not even a checker program is asked, since one that reads the answer would judge by an empty one.
	if r.prepared.Problem.LacksAnswer(r.attempt.Case) {
		r.attempt.Verdict, r.attempt.Message = problem.Skipped, "no answer to compare with"
		return nil, nil
	}
	checkers := r.prepared.Problem.Checker.Programs()
	if len(checkers) == 0 {
		return nil, r.compareOutput(ctx)
	}
	for _, checker := range checkers {
		said, err := r.askChecker(ctx, checker, input)
		if err != nil {
			return nil, err
		}
		r.applyReply(said)
		if !said.accepted {
			r.attempt.Rejected = true
			return nil, nil
		}
		nextInput = said.nextInput
	}
	return nextInput, nil
}

func (r *caseRun) compareOutput(ctx context.Context) error {
	answer, err := r.answer(ctx)
	if err != nil {
		return err
	}
	a := r.attempt
	a.Comparer = r.prepared.Problem.Checker.ComparerFor(a.Case)
	a.Mismatch, err = compare.Compare(answer.WithContext(ctx), a.Output.WithContext(ctx), a.Comparer)
	if a.Mismatch != nil {
		a.Verdict, a.Message = problem.WrongAnswer, a.Mismatch.Message
	}
	return err
}

// applyReply takes a helper's reply into the attempt. A reply without credit keeps that of an earlier one.
func (r *caseRun) applyReply(said reply) {
	r.attempt.Message = said.message
	r.attempt.Credit = cmp.Or(said.credit, r.attempt.Credit)
	if !said.accepted {
		r.attempt.Verdict = problem.WrongAnswer
		r.attempt.Credit = score.Credit{}
	}
}

// answer returns the case's answer. If the case has none, the reference is run only now, so that
// a search does not pay for the answers to inputs on which the program crashes.
func (r *caseRun) answer(ctx context.Context) (store.Blob, error) {
	a := r.attempt
	if a.Case.Answer != nil {
		return *a.Case.Answer, nil
	}
	if r.unchecked || a.Unanswered || !r.prepared.Problem.NeedsAnswers() {
		return store.Blob{}, nil
	}
	solved, err := r.prepared.Reference().Solve(ctx, a.Case)
	if err != nil {
		return store.Blob{}, err
	}
	a.referenceRun = solved
	a.Case.Answer = &solved.Output
	return solved.Output, nil
}

// Check judges an output that is already there, on a problem that is not interactive. The caller closes the Attempt.
func (p *Prepared) Check(ctx context.Context, c problem.Case, output store.Blob) (*Attempt, error) {
	run := newCaseRun(p, c, invocation{})
	defer run.helperDir.remove()
	run.attempt.Execution = &Execution{Verdict: problem.Accepted, Output: output}
	_, err := run.checkOutput(ctx, c.Input)
	if err != nil {
		run.attempt.Close()
		return nil, err
	}
	return run.attempt, nil
}
