package spec

import (
	"github.com/gavel-judge/gavel/judge/internal/compare"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/units"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode/schema"
)

// This file defines the mappings of a spec, one struct each. The loader reads into the structs, and
// problem.schema.json is generated from them. The package schema explains the tags.

// node keeps the lines of the definitions short.
type node = yamlnode.Node

// versionKey is the key that specs and case sets share. readVersioned checks it before all others.
type versionKey struct {
	Version node `json:"version,omitempty" value:"version" jsonschema:"The version of this format."`
}

// specKeys is a whole spec.
type specKeys struct {
	versionKey
	Name        node `json:"name,omitempty" value:"word" jsonschema:"The title of the problem. The default is its id."`
	Limits      node `json:"limits,omitempty" value:"limits"`
	Checker     node `json:"checker,omitempty" value:"anyChecker" default:"tokens" jsonschema:"How an output is held against the answer."`
	Raw         node `json:"raw,omitempty" value:"bool" default:"false" jsonschema:"Use cases byte for byte: keep CRLF, byte-order marks and UTF-16, and add no final newline to inline text."`
	Reference   node `json:"reference,omitempty" value:"pathOrProgram" jsonschema:"The solution that gives missing answers. The default is reference/ID/main.EXT."`
	Cases       node `json:"cases,omitempty" value:"paths" jsonschema:"Folders, YAML case sets and .in files. The default is cases/ID."`
	Input       node `json:"input,omitempty" value:"format"`
	Validator   node `json:"validator,omitempty" value:"validators" jsonschema:"Programs that say whether an input is valid, alone or on top of the format."`
	Generator   node `json:"generator,omitempty" value:"generators" jsonschema:"Programs that print an input for a seed."`
	Interactor  node `json:"interactor,omitempty" value:"referee"`
	Interactive node `json:"interactive,omitempty" value:"bool" default:"false" jsonschema:"The program talks with a judge. Without an interactor or cases, gavel run lets you play the judge."`
	Passes      node `json:"passes,omitempty" value:"passes" jsonschema:"The most times that a program runs on one case."`
	Files       node `json:"files,omitempty" value:"files"`
	Include     node `json:"include,omitempty" value:"includes" jsonschema:"Files to build with each submission, by the id of its language, or \"default\"."`
	Languages   node `json:"languages,omitempty" value:"someWords" jsonschema:"The ids of the only languages that are taken. Any other is a compile error."`
	Aliases     node `json:"aliases,omitempty" value:"someWords" jsonschema:"Other names under which students hand this problem in."`
	Build       node `json:"build,omitempty" value:"build"`
	Forbid      node `json:"forbid,omitempty" value:"forbidden" jsonschema:"Calls and imports that a submission may not use: a list, or a list for each language."`
	Memcheck    node `json:"memcheck,omitempty" value:"bool" default:"false" jsonschema:"An invalid access, undefined behaviour or a leak fails the case."`
	ExitCode    node `json:"exit_code,omitempty" value:"exitCode" default:"0" jsonschema:"The exit status that a program must end with, unless its case names one."`
	Groups      node `json:"groups,omitempty" value:"groups" jsonschema:"Subtasks."`
	Solutions   node `json:"solutions,omitempty" value:"expectations" jsonschema:"What is expected of the known solutions, by a glob on their names."`
}

func (specKeys) Describe() *schema.Schema {
	s := mappingOr(schema.Null, "One problem. Every key is optional, and paths are relative to this file.")
	s.Title = "gavel problem spec"
	return s
}

