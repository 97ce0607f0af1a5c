package stress

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/format/check"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

// Answerer asks the reference for the answers to new inputs. The reference may be a brute force, so it gets only a short
// time, and is not asked about sizes that were too much for it. An Answerer is safe for concurrent use.
type Answerer struct {
	prepared *engine.Prepared
	started  time.Time
	accepted *acceptedSolutions

	mu sync.Mutex
	// allowedTime is the time that the reference gets, besides what it needs to start.
	allowedTime time.Duration
	// startup is the time of the quickest answer.
	startup time.Duration
	// retried is the time that was lost on inputs which the reach excluded.
	retried time.Duration
	reach   reach
	tally   Tally
}

// Tally says what became of the inputs that an Answerer was asked about.
type Tally struct {
	// Answered counts the inputs that the reference has answered.
	Answered int
	// LongestInput is the length in bytes of the longest of them.
	LongestInput int
	// LongestTest is the most numbers and characters in one of their tests. It is 0 unless some had several tests.
	LongestTest int
	// LargestNumber is the greatest magnitude in them. It is 0 unless greater numbers seem to be what the reference failed on.
	LargestNumber uint64
	// TooLarge counts the inputs on which the reference went over a limit, or that were like one of those.
	TooLarge int
	// Crashed counts the inputs on which the reference crashed, and Crash is its failure on the shortest of them.
	Crashed int
	Crash   *engine.Fault
	// Stuck counts the guessed inputs that were dropped because the reference went over a limit although they are not large.
	Stuck int
	// Disputed counts the failures that were dropped because an accepted solution disagrees with the reference.
	Disputed int
}

// NewAnswerer returns an Answerer for work that lasts some time. The reference gets a tenth of that for an input,
// and less once it has shown itself to be slow.
func NewAnswerer(prepared *engine.Prepared, duration time.Duration) *Answerer {
	const least = 400 * time.Millisecond
	allowed := min(max(duration/10, least), prepared.Reference().TimeLimit()/2)
	return &Answerer{prepared: prepared, started: time.Now(), accepted: newAcceptedSolutions(prepared), allowedTime: allowed}
}

// continuedOn returns an Answerer for a changed copy of the problem. It starts with all that this one has learnt.
func (a *Answerer) continuedOn(changed *engine.Prepared) *Answerer {
	a.mu.Lock()
	defer a.mu.Unlock()
	continued := &Answerer{prepared: changed, started: a.started, accepted: newAcceptedSolutions(changed), allowedTime: a.allowedTime}
	continued.startup = a.startup
	continued.retried = a.retried
	continued.reach = reach{answered: a.reach.answered, unanswered: slices.Clone(a.reach.unanswered)}
	continued.tally = a.tally
	return continued
}

// Tally returns the counts so far.
func (a *Answerer) Tally() Tally {
	a.mu.Lock()
	defer a.mu.Unlock()
	tally := a.tally
	if a.reach.answered.tests > 1 {
		tally.LongestTest = a.reach.answered.longestTest
	}
	onlyGreater := func(failed inputSize) bool { return a.reach.isGreater(failed) && !a.reach.isLonger(failed) }
	if slices.ContainsFunc(a.reach.unanswered, onlyGreater) {
		tally.LargestNumber = a.reach.answered.largest
	}
	return tally
}

// NothingAnsweredFault describes a reference that has failed on every input.
func (a *Answerer) NothingAnsweredFault() *engine.Fault {
	p := a.prepared.Problem
	crash := a.Tally().Crash
	if crash == nil {
		return &engine.Fault{
			Message: fmt.Sprintf("the reference %s was too slow for every input, so no output was checked", p.Reference.Name()),
			Hint:    "make smaller inputs, give a longer --duration, or name a quicker program with --reference",
		}
	}
	fault := *crash
	fault.Message += "; it answered no input at all"
	if p.GuessesInputs() {
		fault.Hint = "if the input below is invalid, the cases did not show some rule: add cases, or name a program with --generator"
	}
	return &fault
}

// Ask returns the reference's answer to a valid input, if that is to be had in a short time. That the reference fails on
// the input is no error.
func (a *Answerer) Ask(ctx context.Context, input []byte) (Reply, error) {
	reply := a.newReply(ctx, input)
	if !a.usesReference() {
		return reply, nil
	}
	worthAsking, isRetry := a.choose(reply.size)
	if !worthAsking {
		return reply, nil
	}
	limit := a.shortLimit()
	reply, err := a.run(ctx, reply, limit)
	if isRetry && reply.Failure != nil {
		a.addRetry(limit)
	}
	return reply, err
}

// askWithFullLimit is Ask with all the time that a reference may take, whatever the size of the input.
func (a *Answerer) askWithFullLimit(ctx context.Context, input []byte) (Reply, error) {
	reply := a.newReply(ctx, input)
	if !a.usesReference() {
		return reply, nil
	}
	return a.run(ctx, reply, a.prepared.Reference().TimeLimit())
}

