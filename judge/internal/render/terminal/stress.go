package terminal

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/problem"
	"github.com/gavel-judge/gavel/judge/internal/stress"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// Stress prints the outcome of `gavel stress` or `gavel shrink`. The guess is nil unless the inputs were guessed,
// and inferCommand is what shows it.
func Stress(p *Printer, r *stress.Result, guess *stress.Guess, inferCommand string) {
	if r.Doubt != nil {
		printDoubt(p, r, guess, inferCommand)
	}
	if r.MaybeTooSlow > 0 && !r.Found() {
		p.printf("%s the time ran out while the program was running on %s; a longer --duration shows whether it is too slow\n",
			p.warn("not judged:"), text.Count(r.MaybeTooSlow, "input"))
	}
	e := r.Example
	if e == nil {
		printNoFailure(p, r, guess, inferCommand)
		return
	}
	if !r.Found() && r.Files == 0 {
		p.println(p.headline(p.good(string(e.Verdict)), "the program does not fail, so there is nothing to shrink"))
		return
	}
	printInput(p, e.Input)
	if e.Detail != nil {
		printExampleDetail(p, *e.Detail, e.Stderr)
	}
	outcome := text.Visible(e.Message)
	if !r.Found() {
		outcome = "the slowest input found takes " + units.Duration(e.Time)
	}
	if e.WithoutDebug {
		outcome += " " + withoutDebugNote
	}
	if r.Doubt != nil {
		outcome += ", but the input is probably invalid"
	}
	p.println(p.headline(p.verdict(e.Verdict), outcome))
	if steps := searchSteps(r); len(steps) > 0 {
		p.println(p.dim(strings.Join(steps, ", ")))
	}
	if r.NotMinimalReason != "" {
		p.printf("%s %s\n", p.warn("it may not be minimal:"), r.NotMinimalReason)
	}
	if e.BeyondReference {
		p.printWrapped(p.dim, "the reference cannot answer this input, so the output was not checked")
	}
	if r.MayBeInvalid {
		p.printWrapped(p.warn, "check the input against the statement: it "+problem.InvalidInputDoubt)
	}
	printDropped(p, r, guess != nil)
}

// printNoFailure prints the end of a search that has found nothing, and what it has not tried.
func printNoFailure(p *Printer, r *stress.Result, guess *stress.Guess, inferCommand string) {
	outcome := p.good("no failure found")
	if r.Doubt != nil {
		outcome = p.warn("no failure found, but little was checked")
	}
	p.println(p.headline(outcome, testsTried(r), fmt.Sprintf("seed %d", r.Seed)))
	if guess != nil && r.Doubt == nil {
		printGuessLimits(p, guess, inferCommand)
	}
	printReach(p, r)
	printDropped(p, r, guess != nil)
}

// printReach says how large the inputs were that the reference answered, if others were too much for it.
func printReach(p *Printer, r *stress.Result) {
	tally := r.Reference
	if r.Unchecked == 0 {
		return
	}
	reach := "the reference answered inputs of up to " + units.Size(tally.LongestInput).String()
	var bounds []string
	if tally.LongestTest > 0 {
		bounds = append(bounds, "up to "+text.Count(tally.LongestTest, "value")+" in a test")
	}
	if tally.LargestNumber > 0 {
		bounds = append(bounds, fmt.Sprintf("numbers up to %d", tally.LargestNumber))
	}
	if bounds != nil {
		reach += ", with " + text.List(bounds)
	}
	p.printWrapped(p.warn, reach+"; larger ones were checked only for time-outs and crashes")
}

// printDropped counts the inputs on which the reference crashed, and the guessed ones that seemed invalid for other reasons.
func printDropped(p *Printer, r *stress.Result, areGuessed bool) {
	tally := r.Reference
	if tally.Crashed > 0 && r.Doubt == nil {
		crashes := fmt.Sprintf("the reference crashed on %s of %s", text.Number(tally.Crashed), text.Count(tally.Crashed+tally.Answered, "input"))
		switch {
		case !areGuessed:
			p.printWrapped(p.dim, fmt.Sprintf("%s, the shortest of %s", crashes, units.Size(tally.Crash.Input.Size())))
		case tally.Crashed > 9*tally.Answered:
			p.printWrapped(p.warn, "little was checked: "+crashes+"; either it is faulty, or nearly all the inputs are invalid")
		default:
			p.printWrapped(p.dim, crashes+", which were dropped as invalid")
		}
	}
	if tally.Stuck > 0 {
		p.printWrapped(p.dim, "dropped: "+text.Count(tally.Stuck, "small input")+" on which the reference did not finish")
	}
	if tally.Disputed > 0 {
		p.printWrapped(p.dim, "dropped: "+text.Count(tally.Disputed, "input")+" on which an accepted solution disagrees with the reference")
	}
}

func testsTried(r *stress.Result) string {
	return text.Count(r.Tests, "test") + " in " + units.Duration(r.Elapsed)
}

// searchSteps says how the example was found, and how far it was shrunk.
func searchSteps(r *stress.Result) []string {
	var steps []string
	if r.Files > 0 {
		steps = append(steps, "found after "+testsTried(r))
	}
	if r.FailedCase != "" {
		steps = append(steps, "it fails the case "+text.Visible(r.FailedCase))
	}
	size := len(r.Example.Input)
	if r.OriginalSize > size {
		steps = append(steps, fmt.Sprintf("shrunk from %s to %s in %s",
			units.Size(r.OriginalSize), units.Size(size), units.Duration(r.ShrinkTime)))
	} else if r.OriginalSize > 0 && r.NotMinimalReason == "" {
		steps = append(steps, "no smaller input fails")
	}
	return steps
}

// printExampleDetail prints the evidence of a failure whose input has just been
// printed. It repeats the input only to point out one test among several.
func printExampleDetail(p *Printer, d engine.Detail, stderr string) {
	if d.Test == 0 {
		d.Input.Lines = nil
	}
	Detail(p, &d, stderr)
	if d.HasOutputs() || d.Arguments != "" || len(d.GivenFiles) > 0 || d.Crash != nil || len(d.Hints) > 0 || strings.TrimSpace(stderr) != "" {
		p.blankLine()
	}
}

// printInput prints an input with no indent, so that it can be pasted. Of a large input it prints the start.
func printInput(p *Printer, input []byte) {
	const maxLines, maxBytes = 60, 4096
	lines := bytes.Count(input, []byte("\n"))
	p.println(p.dim("── input: " + text.Count(lines, "line") + " ──"))
	if lines <= maxLines && len(input) <= maxBytes {
		p.println(strings.TrimSuffix(text.VisibleLines(string(input)), "\n"))
		p.printf("%s\n\n", p.dim("──"))
		return
	}
	for i, line := range bytes.SplitN(input, []byte("\n"), logLines+1) {
		if i < logLines && len(line) > 0 {
			start := line[:min(len(line), utf8.UTFMax*p.width)]
			p.println(text.Truncate(text.Visible(string(start)), p.width))
		}
	}
	p.printf("%s\n\n", p.dim(fmt.Sprintf("── only the start of %s; --output FILE writes all of it ──", units.Size(len(input)))))
}
