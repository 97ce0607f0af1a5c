package spec

import "github.com/gavel-judge/gavel/judge/internal/yamlnode/schema"

// This file defines the mappings of a case set, one struct each. The loader reads into the structs,
// and cases.schema.json is generated from them. The package schema explains the tags.

// caseSetKeys is a whole case set.
type caseSetKeys struct {
	versionKey
	Cases         node `json:"cases,omitempty" value:"cases" jsonschema:"The cases, in judging order."`
	Visible       node `json:"visible,omitempty" value:"bool" jsonschema:"Whether students may see the cases that do not say so themselves."`
	InvalidInputs node `json:"invalid_inputs,omitempty" value:"invalidInputs" jsonschema:"Inputs that the format or a validator must reject."`
}

func (caseSetKeys) Describe() *schema.Schema {
	s := mappingOr(schema.Null, "Cases written inline. They are named SET/NAME after this file.")
	s.Title = "gavel case set"
	return s
}

func (caseSetKeys) Hints() map[string]string {
	const nested = `cases are the items of a list under "cases:"`
	return map[string]string{"tests": `did you mean "cases"?`, "input": nested, "output": nested, "args": nested, "files": nested}
}

// caseKeys is one item of "cases:".
type caseKeys struct {
	Name     node `json:"name,omitempty" value:"caseName"`
	Input    node `json:"input,omitempty" value:"input"`
	Generate node `json:"generate,omitempty" value:"commandOrRecipe" jsonschema:"In place of \"input\": a generator's command, or seeds for the problem's format."`
	Groups   node `json:"groups,omitempty" value:"groupNames" jsonschema:"The groups that the case is in, whatever the globs of the spec select."`
	Output   node `json:"output,omitempty" value:"text" jsonschema:"The answer, exactly as typed. Without this key, the reference gives the answer."`
	Accept   node `json:"accept,omitempty" value:"texts" jsonschema:"Outputs that the checker must accept."`
	Reject   node `json:"reject,omitempty" value:"texts" jsonschema:"Outputs that the checker must reject."`
	caseSettingKeys
}

// caseSettingKeys are the keys that a case has in a set, and also in NAME.yaml beside NAME.in.
type caseSettingKeys struct {
	Args        node `json:"args,omitempty" value:"args" jsonschema:"The program's arguments: a list, or a line with a shell's quotes."`
	Files       node `json:"files,omitempty" value:"files" jsonschema:"The files in the working folder, each with its text or {from: PATH}."`
	OutputFiles node `json:"output_files,omitempty" value:"outputFiles" jsonschema:"The files that the program must leave. The reference gives what is left out."`
	ExitCode    node `json:"exit_code,omitempty" value:"exitCode" jsonschema:"The exit status that the program must end with."`
	Visible     node `json:"visible,omitempty" value:"bool" jsonschema:"Whether students may see the case. By default they see only samples."`
}

// sidecarFileKeys is the file NAME.yaml beside NAME.in.
type sidecarFileKeys struct {
	caseSettingKeys
	Groups node `json:"groups,omitempty"`
}

func (sidecarFileKeys) Hints() map[string]string {
	const beside = `the input and the answer are the files beside this one; in a case set, cases are listed under "cases:"`
	return map[string]string{"input": beside, "output": beside}
}

// fileSourceKeys is the content of a case's file, if that is not text.
type fileSourceKeys struct {
	From node `json:"from" value:"path" jsonschema:"A file or a folder, relative to this case set."`
}

func (fileSourceKeys) Hints() map[string]string {
	const from, text = `did you mean "from"?`, `write the text right after the file's name, as in "data.txt: 1 2"`
	return map[string]string{"path": from, "file": from, "source": from, "text": text, "content": text}
}

func (caseKeys) Describe() *schema.Schema {
	s := schema.HasAny("input", "generate", "args", "files", "output_files")
	s.Not = &schema.Schema{Required: []string{"input", "generate"}}
	s.Description = "One input, with its answer if that is stored."
	return s
}

func (caseKeys) Hints() map[string]string {
	const (
		input    = `did you mean "input"?`
		output   = `did you mean "output"?`
		recipe   = `write it as "generate: {seed: 1, set: {n: 6}}"`
		args     = `did you mean "args"?`
		exitCode = `did you mean "exit_code"?`
		points   = `points belong to groups: write "groups: [{name: all, points: 10, cases: "*", scoring: sum}]" in the spec`
		visible  = `write "visible: true" to show the case to students`
	)
	return map[string]string{
		"seeds": `write it as "generate: {seeds: 1..20}"`,
		"seed":  recipe, "set": recipe, "generator": `write it as "generate: gen.py 100"`,
		"group": `did you mean "groups"?`, "subtask": `did you mean "groups"?`, "subtasks": `did you mean "groups"?`,
		"argv": args, "arguments": args, "command": args, "input_files": `did you mean "files"?`, "expected_files": `did you mean "output_files"?`,
		"exit": exitCode, "status": exitCode, "exit_status": exitCode, "return_code": exitCode, "returncode": exitCode,
		"hidden": visible, "public": visible, "sample": visible,
		"points": points, "score": points, "weight": points, "stderr": "standard error is never judged; have the program print to standard output",
		"in": input, "stdin": input,
		"answer": output, "ans": output, "out": output, "expected": output, "expected_output": output, "stdout": output,
	}
}

// groupsFileKeys is the file NAME.groups beside NAME.in.
type groupsFileKeys struct {
	Groups node `json:"groups"`
}

// invalidInputKeys is one item of "invalid_inputs:".
type invalidInputKeys struct {
	Name  node `json:"name,omitempty" value:"caseName"`
	Input node `json:"input" value:"input"`
}

// recipeKeys is the value of "generate:", if that is not a command.
type recipeKeys struct {
	Seed    node `json:"seed,omitempty" value:"seed" jsonschema:"A seed gives the same input in every release."`
	Seeds   node `json:"seeds,omitempty" value:"seeds" jsonschema:"In place of \"seed\": a case for each of these, as in 1..20 or [3, 10..12]."`
	Command node `json:"command,omitempty" value:"command" jsonschema:"In place of the format: a generator's command. The seed goes last, or at {seed}."`
	Set     node `json:"set,omitempty" value:"pins" jsonschema:"Values to pin, such as {n: max, a: 1..3, order(a): ascending}."`
	Scale   node `json:"scale,omitempty" value:"scale" jsonschema:"Keep sizes to about this."`
	Format  node `json:"format,omitempty" value:"recipeFormat" jsonschema:"Whose format makes the input, whatever groups the case is in: problem, or {group: NAME}."`
}

// recipeFormatKeys is the value of a recipe's "format:", if that is not the word ownFormat.
type recipeFormatKeys struct {
	Group node `json:"group" value:"groupName"`
}

// ownFormat is how a recipe names the format of the whole problem.
const ownFormat = "problem"

func (recipeKeys) Describe() *schema.Schema {
	s := schema.HasOne("seed", "seeds")
	s.Description = "Inputs made from seeds, by the problem's format or by a generator."
	s.DependencySchemas = map[string]*schema.Schema{"command": schema.HasNone("set", "scale", "format")}
	return s
}

func (recipeKeys) Hints() map[string]string {
	const command = `did you mean "command"?`
	return map[string]string{
		"generator": command, "program": command, "pins": `did you mean "set"?`, "count": `write "seeds: 1..20" for twenty cases`,
		"group": `write it as "format: {group: NAME}"`,
	}
}

// caseSetDocument gives a meaning to each name that the tags above use as a value.
func caseSetDocument() schema.Document {
	caseName := schema.Word()
	caseName.Description = "What the case tests. The default is its position, from 1."
	caseName.Pattern = `^[^/\x00-\x1f\x7f-\x9f]*$`
	input := schema.Text()
	input.Description = `The input, exactly as typed. Start several lines with "|".`
	command := &schema.Schema{Types: []string{schema.String, schema.Array}, MinLength: new(1), MinItems: new(1)}
	seedOrRange := schema.AnyOf(&schema.Schema{Type: schema.Integer, Minimum: new(0.0)}, &schema.Schema{Type: schema.String, Pattern: `^[0-9]+ *(\.\. *[0-9]+)?$`})
	files := schema.Pairs(schema.AnyOf(schema.Text(), schema.Ref("fileSource")))

	return schema.Document{
		Root: caseSetKeys{},
		Mappings: map[string]any{
			"case": caseKeys{}, "invalid": invalidInputKeys{}, "recipe": recipeKeys{}, "groupFormat": recipeFormatKeys{},
			"fileSource": fileSourceKeys{},
		},
		Values: map[string]*schema.Schema{
			"version":         schema.Enum(formatVersion),
			"cases":           schema.ListOrNull(schema.Ref("case")),
			"invalidInputs":   schema.ListOrNull(schema.Ref("invalid")),
			"caseName":        caseName,
			"input":           input,
			"text":            schema.Text(),
			"texts":           schema.OneOrList(schema.Text()),
			"commandOrRecipe": schema.AnyOf(command, schema.Ref("recipe")),
			"args":            schema.OneOrList(schema.Text()),
			"files":           files,
			"outputFiles":     schema.AnyOf(files.CloneSchemas(), schema.OneOrList(schema.Word())),
			"exitCode":        exitCodeSchema(),
			"bool":            schema.OfType(schema.Boolean),
			"path":            schema.Word(),
			"seed":            {Type: schema.Integer, Minimum: new(0.0)},
			"seeds":           schema.AnyOf(seedOrRange, schema.NonEmptyList(seedOrRange)),
			"command":         command,
			"groupName":       schema.Word(),
			"groupNames":      schema.OneOrList(schema.Word()),
			"recipeFormat":    schema.AnyOf(schema.Enum(ownFormat), schema.Ref("groupFormat")),
			"scale":           {Type: schema.Integer, Minimum: new(1.0)},
			"pins":            schema.Pairs(schema.OfType(schema.String, schema.Number)),
		},
	}
}
