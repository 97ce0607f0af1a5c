package terminal

import (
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
