package polygon

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

const maxDescriptorSize = 16 * units.MiB

// descriptor is problem.xml. Numbers stay text, so that a bad one is reported by name.
type descriptor struct {
	XMLName   xml.Name `xml:"problem"`
	ShortName string   `xml:"short-name,attr"`
	Names     []struct {
		Language string `xml:"language,attr"`
		Value    string `xml:"value,attr"`
	} `xml:"names>name"`
	Statements []struct {
		Language string `xml:"language,attr"`
		Path     string `xml:"path,attr"`
	} `xml:"statements>statement"`
	Judging struct {
		InputFile  string    `xml:"input-file,attr"`
		OutputFile string    `xml:"output-file,attr"`
		RunCount   string    `xml:"run-count,attr"`
		Percent    string    `xml:"treat-points-from-checker-as-percent,attr"`
		Testsets   []testset `xml:"testset"`
	} `xml:"judging"`
	Resources   []resource `xml:"files>resources>file"`
	Executables []asset    `xml:"files>executables>executable"`
	Checker     *asset     `xml:"assets>checker"`
	Interactor  *asset     `xml:"assets>interactor"`
	Validators  []asset    `xml:"assets>validators>validator"`
	Validator   []asset    `xml:"assets>validator"` // in old packages
	Solutions   []asset    `xml:"assets>solutions>solution"`
	Scorer      *asset     `xml:"assets>scorer"`
}

type testset struct {
	Name          string  `xml:"name,attr"`
	TimeLimit     string  `xml:"time-limit"`
	MemoryLimit   string  `xml:"memory-limit"`
	Count         string  `xml:"test-count"`
	InputPattern  string  `xml:"input-path-pattern"`
	OutputPattern string  `xml:"output-path-pattern"`
	AnswerPattern string  `xml:"answer-path-pattern"`
	Tests         []test  `xml:"tests>test"`
	Groups        []group `xml:"groups>group"`
}

type test struct {
	Command  string `xml:"cmd,attr"`
	FromFile string `xml:"from-file,attr"`
	Sample   string `xml:"sample,attr"`
	Group    string `xml:"group,attr"`
	Points   string `xml:"points,attr"`
	Verdict  string `xml:"verdict,attr"` // of a self-test
}

type group struct {
	Name         string `xml:"name,attr"`
	Points       string `xml:"points,attr"`
	Policy       string `xml:"points-policy,attr"`
	Dependencies []struct {
		Group string `xml:"group,attr"`
	} `xml:"dependencies>dependency"`
}

type file struct {
	Path string `xml:"path,attr"`
	Type string `xml:"type,attr"`
}

type named struct {
	Name string `xml:"name,attr"`
}

type resource struct {
	file
	ForTypes string  `xml:"for-types,attr"`
	Main     string  `xml:"main,attr"`
	Stages   []named `xml:"stages>stage"`
	Assets   []named `xml:"assets>asset"`
}

// asset is a program in any role.
type asset struct {
	Type      string   `xml:"type,attr"`
	Tag       string   `xml:"tag,attr"`
	Source    file     `xml:"source"`
	Copy      file     `xml:"copy"`
	SelfTests testset  `xml:"testset"`
	Runs      []string `xml:"runs>run"`
	ExtraTags []struct {
		Group string `xml:"group,attr"`
		Tag   string `xml:"tag,attr"`
	} `xml:"extra-tags>extra-tag"`
}

func readDescriptor(path string) (*descriptor, error) {
	data, err := store.TextFile(path).Head(int64(maxDescriptorSize) + 1)
	if err != nil {
		return nil, err
	}
	if units.Size(len(data)) > maxDescriptorSize {
		return nil, diag.Errorf(diag.Pos{File: path}, "the file is larger than %s", maxDescriptorSize)
	}
	decoder := xml.NewDecoder(bytes.NewReader(data))
	decoder.CharsetReader = func(charset string, r io.Reader) (io.Reader, error) {
		rest, _ := io.ReadAll(r) // It reads from memory.
		declared, unknown := text.ParseEncoding(charset)
		decoded, err := text.Decode(path, rest, declared)
		if decoded.Guessed {
			return nil, cmp.Or(unknown, fmt.Errorf("the file is not %s, as it declares", declared))
		}
		if invalid, ok := errors.AsType[*diag.Error](err); ok {
			return nil, fmt.Errorf("line %d: %s", invalid.Pos.Line, invalid.Message)
		}
		return bytes.NewReader(decoded.Text), err
	}
	var d descriptor
	if err = decoder.Decode(&d); err == nil {
		return &d, nil
	}
	line, _ := decoder.InputPos()
	reason := strings.TrimPrefix(err.Error(), "xml: ")
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		reason = syntax.Msg
	} else if errors.Is(err, io.EOF) {
		reason = "there is no <problem> element"
	}
	return nil, diag.Errorf(diag.Pos{File: path, Line: line}, "not Polygon's XML: %s", reason).WithHint(downloadHint)
}

func isTrue(attribute string) bool { return strings.EqualFold(attribute, "true") }

// word spells a tag or a verdict as packages do; Polygon's API writes WRONG_ANSWER.
func word(attribute string) string { return strings.ReplaceAll(strings.ToLower(attribute), "_", "-") }
