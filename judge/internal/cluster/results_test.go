package cluster

import "testing"

func TestAResultIsKeptUntilItsLastWaiterIsDone(t *testing.T) {
	receiver := &resultReceiver{bySubject: map[string]*pendingResult{}}
	for _, data := range []string{"", "first", "second"} {
		receiver.deliver("job", []byte(data))
	}
	_, firstDone := receiver.expect("job")
	_, secondDone := receiver.expect("job")
	firstDone()
	pending, thirdDone := receiver.expect("job")
	if !pending.hasArrived() || string(pending.data) != "first" {
		t.Errorf("got %q", pending.data)
	}
	secondDone()
	thirdDone()
	if len(receiver.bySubject) != 0 {
		t.Error("the result is still held")
	}
}