// newReply returns the reply to an input that the reference has not seen.
func (a *Answerer) newReply(ctx context.Context, input []byte) Reply {
	reply := Reply{Input: input, size: sizeOf(ctx, a.prepared.Problem.Format, input)}
	if !a.prepared.Problem.NeedsAnswers() && !a.usesReference() {
		reply.Answer = []byte{}
	}
	return reply
}

// usesReference is true even for a problem that needs no answers, if the reference has to show that a guessed input makes sense.
func (a *Answerer) usesReference() bool {
	p := a.prepared.Problem
	return p.Reference != nil && (p.NeedsAnswers() || p.GuessesInputs())
}

// choose decides whether to run the reference on an input, and counts the input if not. An input that the reach excludes
// gets a try now and then if it is near to those that were answered, since the size may not have been the cause.
func (a *Answerer) choose(size inputSize) (worthAsking, isRetry bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if !a.reach.excludes(size) {
		return true, false
	}
	if a.reach.isNear(size) && a.retried < time.Since(a.started)/10 {
		return true, true
	}
	a.tally.TooLarge++
	return false, false
}

// mayAnswer reports whether the reference is likely to answer a file that holds only one test.
func (a *Answerer) mayAnswer(test check.Test) bool {
	var size inputSize
	size.addTest(test.Text)
	a.mu.Lock()
	defer a.mu.Unlock()
	return !a.reach.excludes(size)
}

// hasGreaterNumber reports whether an input has a far greater number than any that the reference has answered.
func (a *Answerer) hasGreaterNumber(size inputSize) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.reach.isGreater(size)
}

func (a *Answerer) addRetry(lost time.Duration) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.retried += lost
}

// shortLimit returns the time that the reference gets for an input.
func (a *Answerer) shortLimit() time.Duration {
	const least = 150 * time.Millisecond
	a.mu.Lock()
	defer a.mu.Unlock()
	allowed := a.allowedTime
	if len(a.reach.unanswered) > 0 {
		allowed = max(allowed/5, least)
	}
	return allowed + 2*a.startup
}

// run runs the reference on the input of a reply, and returns the reply with the outcome.
func (a *Answerer) run(ctx context.Context, reply Reply, limit time.Duration) (Reply, error) {
	p := a.prepared.Problem
	c := p.CaseFor(store.Bytes(reply.Input))
	solved, err := a.prepared.Reference().Within(limit).Solve(ctx, c)
	if fault, ok := errors.AsType[*engine.Fault](err); ok && fault.Verdict != "" {
		reply.Failure = fault
		a.addFailure(reply)
		return reply, nil
	}
	if err != nil {
		return reply, err
	}
	defer solved.Close()
	reply.Answer = []byte{}
	if p.NeedsAnswers() {
		output, err := solved.Output.WithContext(ctx).ReadAll()
		if err != nil {
			return Reply{}, err
		}
		reply.Answer = append(reply.Answer, output...)
	}
	if p.RunsAlone() && p.LeavesFilesOrExitCodeOpen(c) {
		reply.Settings, err = inMemory(solved.FillIn(p.Judging, c).Settings)
		if err != nil {
			return Reply{}, err
		}
	}
	reply.Time = solved.Facts.CPU
	// A program that waits gets twice its limit by the wall clock.
	a.addAnswer(reply, max(solved.Facts.CPU, solved.Facts.Wall/2))
	return reply, nil
}

// inMemory returns settings whose output files can still be read once the reference's run is closed.
func inMemory(settings problem.Settings) (*problem.Settings, error) {
	for i, file := range settings.OutputFiles {
		content, err := file.Answer.ReadAll()
		if err != nil {
			return nil, err
		}
		settings.OutputFiles[i].Answer = new(store.Bytes(content))
	}
	return &settings, nil
}

func (a *Answerer) addAnswer(reply Reply, took time.Duration) {
	a.mu.Lock()
	defer a.mu.Unlock()
	isFirst := a.tally.Answered == 0
	if isFirst || took < a.startup {
		a.startup = took
	}
	if isFirst && took > a.allowedTime/5 {
		a.reach.unanswered = nil // The reference is slow on any input, so its failures so far say nothing of sizes.
	}
	a.reach.addAnswered(reply.size)
	a.tally.Answered++
	a.tally.LongestInput = max(a.tally.LongestInput, len(reply.Input))
}

func (a *Answerer) addFailure(reply Reply) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if !reply.Crashed() {
		a.tally.TooLarge++
		a.reach.addUnanswered(reply.size)
		return
	}
	a.tally.Crashed++
	if a.tally.Crash == nil || int64(len(reply.Input)) < a.tally.Crash.Input.Size() {
		a.tally.Crash = reply.Failure
	}
	// A guessed input is more likely to be invalid than too large.
	if !a.prepared.Problem.GuessesInputs() && a.reach.isLarger(reply.size) {
		a.reach.addUnanswered(reply.size)
	}
}
