// Package toformat translates a checktestdata script into the "input:" block that a person would have written.
//
// A rewriter first brings the many spellings of a list or a sentinel into one (rewrite.go, loopforms.go, sentinel.go).
// A translator then walks the commands as a check would, but with a term in place of each value (scope.go, evaluate.go),
// and collects items: lines, loops, choices and assertions (model.go). A variable that a loop changes becomes a counter
// of the running state. Next, tidy replaces the usual counters by keys such as "sorted" and "sum", and a writer names
// the values and prints the YAML.
//
// A round is one pass through the body of a loop. A sentinel is the line, such as "0 0", that ends a loop with no count.
//
// A rule that a format cannot say is left out, and named in the proposal. A layout that it cannot say ends the
// translation, through interrupt.Stop.
package toformat

import (
	"fmt"
	"maps"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/format/infer"
	"github.com/gavel-judge/gavel/judge/internal/interrupt"
	"github.com/gavel-judge/gavel/judge/internal/pack/ctd/syntax"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// These limits keep a translation quick. Real scripts are far below them.
const (
	maxScript = 32 * units.KiB
	maxSteps  = 50_000 // commands visited, in all attempts together
)

// Options hold what a script does not say.
type Options struct {
	// Name is what the proposal calls the script.
	Name string
	// Decimals is the most decimal places of a FLOAT, for which a script sets no limit.
	Decimals int
}

// Translate returns the format that a script describes. If the proposal has nothing Unexplained, the script accepts
// every input of the format. If the layout cannot be said, the error is an *infer.NoFormatError.
func Translate(script *syntax.Script, options Options) (proposal *infer.Proposal, err error) {
	defer interrupt.Catch(&err)
	j := &job{Options: options, unknown: map[origin]bool{}, places: map[origin]int{}}
	if script.Size > maxScript {
		refuse("%s is larger than %s", options.Name, maxScript)
	}
	j.assignments = countAssignments(script.Body)
	j.commands = rewrite(j, script.Body)

	all := j.attempt(func(*syntax.Expr) bool { return true })
	if all.fault == nil {
		return all.proposal, nil
	}
	return j.withRulesThatParse(all.rules), nil
}

// job is what all attempts at translating one script share.
type job struct {
	Options
	commands    []syntax.Command // rewritten
	assignments map[string]int   // how many commands assign each variable
	// unknown holds the values and counters that have turned out to have no name in the format.
	unknown map[origin]bool
	// places holds the decimal places of each counter that has turned out to need more than its first value has.
	places map[origin]int
	steps  int
}

// origin identifies a value or a counter from one attempt to the next.
type origin struct {
	command syntax.Command // the one that reads the value, or the first in the body of the counter's loop
	counter string
}

// result is the outcome of one attempt.
type result struct {
	proposal *infer.Proposal
	fault    error          // why the text is not a valid format
	rules    []*syntax.Expr // the conditions that were met on the way
}

// withRulesThatParse translates the layout alone, and then adds each rule with which the format is still valid.
// So only the parser of formats has to know which keys and expressions go together.
func (j *job) withRulesThatParse(rules []*syntax.Expr) *infer.Proposal {
	var kept []*syntax.Expr
	isKept := func(rule *syntax.Expr) bool { return slices.Contains(kept, rule) }
	best := j.attempt(isKept)
	if best.fault != nil {
		refuse("the layout in %s cannot be said: %s", j.Name, diag.Findings(best.fault)[0].Message)
	}
	for _, rule := range rules {
		kept = append(kept, rule)
		next := j.attempt(isKept)
		if next.fault == nil {
			best = next
		} else {
			kept = kept[:len(kept)-1]
		}
	}
	return best.proposal
}

// attempt translates the script with some of its rules. It prefers the tidy form, and falls back on the plain one.
func (j *job) attempt(isWanted func(rule *syntax.Expr) bool) result {
	var r result
	for _, isTidy := range []bool{true, false} {
		t, doc := j.walk(isWanted)
		doc.removeUnused()
		if isTidy {
			doc.tidy()
		}
		r.rules = t.rules
		r.proposal, r.fault = infer.NewProposal(write(doc, j.assignments), j.Name)
		if r.fault == nil {
			r.proposal.Guesses, r.proposal.Unexplained = t.guesses, t.unexplained
			r.proposal.IsTranslated = true
			break
		}
	}
	return r
}

// walk runs a translator over the script. Only the end of a line or a loop shows whether its values can have names,
// and what its counters must hold, so the walk is repeated until it learns nothing new.
func (j *job) walk(isWanted func(rule *syntax.Expr) bool) (*translator, *document) {
	for {
		unknown, places := len(j.unknown), maps.Clone(j.places)
		t := &translator{job: j, isWanted: isWanted, scope: newScope(), squares: map[string]square{}}
		items := t.lines(j.commands, nil)
		if len(j.unknown) == unknown && maps.Equal(j.places, places) {
			eachLoop(items, (*loop).settleUnique)
			return t, &document{constants: t.constants, items: items}
		}
	}
}

// step counts one unit of work.
func (j *job) step() {
	j.steps++
	if j.steps > maxSteps {
		refuse("%s is too involved", j.Name)
	}
}

// place describes where a command is, as in "line 3 of validate.ctd".
func (j *job) place(c syntax.Command) string {
	return fmt.Sprintf("line %d of %s", c.Where().Line, j.Name)
}

// refuseAt ends the translation, because of what a command does.
func (j *job) refuseAt(c syntax.Command, does string) {
	refuse("%s %s, which a format cannot say", j.place(c), does)
}

func refuse(reason string, args ...any) {
	interrupt.Stop(&infer.NoFormatError{Reason: fmt.Sprintf(reason, args...)})
}
