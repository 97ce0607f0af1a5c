package cli

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/harden"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/render/json"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
	"github.com/gavel-judge/gavel/judge/internal/spec"
	"github.com/gavel-judge/gavel/judge/internal/stress"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

func hardenCommand() command {
	return command{
		name:      "harden",
		summary:   "propose cases that fail wrong programs, and find those that the cases accept",
		arguments: "PROBLEM",
		details: `It proposes the cases that differ most from each other and from yours, and
the largest input of each shape. It then tries mutants of the accepted
solutions, the known-bad solutions and any programs given, and shows the
smallest input of each that is wrong and passes. Each group is hardened within
its own bounds. It exits with 1 if it leaves a gap open. With no format and no
generator, a format is inferred from the cases, or else the cases are changed.`,
		examples: []string{
			"gavel harden sum", "gavel harden sum --cases 20 --save", "gavel harden sum --group small",
			"gavel harden sum --against submissions.zip", "gavel harden ./tests --reference solve.cpp",
		},
		flags: []cli.Flag{
			valueFlag("duration", "stop after this `TIME` (default: 1m)"),
			switchFlag("save", "save the proposed cases, in the set named hardened"),
			valueFlag("cases", "propose at most `N` cases (default: 50, less those saved before)"),
			valueFlag("group", "harden only the group `NAME`"),
			listFlag("against", "also try each program in `DIR`, or in a zip that grade reads"),
			valueFlag("roster", "a CSV `FILE` of the class, to name the students as grade does"),
			encodingFlag(),
			valueFlag("reference", "take answers from this `PROGRAM`"),
			valueFlag("generator", "also make inputs with this `PROGRAM`, which is given a seed"),
			valueFlag("seed", "start from `SEED` (default: a random one)"),
			valueFlag("inputs", "choose the cases from `N` small inputs (default: 4000)"),
			valueFlag("mutants", "try at most `N` mutants"),
			switchFlag("verbose", "show every gap, every case and every undecided program", "v"),
		},
		run: hardenProblem,
	}
}

func hardenProblem(c *call) (int, error) {
	options, err := hardenOptions(c.flags)
	if err != nil {
		return 0, err
	}
	p, err := loadProblemToHarden(c)
	if err != nil {
		return 0, err
	}
	options.Group = p.NarrowedTo()
	against, findings, cleanUp, err := c.programsAgainst(p)
	defer cleanUp()
	if err != nil {
		return 0, err
	}
	options.Against = against
	// The time limit is found first, so that this does not count toward --duration.
	prepared, err := c.prepare(c.ctx, p.Whole(), engine.PrepareOptions{})
	if err != nil {
		return 0, err
	}
	c.printHeading(prepared.Problem, nil)
	if err := c.checkInputsCanVary(prepared.Problem); err != nil {
		return 0, err
	}
	if err := stress.RequireReference(p); err != nil {
		return 0, err
	}
	options.Started = c.durationStart()
	prepared, guess, err := c.guessUnlessGenerating(prepared, endOfDuration(options.Started, options.Duration), c.out)
	if err != nil {
		return 0, err
	}
	if guess != nil {
		c.out.Line("")
	}
	c.hold.begin()
	result, err := harden.Run(c.ctx, c.engine, prepared.Problem, options)
	if err != nil && len(result.Gaps) == 0 {
		return 0, err
	}
	var saved []spec.Saved
	if err == nil && c.flags.Bool("save") {
		saved, err = result.Save(c.ctx, p, problem.HardenedSet)
	}
	result.Findings = slices.Concat(findings, result.Findings, spec.GroupNotes(p, saved))

	gapsClosed := len(result.Gaps) == 0 || c.flags.Bool("save") && result.OpenGaps() == 0
	isInconclusive := gapsClosed && result.IsInconclusive(len(saved))
	if err == nil {
		err = hardeningError(c, result, isInconclusive)
	}
	ok := err == nil && !result.NothingTried() && !isInconclusive && gapsClosed
	replay := hardenReplay(c, options, result)
	return c.finish(outcome{
		document: json.WithGuess(json.Harden(result, saved, ok, replay), guess),
		show:     func() { showHardening(c, p, result, saved, replay) },
		exitCode: exitCodeIf(ok),
		err:      err,
		unsaved:  unsavedByHarden(c, result, len(saved), err),
	})
}

