package spec

import (
	"os"
	"testing"
	"time"
)

func TestWritingTheTimeLimitChangesNothingElse(t *testing.T) {
	for before, after := range map[string]string{
		"":                                       "limits: {time: 0.5s}\n",
		"name: x":                                "name: x\nlimits: {time: 0.5s}\n",
		"# 1s\nlimits: {time: 1s}  # 1s\n":       "# 1s\nlimits: {time: 0.5s}  # 1s\n",
		"\ufefflimits: {memory: 2, time: '2'}\n": "\ufefflimits: {memory: 2, time: 0.5s}\n",
		"limits: {memory: 64}\n":                 "limits: {time: 0.5s, memory: 64}\n",
		"limits: {}\n":                           "limits: {time: 0.5s}\n",
		"limits:\nname: é\n":                     "limits: {time: 0.5s}\nname: é\n",
		"limits:\r\n    memory: 64\r\n":          "limits:\r\n    time: 0.5s\r\n    memory: 64\r\n",
		"limits:\n  time: 2 seconds # slow\n":    "limits:\n  time: 0.5s # slow\n",
		"{name: x}":                              "", // refused
	} {
		p, err := Load("p", tree{"problems/p.yaml": before}.workspace(t))
		must(t, err)
		limits := p.Limits
		err = WriteTimeLimit(p, 500*time.Millisecond)
		equal(t, p.Limits, limits)
		if (err != nil) != (after == "") {
			t.Errorf("%q: %v", before, err)
		} else if err != nil {
			after = before
		}
		saved, err := os.ReadFile(p.Path)
		must(t, err)
		equal(t, string(saved), after)
	}
}
