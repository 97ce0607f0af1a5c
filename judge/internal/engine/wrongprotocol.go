package engine

// This file notices a checker that is run in testlib's protocol and was written for another.
// Such a checker always exits with 0, and so would accept every output.

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// rejectionWords matches a line that plainly rejects an output.
var rejectionWords = text.LazyRegexp(`(?i)^(wa|wrong|incorrect)[.!]?$|^wrong answer\b`)

// checkAcceptance looks at what a checker printed before it exited with 0. It returns an error if
// that is a score or a rejection in another protocol. If the author named the protocol, only
// CMS's stock messages are an error.
func checkAcceptance(stdout, stderr string, protocolAssumed bool) error {
	message := firstLine(stderr)
	_, isStock := cmsStockMessage(message)
	if isStock {
		return fmt.Errorf(`it says %q, as checkers for CMS do; give it "protocol: cms"`, message)
	}
	saysOK := strings.HasPrefix(message+" ", "ok ")
	if !protocolAssumed || saysOK {
		return nil
	}
	const ifAccepting = `"protocol: testlib" if exit status 0 accepts`
	printed := strings.TrimSpace(stdout)
	value, err := strconv.ParseFloat(printed, 64)
	if err == nil && value >= 0 && value < 1 {
		return fmt.Errorf(`it exits with 0 and prints only %s; give it "protocol: cms" if that is a score, or %s`,
			oneLine(printed), ifAccepting)
	}
	for _, line := range []string{firstLine(stdout), message} {
		if rejectionWords().MatchString(line) {
			return fmt.Errorf(`it exits with 0 and says %q; have it exit with 1 to reject, or give it %s`, oneLine(line), ifAccepting)
		}
	}
	return nil
}

// rejectsByStatus reports whether a checker follows testlib's protocol, although checkAcceptance
// took what it printed for a score or a rejection. An example is a checker that accepts an output
// and prints the size of the error, such as 0.0001. Both of these must hold:
//
//  1. It does not plainly accept the jury's answer either. A checker for CMS would, by printing a full score.
//  2. It exits with a rejection when the output's digits are changed, or when the output is empty.
func (r *caseRun) rejectsByStatus(ctx context.Context, call *helperCall) (bool, error) {
	answer, err := r.answer(ctx)
	if err != nil {
		return false, err
	}
	said, err := r.runChecker(ctx, call, answer)
	if isOtherThanFault(err) {
		return false, err
	}
	if said.accepted {
		return false, nil
	}
	output, err := r.attempt.Output.Head(int64(mostRecorded))
	if err != nil {
		return false, err
	}
	for _, spoiled := range [][]byte{bytes.Map(otherDigit, output), nil} {
		said, err := r.runChecker(ctx, call, store.Bytes(spoiled))
		if isOtherThanFault(err) {
			return false, err
		}
		if err == nil && !said.accepted {
			return true, nil
		}
	}
	return false, nil
}

// otherDigit changes a digit to another that is not 0. It leaves any other character as it is.
func otherDigit(c rune) rune {
	if c < '0' || c > '9' {
		return c
	}
	return '1' + (c-'0')%9
}

// isProtocolInDoubt reports whether err is a fault that rejectsByStatus may clear.
func isProtocolInDoubt(err error) bool {
	fault, ok := errors.AsType[*Fault](err)
	return ok && fault.protocolInDoubt
}

// isOtherThanFault reports whether err means that gavel itself failed or was stopped.
func isOtherThanFault(err error) bool {
	_, isFault := errors.AsType[*Fault](err)
	return err != nil && !isFault
}
