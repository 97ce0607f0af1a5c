package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/crash"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// The files in the working folder of a checker or an interactor.
const (
	inputFile  = "input"
	answerFile = "answer"
	// resultFile is the output for a checker that takes it as a file. An interactor in testlib's protocol writes it.
	resultFile     = "result"
	feedbackFolder = "feedback"
)

// helperCall is one run of a checker or an interactor.
type helperCall struct {
	invocation
	helper problem.Helper
	role   problem.Role
	// caseInput is shown if the helper fails.
	caseInput store.Blob
}

// newHelperCall builds the helper, and lays out the files and the arguments that its protocol wants.
func (r *caseRun) newHelperCall(ctx context.Context, role problem.Role, helper problem.Helper, input, answer store.Blob) (*helperCall, error) {
	built, err := r.prepared.Builder.Own(ctx, role, helper.Source)
	if err != nil {
		return nil, err
	}
	dir := r.helperDir
	firstCall := dir.dir == ""
	if firstCall {
		if err := dir.putBesideProtocolFiles(r.attempt.Case.Files); err != nil {
			return nil, err
		}
	}
	if err := dir.put(inputFile, input); err != nil {
		return nil, err
	}
	if err := dir.put(answerFile, answer); err != nil {
		return nil, err
	}
	if firstCall {
		if err := os.Mkdir(dir.path(feedbackFolder), 0o755); err != nil {
			return nil, err
		}
	}

	var paths []string
	switch helper.Protocol {
	case problem.ICPC:
		paths = []string{dir.path(inputFile), dir.path(answerFile), dir.path(feedbackFolder) + "/"}
	case problem.CMS:
		paths = []string{dir.path(inputFile), dir.path(answerFile), dir.path(resultFile)}
	default:
		paths = []string{dir.path(inputFile), dir.path(resultFile), dir.path(answerFile)}
	}
	args := slices.Concat(paths, helper.Args)
	// An interactor that has a checker beside it gets none of the case's arguments, since testlib's fail on them.
	if role == problem.CheckerRole || !r.prepared.Problem.ChecksResult {
		args = append(args, r.attempt.Case.CheckerArgs...)
	}
	call := invocation{
		program: built,
		args:    args,
		limits:  helperLimits(r.prepared.Problem),
		dir:     dir,
	}
	return &helperCall{invocation: call, helper: helper, role: role, caseInput: input}, nil
}

// putBesideProtocolFiles gives a helper the case's files as they were before the program ran. The files of the
// protocol then go into a subfolder, since one of the case's may be called "input" too.
func (d *workDir) putBesideProtocolFiles(files []problem.File) error {
	for _, file := range files {
		if err := d.put(file.Name, file.Content); err != nil {
			return err
		}
	}
	if len(files) == 0 {
		return nil
	}
	subfolder, err := os.MkdirTemp(d.dir, ".gavel-")
	d.subfolder = filepath.Base(subfolder)
	return err
}

// checkedOutput is what a checker program is asked about.
type checkedOutput struct {
	input, output, answer store.Blob
	// fileName is "" unless the output is one of the case's output files.
	fileName string
}

// askChecker runs a checker program on one of the attempt's outputs.
func (r *caseRun) askChecker(ctx context.Context, checker problem.Helper, checked checkedOutput) (reply, error) {
	call, err := r.newHelperCall(ctx, problem.CheckerRole, checker, checked.input, checked.answer)
	if err != nil {
		return reply{}, err
	}
	if checked.fileName != "" {
		call.program = call.program.WithVariable(outputFileVariable, checked.fileName)
	}
	said, err := r.runChecker(ctx, call, checked.output)
	if !isProtocolInDoubt(err) {
		return said, err
	}
	doubt := err
	followsTestlib, err := r.rejectsByStatus(ctx, call)
	if err != nil {
		return reply{}, err
	}
	if !followsTestlib {
		return reply{}, doubt
	}
	// The checker has shown its protocol, so this time its exit status is believed.
	call.helper.ProtocolAssumed = false
	return r.runChecker(ctx, call, checked.output)
}

// runChecker runs a checker once, on any output.
func (r *caseRun) runChecker(ctx context.Context, call *helperCall, output store.Blob) (reply, error) {
	if call.helper.Protocol == problem.ICPC {
		call.input = output
	} else if err := call.dir.put(resultFile, output); err != nil {
		return reply{}, err
	}
	x, err := r.prepared.Engine.execute(ctx, call.invocation)
	if err != nil {
		return reply{}, err
	}
	defer x.Close()
	return call.readReply(x)
}

// readReply reads what a finished helper said. If it failed or broke its protocol, the error is a *Fault.
func (call *helperCall) readReply(x *Execution) (reply, error) {
	printed, err := x.Output.Head(4096)
	if err != nil {
		return reply{}, err
	}
	facts := x.Facts
	log := cmp.Or(facts.Stderr, string(printed))
	// After an uncaught error, a runtime exits with a small status. Any other status was chosen on purpose.
	mayBeCrash := facts.ExitCode != 0 && facts.ExitCode < icpcAccepts

	var said reply
	var failure, doubt error
	switch {
	case facts.Signal != 0 || facts.Over.Any():
		failure = errors.New(x.Message)
	case mayBeCrash && crash.HasErrorTrace(call.program.LanguageID(), facts.Stderr):
		failure = errors.New("it crashed: " + reasonLine(facts.Stderr))
	case call.helper.Protocol == problem.Testlib:
		said, failure = testlibReply(facts.ExitCode, log, call.helper.Scale)
		if facts.ExitCode == testlibAccepts && call.role == problem.CheckerRole {
			doubt = checkAcceptance(string(printed), facts.Stderr, call.helper.ProtocolAssumed)
			failure = cmp.Or(failure, doubt)
		}
	case call.helper.Protocol == problem.CMS:
		said, failure = cmsReply(facts.ExitCode, string(printed), facts.Stderr, call.helper.Scale)
	default:
		files, err := takeFeedback(call.dir)
		if err != nil {
			return reply{}, err
		}
		log = string(files.judgeMessage) + log
		said, failure = icpcReply(facts.ExitCode, log, files, call.helper.Scale)
	}
	if failure != nil {
		message := fmt.Sprintf("the %s %s failed: %v", call.role, call.program.Name, failure)
		inDoubt := doubt != nil && call.helper.ProtocolAssumed
		return reply{}, &Fault{Message: message, Log: log, Input: &call.caseInput, protocolInDoubt: inDoubt}
	}
	return said, nil
}

func takeFeedback(dir *workDir) (feedback, error) {
	var errs []error
	take := func(name string) []byte {
		content, err := dir.takeBytes(filepath.Join(feedbackFolder, name))
		errs = append(errs, err)
		return content
	}
	files := feedback{
		judgeMessage:    take("judgemessage.txt"),
		teamMessage:     take("teammessage.txt"),
		score:           take("score.txt"),
		scoreMultiplier: take("score_multiplier.txt"),
		nextInput:       take("nextpass.in"),
	}
	return files, errors.Join(errs...)
}