// hardeningError returns the error of a run that has a result, which cannot be relied on.
func hardeningError(c *call, result *harden.Result, isInconclusive bool) error {
	switch {
	case result.Fault != nil:
		return result.Fault
	case c.ctx.Err() != nil:
		return nil
	case result.NothingTried():
		return stress.NothingTriedError("any mutant or other program was judged")
	case isInconclusive:
		return errors.New("too little was tried to say that no gap is open; give a longer --duration")
	}
	return nil
}

// showHardening prints the result, and what became of the proposals. They are saved in order, so if saving
// failed partway, the saved cases belong to the first proposals.
func showHardening(c *call, p *problem.Problem, result *harden.Result, saved []spec.Saved, replay string) {
	verbose := c.flags.Bool("verbose")
	if len(saved) == len(result.Proposals) {
		terminal.Harden(c.out, result, saved, verbose)
		return
	}
	terminal.Harden(c.out, result, nil, verbose)
	for _, s := range saved {
		terminal.Saved(c.out, s)
	}
	if p.Storage.ReadOnly {
		c.out.Suggestion(`to save the cases, harden the problem that "gavel import" makes of this package`)
		return
	}
	c.out.Suggestion("to save the cases: " + replay + " --save")
}

// unsavedByHarden returns the inputs that an error or an interruption would otherwise lose: the proposals that were
// to be saved, and the witnesses that are too large to show and that no proposal stands for.
func unsavedByHarden(c *call, result *harden.Result, savedCount int, err error) []unsavedInput {
	if err == nil && c.ctx.Err() == nil {
		return nil
	}
	saving := c.flags.Bool("save")
	var unsaved []unsavedInput
	for i, proposal := range result.Proposals {
		if saving && i >= savedCount {
			unsaved = append(unsaved, unsavedInput{name: fmt.Sprintf("proposal-%d", i+1), input: proposal.Input})
		}
	}
	for i, gap := range result.Gaps {
		hasProposal := saving && gap.ClosedBy != nil
		if !hasProposal && mayBeShownInPart(gap.Witness) {
			unsaved = append(unsaved, unsavedInput{name: fmt.Sprintf("gap-%d", i+1), input: gap.Witness})
		}
	}
	return unsaved
}

func hardenOptions(flags flagValues) (harden.Options, error) {
	const mostCases, mostInputs = 10_000, 200_000
	options := harden.Options{Seed: randomSeed(), Duration: time.Minute, Inputs: harden.DefaultInputs, Mutants: -1}
	options.HasOtherReference = flags.IsSet("reference")
	err := errors.Join(
		parseFlag(flags, "duration", &options.Duration, units.ParseDuration),
		parseFlag(flags, "seed", &options.Seed, spec.ParseSeed),
		parseFlag(flags, "cases", &options.Cases, wholeNumber(1, mostCases)),
		parseFlag(flags, "inputs", &options.Inputs, wholeNumber(0, mostInputs)),
		parseFlag(flags, "mutants", &options.Mutants, wholeNumber(0, math.MaxInt32)),
	)
	return options, err
}

// loadProblemToHarden loads the problem, with the generator that the flags add.
func loadProblemToHarden(c *call) (*problem.Problem, error) {
	p, err := c.loadProblem()
	if err == nil && c.flags.Bool("save") {
		err = spec.CheckCanSave(p, problem.HardenedSet)
	}
	if err != nil {
		return nil, err
	}
	return p.With(problem.Overrides{MoreGenerators: c.flags.generators()}), nil
}

// hardenReplay writes the command that tries the same inputs and mutants again. It allows more time, so that a
// slower run still gets through all of them.
func hardenReplay(c *call, options harden.Options, result *harden.Result) string {
	duration := max(4*options.Duration, time.Minute)
	if result.Others.Undecided > 0 {
		duration = options.Duration * 3 / 2 // The search for their witnesses takes all the time that it is given.
	}
	words := []string{
		"gavel", "harden", c.line.arguments[0],
		"--seed", strconv.FormatUint(options.Seed, 10),
		"--mutants", strconv.Itoa(result.MutantsReached),
		"--duration", strconv.Itoa(int(math.Ceil(duration.Seconds()))) + "s",
	}
	if result.InputsReached < options.Inputs || c.flags.IsSet("inputs") {
		words = append(words, "--inputs", strconv.Itoa(result.InputsReached))
	}
	words = append(words, c.flags.asTyped("cases", "group", "reference", "generator", "roster", "encoding")...)
	for _, dir := range c.flags.StringSlice("against") {
		words = append(words, "--against", dir)
	}
	return terminal.CommandLine(words...)
}
