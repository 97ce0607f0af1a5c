package yamlnode

import (
	"strings"
	"testing"

	"github.com/gavel-judge/gavel/judge/internal/diag"
)

type labelKey struct {
	Label Node `json:"label,omitempty"`
}

type pointKeys struct {
	X Node `json:"x"`
	labelKey
	Y Node `json:"y,omitempty"`
}

func (pointKeys) Hints() map[string]string { return map[string]string{"name": `did you mean "label"?`} }

func TestDecodeFillsTheKeysThatAreThere(t *testing.T) {
	root := mustParse(t, "label: 010\nx:\n")
	keys, complete := DecodeComplete[pointKeys](root)
	if !complete || root.Err() != nil {
		t.Fatalf("complete is %v, faults: %v", complete, root.Err())
	}
	if keys.Label.Text() != "010" || keys.Label.Pos().Column != 8 {
		t.Errorf("the label is %q at %v", keys.Label.Text(), keys.Label.Pos())
	}
	var got []string
	for _, n := range Values(keys) {
		if n.Present() {
			got = append(got, n.Key())
		} else {
			got = append(got, "no "+n.Key())
		}
	}
	if strings.Join(got, ", ") != "x, label, no y" {
		t.Errorf("got the keys %q", got)
	}
}

func TestDecodeGivesOneFaultForAWrongKey(t *testing.T) {
	for source, want := range map[string]string{
		"y: 1":            `1:1: the key "x" is missing`,
		"{x: 1, Name: a}": `1:8: unknown key "Name" | did you mean "label"?`,
		"lable: a":        `1:1: unknown key "lable" | did you mean "label"?`,
		"colour: red":     "x, label, y",
		"[x]":             "expected a mapping",
	} {
		root := mustParse(t, source)
		_, complete := DecodeComplete[pointKeys](root)
		wantFaults(t, root.Err(), want)
		if len(diag.Findings(root.Err())) != 1 || complete != strings.Contains(source, "x:") {
			t.Errorf("%q: complete is %v, faults: %v", source, complete, root.Err())
		}
	}
}

func TestKeyThatIsLeftOutReadsAsZero(t *testing.T) {
	root := mustParse(t, "x: 1")
	for _, n := range []Node{Decode[pointKeys](root).Y, {}} {
		scalars := n.Word() == "" && !n.Bool() && n.Int() == 0 && n.Float() == 0 && n.Size() == 0 && n.Duration() == 0
		collections := n.Pairs() == nil && n.List() == nil && n.OneOrList() == nil && !Decode[pointKeys](n).X.Present()
		if !scalars || !collections || n.IsNull() || n.Folded() || n.Pos() != (diag.Pos{}) {
			t.Error("a key that is left out has a value")
		}
	}
	if err := root.Err(); err != nil {
		t.Errorf("a key that is left out has a fault: %v", err)
	}
}
