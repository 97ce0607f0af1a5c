package cluster

import (
	"errors"
	"reflect"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/store"
)

func TestWhatBecomesOfAJobThatFails(t *testing.T) {
	diskFull := errors.New("the disk is full")
	digest := store.Digest{0xab}
	tests := []struct {
		err          error
		earlierTries int
		want         resultMessage // empty if the job goes back on its queue
	}{
		{diskFull, 0, resultMessage{}},
		{diskFull, 1, resultMessage{}},
		{diskFull, 2, resultMessage{Error: "on the worker w: the disk is full"}},
		{diag.Errorf(diag.Pos{}, "no files"), 0, resultMessage{Error: "on the worker w: no files"}},
		{
			errors.Join(damagedError{digest}), 0,
			resultMessage{Error: "the object ab0000000000 does not have the content that its name promises", Damaged: &digest},
		},
	}
	for _, test := range tests {
		got, final := resultOfFailure(test.err, test.earlierTries, "w")
		if !reflect.DeepEqual(got, test.want) || final != (test.want.Error != "") {
			t.Errorf("%v after %d tries: got %+v, and final is %v", test.err, test.earlierTries, got, final)
		}
	}
}