func (specKeys) Hints() map[string]string {
	const (
		time   = `write it as "limits: {time: 1s}"`
		memory = `write it as "limits: {memory: 256MiB}"`

		flags    = `write it as "build: {flags: {c: -Wall}}"`
		makefile = `write it as "build: {make: {program: NAME}}"`
		memcheck = `did you mean "memcheck"?`
		forbid   = `did you mean "forbid"?`
		exitCode = `did you mean "exit_code"?`
		points   = `write it as 'groups: [{name: all, points: 10, cases: "*", scoring: sum}]'`
		ofCase   = "this is a key of a case, in a case set such as cases/ID/samples.yaml"
	)
	hints := map[string]string{
		"time": time, "time_limit": time, "timelimit": time, "timeout": time,
		"memory": memory, "memory_limit": memory, "memorylimit": memory,
		"tolerance": `write it as "checker: {tolerance: 1e-6}"`,
		"subtasks":  `did you mean "groups"?`,
		"grader":    `did you mean "include"?`,
		"title":     `did you mean "name"?`,
		"solution":  `did you mean "reference"?`,
		"format":    `did you mean "input"?`,
		"tests":     `did you mean "cases"?`,
		"driver":    `did you mean "include"?`,
		"flags":     flags, "cflags": flags, "compiler_flags": flags,
		"make": makefile, "makefile": makefile,
		"valgrind": memcheck, "sanitize": memcheck, "leaks": memcheck,
		"forbidden": forbid, "ban": forbid, "banned": forbid, "disallow": forbid,
		"exit": exitCode, "exit_status": exitCode, "return_code": exitCode,
		"points": points, "score": points, "marks": points, "weight": points,
		"args": ofCase, "output_files": ofCase, "visible": ofCase,
	}
	for _, key := range compare.Switches() {
		hints[key] = `write it as "checker: {` + key + `: true}"`
	}
	return hints
}

// limitKeys is the value of "limits:".
type limitKeys struct {
	Time        node `json:"time,omitempty" value:"duration" default:"2s" jsonschema:"CPU time, such as 1s or 500ms. A bare number counts seconds."`
	Memory      node `json:"memory,omitempty" value:"size" default:"256MiB" jsonschema:"Resident memory, such as 256MiB or 1GiB. A bare number counts MiB."`
	Output      node `json:"output,omitempty" value:"size" default:"64MiB" jsonschema:"The most that a program may print. A bare number counts MiB."`
	Multipliers node `json:"time_multipliers,omitempty" value:"multipliers" jsonschema:"How many times the time limit a language gets, by its id."`
}

func (limitKeys) Describe() *schema.Schema {
	return mappingOr(schema.Null, "Limits on one run of a program on one case.")
}

func (limitKeys) Hints() map[string]string {
	return map[string]string{"time_limit": `did you mean "time"?`, "memory_limit": `did you mean "memory"?`}
}

// sourceKeys are the keys that say how the source of any program is read.
type sourceKeys struct {
	Language node `json:"language,omitempty" value:"word" jsonschema:"The language, in place of the one that the extension suggests."`
	Entry    node `json:"entry,omitempty" value:"word" jsonschema:"The main file, or the main class on the JVM."`
}

// referenceKeys is the value of "reference:", if that is more than a path.
type referenceKeys struct {
	Path node `json:"path" value:"word" jsonschema:"A source file, a source folder or an executable, relative to this file."`
	sourceKeys
}

func (referenceKeys) Describe() *schema.Schema {
	return &schema.Schema{Description: "A program, with what its file names do not tell."}
}

// generatorKeys is a generator. The other helpers have these keys and more.
type generatorKeys struct {
	Program node `json:"program" value:"path"`
	Args    node `json:"args,omitempty" value:"args"`
	sourceKeys
}

func (generatorKeys) Describe() *schema.Schema {
	return mappingOr(schema.String, "A program that prints an input. The seed is its last argument, unless {seed} places it.")
}

func (generatorKeys) Hints() map[string]string {
	return map[string]string{"path": `did you mean "program"?`}
}

// validatorKeys is a validator.
type validatorKeys struct {
	generatorKeys
	Protocol node `json:"protocol,omitempty" value:"protocol" default:"testlib" jsonschema:"How the program is called and answers: testlib accepts with exit status 0, icpc with 42."`
}

func (validatorKeys) Describe() *schema.Schema {
	return mappingOr(schema.String, "A program that reads an input and accepts or rejects it.")
}

// scoreKey is the key of the programs that can award a score.
type scoreKey struct {
	Score node `json:"score,omitempty" value:"scale" jsonschema:"What the number means that it awards."`
}

// interactorKeys is an interactor.
type interactorKeys struct {
	validatorKeys
	scoreKey
}

func (interactorKeys) Describe() *schema.Schema {
	return mappingOr(schema.String, "A program that talks with the submission and judges it.")
}

// checkerProgramKeys is a checker that is a program.
type checkerProgramKeys struct {
	generatorKeys
	Protocol node `json:"protocol,omitempty" value:"checkerProtocol" default:"testlib" jsonschema:"How the program is called and answers: testlib accepts with exit status 0, icpc with 42, and cms prints a score."`
	scoreKey
}

func (checkerProgramKeys) Describe() *schema.Schema {
	return mappingOr(schema.String, "A program that judges an output.")
}

// fileKeys is the value of "files:".
type fileKeys struct {
	Input  node `json:"input,omitempty" value:"fileName"`
	Output node `json:"output,omitempty" value:"fileName"`
}

func (fileKeys) Describe() *schema.Schema {
	return mappingOr(schema.Null, "Files that a program uses in place of its standard streams.")
}

// groupKeys is one item of "groups:".
type groupKeys struct {
	Name          node `json:"name" value:"stringOrNumber"`
	Points        node `json:"points" value:"points"`
	Cases         node `json:"cases,omitempty" value:"words" jsonschema:"Globs on the names of cases. The default is the group's name."`
	Scoring       node `json:"scoring,omitempty" value:"scoring" default:"all"`
	Requires      node `json:"requires,omitempty" value:"words" jsonschema:"Earlier groups that must pass for this one to score."`
	Constants     node `json:"constants,omitempty" value:"constants" jsonschema:"Tighter values for the format's constants."`
	Shapes        node `json:"shapes,omitempty" value:"shapes" jsonschema:"Shapes that parts of the input must have, as in {g: path, a: ascending}."`
	ValidatorArgs node `json:"validator_args,omitempty" value:"args"`
	CheckerArgs   node `json:"checker_args,omitempty" value:"args"`
	Memcheck      node `json:"memcheck,omitempty" value:"bool" default:"false" jsonschema:"An invalid access, undefined behaviour or a leak fails the case, for this group alone."`
}

func (groupKeys) Hints() map[string]string {
	const requires = `did you mean "requires"?`
	return map[string]string{
		"score": `did you mean "points"?`, "depends": requires, "dependencies": requires,
		"order": `write it as "shapes: {a: ascending}"`,
	}
}

// expectationKeys is one entry under "solutions:".
type expectationKeys struct {
	Verdict node `json:"verdict,omitempty" value:"words" jsonschema:"A verdict such as WA, or a list of them."`
	Score   node `json:"score,omitempty" value:"stringOrNumber" jsonschema:"A score, or a range such as 30..60."`
	Groups  node `json:"groups,omitempty" value:"wordsByName" jsonschema:"Verdicts or a score for each group."`
}

func (expectationKeys) Describe() *schema.Schema { return mappingOr(schema.Null, "") }

func (expectationKeys) Hints() map[string]string {
	return map[string]string{"points": `did you mean "score"?`}
}

// These are the bounds on a spec's numbers.
const (
	maxPasses     = 100
	maxPoints     = 1e9
	minMultiplier = 0.01
	maxMultiplier = 100.0
)

// These functions list the choices of a key, starting with its default if it has one.

func protocols() []problem.Protocol        { return []problem.Protocol{problem.Testlib, problem.ICPC} }
func checkerProtocols() []problem.Protocol { return append(protocols(), problem.CMS) }
func scales() []problem.Scale {
	return []problem.Scale{problem.Fraction, problem.Percent, problem.Points}
}
func scorings() []problem.Scoring {
	return []problem.Scoring{problem.AllOrNothing, problem.Sum, problem.Min}
}
func comparerNames() []string { return append(compare.Modes(), compare.Switches()...) }

// specDocument gives a meaning to each name that the tags above use as a value.
func specDocument() schema.Document {
	const (
		positive = `\+?(0*[1-9][0-9]*\.?[0-9]*|0*\.0*[1-9][0-9]*)`
		timeUnit = `[mM][sS]|[sS]|[sS][eE][cC]|[sS][eE][cC][oO][nN][dD]|[sS][eE][cC][oO][nN][dD][sS]|[mM]|[mM][iI][nN]|[hH]`
		sizeUnit = `[bB]|[kKmMgG]([iI]?[bB])?`
	)
	stringOrNumber := schema.OfType(schema.String, schema.Number)
	words := &schema.Schema{Types: []string{schema.String, schema.Number, schema.Array}, Items: stringOrNumber}
	someWords := schema.AnyOf(schema.Word(), schema.NonEmptyList(schema.Word()))
	args := &schema.Schema{
		Description: "Arguments: words with spaces between them, or a list.",
		Types:       []string{schema.String, schema.Number, schema.Array, schema.Null},
		Items:       schema.OfType(schema.String, schema.Number, schema.Boolean),
	}
	path := schema.Word()
	path.Description = "A path, relative to this file."
	checkerProgram := &schema.Schema{AllOf: []*schema.Schema{schema.Ref("checkerProgram"), {Pattern: "[./]"}}}

	return schema.Document{
		Root: specKeys{},
		Mappings: map[string]any{
			"limits":         limitKeys{},
			"checker":        comparerKeys{},
			"program":        referenceKeys{},
			"generator":      generatorKeys{},
			"validator":      validatorKeys{},
			"referee":        interactorKeys{},
			"checkerProgram": checkerProgramKeys{},
			"files":          fileKeys{},
			"include":        includeKeys{},
			"build":          buildKeys{},
			"make":           makeKeys{},
			"group":          groupKeys{},
			"expectation":    expectationKeys{},
		},
		Values: map[string]*schema.Schema{
			"bool":           schema.OfType(schema.Boolean),
			"string":         schema.OfType(schema.String),
			"stringOrNumber": stringOrNumber,
			"word":           schema.Word(),
			"words":          words,
			"wordsByName":    schema.Pairs(words),
			"someWords":      someWords,
			"argsByName":     schema.Pairs(args),
			"args":           args,
			"forbidden":      schema.AnyOf(words, schema.Pairs(words)),
			"exitCode":       exitCodeSchema(),
			"path":           path,
			"paths":          schema.AnyOf(path, schema.NonEmptyList(path)),
			"fileName":       {Type: schema.String, Pattern: "^[^/]+$"},

			"version":         schema.Enum(formatVersion),
			"mode":            schema.Enum(compare.Modes()...),
			"protocol":        schema.Enum(protocols()...),
			"checkerProtocol": schema.Enum(checkerProtocols()...),
			"scale":           schema.Enum(scales()...),
			"scoring":         schema.Enum(scorings()...),

			"passes":      {Type: schema.Integer, Minimum: new(1.0), Maximum: new(float64(maxPasses))},
			"points":      {Type: schema.Number, Minimum: new(0.0), Maximum: new(maxPoints)},
			"multipliers": schema.Pairs(&schema.Schema{Type: schema.Number, Minimum: new(minMultiplier), Maximum: new(maxMultiplier)}),

			"format":        {Ref: inputSchemaFile},
			"constants":     schema.Pairs(nil),
			"shapes":        schema.Pairs(schema.OfType(schema.String)),
			"anyChecker":    schema.AnyOf(schema.Enum(comparerNames()...), schema.Ref("checker"), checkerProgram),
			"pathOrProgram": schema.AnyOf(path, schema.Ref("program")),
			"validators":    schema.OneOrList(schema.Ref("validator")),
			"generators":    schema.OneOrList(schema.Ref("generator")),
			"includes":      schema.Pairs(schema.AnyOf(words, schema.Ref("include"))),
			"groups":        schema.NonEmptyList(schema.Ref("group")),
			"expectations":  schema.Pairs(schema.Ref("expectation")),

			"duration": {
				Types:   stringOrNumber.Types,
				Minimum: new(0.001),
				Maximum: new(units.MaxDuration.Seconds()),
				Pattern: `^\s*` + positive + `\s*(` + timeUnit + `)?\s*$`,
			},
			"size": {
				Types:            stringOrNumber.Types,
				ExclusiveMinimum: new(0.0),
				Maximum:          new(float64(units.MaxSize / units.MiB)),
				Pattern:          `^\s*` + positive + `\s*(` + sizeUnit + `)?\s*$`,
			},
			"tolerance": {
				Types:            stringOrNumber.Types,
				ExclusiveMinimum: new(0.0),
				Pattern:          `^` + positive + `([eE][-+]?[0-9]+)?$`,
			},
		},
	}
}

// mappingOr describes a mapping in whose place a value of one other type may stand.
func mappingOr(otherType, description string) *schema.Schema {
	return &schema.Schema{Description: description, Types: []string{schema.Object, otherType}}
}
