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

const (
	descriptorName = "problem.xml"
	// maxTextSize is the most that is read of problem.xml or of a program's source.
	maxTextSize = 16 * units.MiB
)

// descriptor is problem.xml. Its numbers stay text, so that the message about a bad one can name it.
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
	Solutions   []asset    `xml:"assets>solutions>solution"`
	Scorer      *asset     `xml:"assets>scorer"`
	// OldValidators are those of old packages, which have no <validators> around them.
	OldValidators []asset `xml:"assets>validator"`
}

// testset is a list of tests: those of the problem, or those of its checker or a validator.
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

// test is one test. Its files are found by its number, which is its place in the testset.
type test struct {
	Command  string `xml:"cmd,attr"`
	FromFile string `xml:"from-file,attr"`
	Sample   string `xml:"sample,attr"`
	Group    string `xml:"group,attr"`
	Points   string `xml:"points,attr"`
	Verdict  string `xml:"verdict,attr"` // Only a test of a checker or a validator has a Verdict.
}

// group says how the tests that name it are scored.
type group struct {
	Name         string `xml:"name,attr"`
	Points       string `xml:"points,attr"`
	Policy       string `xml:"points-policy,attr"`
	Dependencies []struct {
		Group string `xml:"group,attr"`
	} `xml:"dependencies>dependency"`
}

// file is a path within the package. The Type of a source is its language and compiler, as in "cpp.g++17".
type file struct {
	Path string `xml:"path,attr"`
	Type string `xml:"type,attr"`
}

// named is an element of which only the name matters.
type named struct {
	Name string `xml:"name,attr"`
}

// resource is a file that programs are built with. Assets are the roles of those programs.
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
	data, err := store.TextFile(path).Head(int64(maxTextSize) + 1)
	if err != nil {
		return nil, err
	}
	if units.Size(len(data)) > maxTextSize {
		return nil, diag.Errorf(diag.Pos{File: path}, "the file is larger than %s", maxTextSize)
	}
	decoder := xml.NewDecoder(bytes.NewReader(data))
	decoder.CharsetReader = func(charset string, rest io.Reader) (io.Reader, error) {
		return decodeCharset(path, charset, rest)
	}
	var d descriptor
	if err := decoder.Decode(&d); err != nil {
		line, _ := decoder.InputPos()
		return nil, diag.Errorf(diag.Pos{File: path, Line: line}, "not Polygon's XML: %s", xmlReason(err)).WithHint(downloadHint)
	}
	return &d, nil
}

// decodeCharset turns the rest of a file that declares a charset other than UTF-8 into UTF-8.
func decodeCharset(path, charset string, rest io.Reader) (io.Reader, error) {
	data, err := io.ReadAll(rest)
	if err != nil {
		return nil, err
	}
	// An unknown charset does no harm if the file turns out to be Unicode.
	declared, unknownCharset := text.ParseEncoding(charset)
	decoded, err := text.Decode(path, data, declared)
	if decoded.Guessed {
		return nil, cmp.Or(unknownCharset, fmt.Errorf("the file is not %s, as it declares", declared))
	}
	if invalid, ok := errors.AsType[*diag.Error](err); ok {
		return nil, fmt.Errorf("line %d: %s", invalid.Pos.Line, invalid.Message)
	}
	return bytes.NewReader(decoded.Text), err
}

// xmlReason words an error of the XML decoder, without the line, which the caller gives.
func xmlReason(err error) string {
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		return syntax.Msg
	}
	if errors.Is(err, io.EOF) {
		return "there is no <problem> element"
	}
	return strings.TrimPrefix(err.Error(), "xml: ")
}
