package native

import (
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// The types in this file are the YAML that is written. The order of their fields is the order of the keys.

// specYAML is the file problems/ID.yaml.
type specYAML struct {
	Name       string                     `yaml:"name"`
	Aliases    []string                   `yaml:"aliases,omitempty,flow"`
	Limits     limitsYAML                 `yaml:"limits,flow"`
	Raw        bool                       `yaml:"raw,omitempty"`
	Checker    *checkerYAML               `yaml:"checker,omitempty,flow"`
	Interactor *helperYAML                `yaml:"interactor,omitempty,flow"`
	Passes     int                        `yaml:"passes,omitempty"`
	Files      filesYAML                  `yaml:"files,omitempty,flow"`
	ExitCode   exitCodeYAML               `yaml:"exit_code,omitempty"`
	Memcheck   bool                       `yaml:"memcheck,omitempty"`
	Languages  []string                   `yaml:"languages,omitempty,flow"`
	Build      buildYAML                  `yaml:"build,omitempty"`
	Forbid     map[string]wordList        `yaml:"forbid,omitempty"`
	Include    map[string]includeYAML     `yaml:"include,omitempty"`
	Reference  *helperYAML                `yaml:"reference,omitempty,flow"`
	Validators []helperYAML               `yaml:"validator,omitempty"`
	Generators []helperYAML               `yaml:"generator,omitempty"`
	Groups     []*flatGroup               `yaml:"groups,omitempty"`
	Solutions  map[string]expectationYAML `yaml:"solutions,omitempty"`
}

type limitsYAML struct {
	Time        string             `yaml:"time"`
	Memory      string             `yaml:"memory"`
	Output      string             `yaml:"output,omitempty"`
	Multipliers map[string]float64 `yaml:"time_multipliers,omitempty"`
}

type filesYAML struct {
	Input  string `yaml:"input,omitempty"`
	Output string `yaml:"output,omitempty"`
}

type buildYAML struct {
	Flags map[string]wordList `yaml:"flags,omitempty"`
	Make  *makeYAML           `yaml:"make,omitempty,flow"`
}

type makeYAML struct {
	Target  string `yaml:"target,omitempty"`
	Program string `yaml:"program"`
}

// exitCodeYAML is a status or the name of a rule.
type exitCodeYAML string

// MarshalYAML writes a status as a number, without quotes.
func (e exitCodeYAML) MarshalYAML() (any, error) {
	return &yaml.Node{Kind: yaml.ScalarNode, Value: string(e)}, nil
}

type includeYAML struct {
	Files      []string `yaml:"files,flow"`
	Entry      string   `yaml:"entry,omitempty"`
	Submission string   `yaml:"submission,omitempty"`
}

type helperYAML struct {
	Path     string           `yaml:"path,omitempty"` // the reference has this key in place of "program"
	Program  string           `yaml:"program,omitempty"`
	Protocol problem.Protocol `yaml:"protocol,omitempty"`
	Score    problem.Scale    `yaml:"score,omitempty"`
	Args     words            `yaml:"args,omitempty"`
	Language string           `yaml:"language,omitempty"`
	Entry    string           `yaml:"entry,omitempty"`
}

// checkerYAML is a program if that is set, and otherwise a built-in checker.
type checkerYAML struct {
	program  *helperYAML
	comparer compare.Options
}

// MarshalYAML implements yaml.Marshaler.
func (c checkerYAML) MarshalYAML() (any, error) {
	if c.program != nil {
		return c.program, nil
	}
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(c.comparer.YAML()), &document); err != nil {
		return nil, err
	}
	return document.Content[0], nil
}

type expectationYAML struct {
	Verdict []problem.Verdict           `yaml:"verdict,omitempty,flow"`
	Score   string                      `yaml:"score,omitempty"`
	Groups  map[string]groupExpectation `yaml:"groups,omitempty,flow"`
}

// groupExpectation is what is expected of a solution in one group: a score if that is set, and otherwise verdicts.
type groupExpectation struct {
	score    string
	verdicts []problem.Verdict
}

// MarshalYAML implements yaml.Marshaler.
func (e groupExpectation) MarshalYAML() (any, error) {
	if e.score != "" {
		return e.score, nil
	}
	return e.verdicts, nil
}

// caseSetYAML is a file of cases below cases/ID.
type caseSetYAML struct {
	Cases   []caseYAML `yaml:"cases,omitempty"`
	Invalid []caseYAML `yaml:"invalid_inputs,omitempty"`
}

type caseYAML struct {
	Name     string           `yaml:"name"`
	Input    *caseText        `yaml:"input,omitempty"`
	Generate words            `yaml:"generate,omitempty"`
	Output   *caseText        `yaml:"output,omitempty"`
	Settings caseSettingsYAML `yaml:",inline"`
	Accept   []caseText       `yaml:"accept,omitempty"`
	Reject   []caseText       `yaml:"reject,omitempty"`
}

// caseSettingsYAML is part of a case in a set, or the file NAME.yaml beside NAME.in.
type caseSettingsYAML struct {
	Args  wordList            `yaml:"args,omitempty"`
	Files map[string]fileYAML `yaml:"files,omitempty"`
	// OutputFiles is a pointer because an empty mapping has a meaning: no files are expected, whatever the reference leaves.
	OutputFiles *map[string]fileYAML `yaml:"output_files,omitempty"`
	ExitCode    exitCodeYAML         `yaml:"exit_code,omitempty"`
	Visible     *bool                `yaml:"visible,omitempty"`
}

func (s caseSettingsYAML) isEmpty() bool {
	return len(s.Args) == 0 && len(s.Files) == 0 && s.OutputFiles == nil && s.ExitCode == "" && s.Visible == nil
}

// fileYAML is the content of a case's file: its text, or the path of a copy. With neither, the reference gives it.
type fileYAML struct {
	text *caseText
	from string
}

// MarshalYAML implements yaml.Marshaler.
func (f fileYAML) MarshalYAML() (any, error) {
	if f.from != "" {
		return map[string]string{"from": f.from}, nil
	}
	if f.text != nil {
		return f.text.MarshalYAML()
	}
	return nil, nil
}

// caseText is the text of an input or an output.
type caseText string

// MarshalYAML writes the text as a block. It uses quotes instead if the text has white space that a block would lose,
// or that an editor would strip.
func (c caseText) MarshalYAML() (any, error) {
	s := string(c)
	style := yaml.LiteralStyle
	if strings.TrimSpace(s)+"\n" != s || s == "\n" || text.VisibleLines(s) != s || strings.Contains(s, " \n") {
		style = yaml.DoubleQuotedStyle
	}
	return &yaml.Node{Kind: yaml.ScalarNode, Value: s, Style: style}, nil
}

// words is a command line.
type words []string

// MarshalYAML writes the words as one string, or as a list if splitting that string would not give them back.
func (w words) MarshalYAML() (any, error) {
	line := strings.Join(w, " ")
	if slices.Equal(strings.Fields(line), w) {
		return line, nil
	}
	return wordList(w).MarshalYAML()
}

// wordList is words for a key that would take the quotes in a single string as a shell does.
type wordList []string

// MarshalYAML writes the words as a list on one line.
func (w wordList) MarshalYAML() (any, error) {
	list := &yaml.Node{}
	err := list.Encode([]string(w))
	list.Style = yaml.FlowStyle
	return list, err
}

// decimal writes a number without an exponent.
func decimal(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }
