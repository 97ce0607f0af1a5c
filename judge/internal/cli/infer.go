package cli

import (
	"errors"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/format/infer"
	"github.com/gavel-judge/gavel/judge/internal/inference"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render/json"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
	"github.com/gavel-judge/gavel/judge/internal/spec"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

func inferCommand() command {
	return command{
		name:      "infer",
		summary:   "work out the input format from the cases",
		arguments: "PROBLEM",
		details: `It prints an "input:" block for the spec, below comments that say what is a guess.
All else goes to standard error.`,
		examples: []string{"gavel infer ./tests", "gavel infer a.cpp --save", "gavel infer a-theatre-square --save"},
		flags:    []cli.Flag{switchFlag("save", "add it to the spec, or for a folder of cases, to a new gavel.yaml there")},
		run:      inferFormat,
	}
}

func inferFormat(c *call) (int, error) {
	p, err := loadProblemToInfer(c)
	if err != nil {
		return 0, err
	}
	prepared, err := c.prepare(c.ctx, withOptionalValidators(p), engine.PrepareOptions{TimeLimit: engine.NoTimeLimit})
	if err != nil {
		return 0, err
	}
	warnings := slices.Clone(prepared.Problem.Warnings)
	c.showStage("reading the cases")
	inferred, err := inference.Propose(c.ctx, prepared)
	if noFormat, ok := errors.AsType[*infer.NoFormatError](err); ok {
		return reportNoFormat(c, noFormat, warnings)
	}
	if err != nil {
		return 0, err
	}

	proposal, agreement := inferred.Proposal, inferred.Agreement
	if agreement.Failure != nil {
		warnings = append(warnings, diag.Warningf(diag.Pos{}, "the validators could not try the format: %v", agreement.Failure))
	}
	if p.Format != nil {
		const message = "the spec already has a format, which other commands use"
		warnings = append(warnings, diag.Finding{Severity: diag.SeverityNote, Pos: p.Format.Pos, Message: message})
	}
	return reportProposal(c, p, proposal, agreement, warnings)
}

// reportProposal saves a format if --save asks for that and every case fits it, and prints it.
func reportProposal(
	c *call, p *problem.Problem, proposal *infer.Proposal, agreement inference.Agreement, warnings []diag.Finding,
) (int, error) {
	printProposal := func() {
		if isAppending(os.Stdout) {
			c.out.Line("") // The last line of that file may have no newline.
		}
		terminal.Proposal(c.out, proposal)
		terminal.Agreement(c.err, agreement)
		c.warn(warnings...)
	}
	if len(proposal.Misfits) > 0 {
		document := json.Infer(proposal, agreement, "", warnings)
		return reportFailedInference(c, document, printProposal, misfitError(c, proposal.Misfits))
	}
	savedPath, saveErr := saveProposal(c, p, proposal)
	show := func() {
		printProposal()
		if saveErr == nil {
			suggestAfterInfer(c, p, savedPath)
		}
	}
	return c.finish(outcome{document: json.Infer(proposal, agreement, savedPath, warnings), show: show, err: saveErr})
}

// saveProposal does what --save asks for. It returns the file that now holds the format, or "".
func saveProposal(c *call, p *problem.Problem, proposal *infer.Proposal) (string, error) {
	if !c.flags.Bool("save") {
		return "", nil
	}
	c.hold.begin()
	path, err := spec.WriteFormat(p, terminal.ProposalYAML(proposal))
	if err != nil {
		return "", err
	}
	return path, nil
}

// loadProblemToInfer loads the PROBLEM argument, and checks that it has cases, and a place for what --save writes.
func loadProblemToInfer(c *call) (*problem.Problem, error) {
	p, err := c.loadProblem()
	if err != nil {
		return nil, err
	}
	if _, err := p.Matching(nil); err != nil {
		return nil, err
	}
	if c.flags.Bool("save") {
		return p, spec.CheckCanWriteFormat(p)
	}
	return p, nil
}

// withOptionalValidators returns a copy of a problem in which a validator that cannot be built is only a warning.
func withOptionalValidators(p *problem.Problem) *problem.Problem {
	changed := *p
	changed.Validators = slices.Clone(p.Validators)
	for i := range changed.Validators {
		changed.Validators[i].Optional = true
	}
	return &changed
}

// isAppending reports whether output goes to a file that already holds something.
func isAppending(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && info.Mode().IsRegular() && info.Size() > 0
}

// reportFailedInference prints what there is of a result, and then why there is no format for all the cases.
func reportFailedInference(c *call, document json.Document, show func(), failure error) (int, error) {
	return exitFailed, c.report(json.Merged(document, json.Error(failure)), func() {
		show()
		c.printError(failure)
	})
}

func reportNoFormat(c *call, noFormat *infer.NoFormatError, warnings []diag.Finding) (int, error) {
	hint := `write an "input:" block in the spec by hand, or give "gavel stress" a program with --generator`
	switch {
	case noFormat.IsBinary:
		hint = `a format describes text only; give "gavel stress" a program with --generator`
	case noFormat.IsMendable:
		hint = "text that is copied from a web page often has these; mend the case, and run this command again"
	}
	failure := diag.Errorf(diag.Pos{}, "%v", noFormat).WithHint(hint)
	return reportFailedInference(c, json.Infer(nil, inference.Agreement{}, "", warnings), func() { c.warn(warnings...) }, failure)
}

// misfitError says that some cases do not fit the proposed format.
func misfitError(c *call, misfits []string) error {
	const mostNamed = 5
	message := "the format does not fit " + text.Count(len(misfits), "case")
	if c.flags.Bool("save") {
		message += ", so it was not saved"
	}
	return diag.Errorf(diag.Pos{}, "%s: %s", message, text.ListSome(misfits, mostNamed)).
		WithHint("mend or remove a case that is wrong, or else paste the format into a spec and change it to fit")
}

// suggestAfterInfer says where the format was saved, and what to type next.
func suggestAfterInfer(c *call, p *problem.Problem, savedPath string) {
	name := c.line.arguments[0]
	if savedPath != "" {
		c.err.Line("saved in " + diag.Path(savedPath) + ", where you can correct it")
	}
	switch {
	case p.Storage.ReadOnly:
		c.err.Suggestion("to keep and edit it, first import the package: " + terminal.CommandLine("gavel", "import", name))
	case savedPath == "" && p.Format == nil:
		c.err.Suggestion("to keep and edit it: " + terminal.CommandLine("gavel", "infer", name, "--save"))
	default:
		words := []string{"gavel", "stress", name, "PROGRAM"}
		if !p.CanAnswer() {
			words = append(words, "--reference", "BRUTE_FORCE")
		}
		c.err.Suggestion("to search for a failing input: " + terminal.CommandLine(words...))
	}
}
