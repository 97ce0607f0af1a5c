package terminal

import (
	"fmt"
	"strings"
	"testing"
)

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
