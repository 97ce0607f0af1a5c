package engine

import (
	"cmp"
	"context"
	"fmt"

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
	// isReference means that the run is to show which exit status and which files are right.
	isReference bool
	// worksInMemory means that the program's working folder is a memoryDir.
	worksInMemory bool
	// newFiles are the names in the working folder that the case does not know. It is nil until they are needed.
	newFiles []string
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
	if err := r.completeCase(ctx); err != nil {
		return nil, err
	}
	r.worksInMemory = r.fitsInMemory()
	err := r.runPasses(ctx)
	if err == nil && r.worksInMemory && r.attempt.Facts.Over.Memory {
		// What the program wrote has counted as memory. On the disk it does not, and the verdict must be the same in both places.
		r.attempt.Execution.Close()
		r.attempt.Execution = nil
		r.worksInMemory = false
		err = r.runPasses(ctx)
	}
	if err != nil {
		r.attempt.Close()
		return nil, err
	}
	return r.attempt, nil
}

// completeCase asks the reference for the exit status and the output files, if the case still leaves them to it.
func (r *caseRun) completeCase(ctx context.Context) error {
	p, c := r.prepared.Problem, r.attempt.Case
	if r.unchecked || p.Reference == nil || !p.LeavesFilesOrExitCodeOpen(c) {
		return nil
	}
	reference := r.prepared.Reference()
	solved, err := reference.cachedRun(ctx, c)
	if err != nil {
		return err
	}
	if err := reference.requireFiles(c, solved); err != nil {
		return err
	}
	r.attempt.Case = solved.FillIn(p.Judging, c)
	return nil
}

// expectedExit returns how the program must end. Any status will do where the right one is not known.
func (r *caseRun) expectedExit() problem.ExitCode {
	p, c := r.prepared.Problem, r.attempt.Case
	expected := p.ExitCodeOf(c)
	isUnknown := expected.Rule == problem.ReferenceExit || expected.AsksReference() && p.Reference != nil
	// A reference that differs from the case's own status disputes it, which is found out later.
	if isUnknown || r.isReference && c.ExitCode.Rule == problem.GivenExit {
		return problem.ExitCode{Rule: problem.AnyExit}
	}
	return expected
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
	if r.worksInMemory {
		call.dir.memory = &memoryDir{}
	}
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
	if err != nil || nextInput != nil {
		return nextInput, err
	}
	// After a wrong exit status the outputs are still checked, so that a report can show all that is wrong.
	checksDespiteExit := rules.RunsAlone() && r.attempt.WrongExit && r.attempt.Verdict == problem.WrongAnswer
	if r.attempt.Verdict != problem.Accepted && !checksDespiteExit {
		return nil, nil
	}

	if interactive && rules.Interactor.Protocol == problem.Testlib && pass < rules.Passes {
		// In testlib's protocol, the file that the interactor wrote is the next input, even if it is empty.
		written, err := r.attempt.Output.ReadAll()
		return append([]byte{}, written...), err
	}
	if r.unchecked || interactive && !rules.ChecksResult {
		return nil, nil
	}
	return r.checkOutputs(ctx, input)
}

// runWithoutInteractor runs the program on the standard streams or on the problem's files.
func (r *caseRun) runWithoutInteractor(ctx context.Context, call invocation, input store.Blob) error {
	files, c := r.prepared.Problem.Files, r.attempt.Case
	var err error
	switch {
	case files.Input != "":
		err = call.dir.put(files.Input, input)
	case files.Output != "" || len(c.OutputFiles) > 0 || c.FindsOutputFiles && r.isReference:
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
	if files.Output != "" && x.ranToItsEnd() {
		err = takeSpecOutputFile(x, call, files.Output)
	}
	if err != nil || !x.ranToItsEnd() {
		return err
	}
	return r.takeOutputFiles(call)
}

// takeSpecOutputFile makes the problem's output file the output of a run. The run fails if that file is missing or too large.
func takeSpecOutputFile(x *Execution, call invocation, name string) error {
	printed := x.Output.Size() > 0
	found, err := x.takeOutput(call.dir, name)
	switch {
	case err != nil:
		return err
	case units.Size(x.Output.Size()) > call.limits.Output:
		x.Verdict, x.Message = problem.OutputLimit, "over the output limit of "+call.limits.Output.String()
		x.WrongExit = false
	case x.WrongExit || x.Facts.ExitCode != 0: // A program that gives up need not write the file.
	case !found && printed:
		x.Verdict, x.Message = problem.WrongAnswer, "the output belongs in the file "+name+", not on standard output"
	case !found:
		x.Verdict, x.Message = problem.WrongAnswer, "no file "+name+" was written"
	}
	return nil
}

// setExecution makes a pass the attempt's last. The time and the memory stay those of the worst pass.
func (r *caseRun) setExecution(x *Execution) {
	x.judgeExitStatus(r.expectedExit())
	if earlier := r.attempt.Execution; earlier != nil {
		earlier.Close()
		x.Facts.CPU = max(x.Facts.CPU, earlier.Facts.CPU)
		x.Facts.Wall = max(x.Facts.Wall, earlier.Facts.Wall)
		x.Facts.Memory = max(x.Facts.Memory, earlier.Facts.Memory)
	}
	r.attempt.Execution = x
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
