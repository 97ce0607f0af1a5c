package terminal

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
)

func TestASuggestedCommandReachesTheShellAsItsWords(t *testing.T) {
	words := []string{"plain", "", "a b", "it's", "$HOME", "*", "~", "a;b", "`x`", `\`, "é", "#"}
	printed, err := exec.Command("sh", "-c", `printf '%s\n' `+CommandLine(words...)).Output()
	if err != nil || string(printed) != strings.Join(words, "\n")+"\n" {
		t.Errorf("the shell read %q: %v", printed, err)
	}
}

func TestALongLogKeepsBothEndsAndCountsTheRest(t *testing.T) {
	var log, screen strings.Builder
	for i := range 100 {
		fmt.Fprintf(&log, "\x1b[2Jline %d\n", i+1)
	}
	NewPrinter(&screen, false, 80).Log("log", log.String(), 6)
	for _, want := range []string{"line 1\n", "line 4\n", "94 more lines\n", "line 99\n", "line 100\n"} {
		if !strings.Contains(screen.String(), want) || strings.Contains(screen.String(), "\x1b") {
			t.Fatalf("want %q and no escape in:\n%q", want, &screen)
		}
	}
}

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
