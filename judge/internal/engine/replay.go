package engine

import (
	"context"
)

// Transcript is told what is said in an interactive run.
type Transcript interface {
	// Record is given the bytes of one side as they are passed on.
	Record(byProgram bool, said []byte)
	// NextPass is called when the program is started again.
	NextPass()
}

// Replay runs a submission's attempt again through a relay that records the dialogue. Judging
// never uses the relay, because it would double the cost of a round trip. The caller closes the new Attempt.
func (a *Attempt) Replay(ctx context.Context, transcript Transcript) (*Attempt, error) {
	call := a.call
	call.alone = false
	call.overtime = 0
	run := a.Submission.newRun(a.Case, call)
	run.transcript = transcript
	return run.run(ctx)
}
