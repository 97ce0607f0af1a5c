package terminal

import (
	"fmt"
	"strings"
	"testing"
)

func TestTheStatusMakesWayForOutputAndLeavesNothingBehind(t *testing.T) {
	var screen strings.Builder
	s := &Status{terminal: &screen, width: 80, stop: func() {}}
	s.Set("one\ntwo")
	s.draw(0)
	fmt.Fprintln(s.Above(&screen), "result")
	s.Count("judging", 1, 2)
	s.draw(0)
	s.Close()
	want := "⠋ one\ntwo" + eraseLine + "\x1b[A" + eraseLine + "result\n⠋ judging ██████████░░░░░░░░░░ 1 of 2" + eraseLine
	if screen.String() != want {
		t.Errorf("got %q, want %q", &screen, want)
	}
}
