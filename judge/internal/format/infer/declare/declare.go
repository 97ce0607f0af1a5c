// Package declare turns the facts that package observe has gathered into the YAML of an "input:" block.
//
// It decides which facts are rules and which are chance. A rule that is wrongly believed only hides some inputs, while
// one that is wrongly ignored lets invalid inputs blame a correct program. So in doubt a rule is believed, and the
// [Declaration] says that it is a guess.
//
// A writer goes through the items in order, and each file declares one kind of thing:
//
//	tests.go      several tests in a file
//	line.go       a line, and the choice of what each field is
//	number.go     numbers, with bounds.go for their constant bounds and relation.go for those that are other values
//	string.go     words and strings, with alphabet.go and pattern.go
//	array.go      arrays, and the rules of any list
//	repeat.go     repeats, with graph.go, choice.go and table.go for those that have a name of their own
package declare

import (
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/gavel-judge/gavel/judge/internal/format/infer/layout"
	"github.com/gavel-judge/gavel/judge/internal/format/infer/observe"
	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// Evidence is what is known of some cases.
type Evidence struct {
	Layout *layout.Layout
	Items  []observe.Item
	Names  observe.Names
	Cases  int
	// Outputs says how the answers' numbers of lines compare with the repetitions of the layout's last item.
	Outputs Outputs
}

// Detail is how much a declaration says.
type Detail int

// The levels of detail. The lower ones serve when no input can be generated that meets all the rules together.
const (
	AllRules      Detail = iota
	OnlyRelations        // no rules on whole lists, graphs or grids
	OnlyBounds           // nor bounds that are other values
)

// Declaration is a format as text.
type Declaration struct {
	Text string
	// Guesses and Unexplained are sentences.
	Guesses, Unexplained []string
}

// enoughCases is how many cases are taken for a set that was made to reach the bounds, and not for samples.
const enoughCases = 8

// writer holds what the declarations of earlier items mean for later ones.
type writer struct {
	detail Detail
	// hasFewCases says that the cases are probably samples, which show little of the bounds.
	hasFewCases     bool
	hasSeveralLines bool
	// sizes are all those of the layout.
	sizes []layout.Size
	// lengthSlots are those that give the lengths of strings.
	lengthSlots map[layout.Slot]bool
	// countsLastRepeat is the slot that counts the repeat with which a test ends, or -1.
	countsLastRepeat layout.Slot
	// variables are the integers that have been declared, and names all the names in use.
	variables map[layout.Slot]*variable
	names     map[string]bool
	// nameColumn holds the names to which later strings refer, or is nil. nameKeys is how they are declared.
	nameColumn *observe.Column
	nameKeys   []entry
	// hasList says that an array, a string or a grid has been declared, to which later pairs may be queries.
	hasList bool

	// widened has a phrase for each value whose bounds are beyond those that were seen.
	widened []string
	// rules has a phrase for each rule that is believed.
	rules                []string
	guesses, unexplained []string
}

// Write declares a format.
func Write(evidence Evidence, detail Detail) (Declaration, error) {
	w := &writer{
		detail:          detail,
		hasFewCases:     evidence.Cases < enoughCases,
		hasSeveralLines: len(evidence.Items) > 1,
		sizes:           layout.Sizes(evidence.Layout.Items),
		variables:       map[layout.Slot]*variable{},
		lengthSlots:     map[layout.Slot]bool{},
		names:           map[string]bool{},
	}
	w.countsLastRepeat = countOfLastRepeat(evidence.Layout.Items)
	if detail == AllRules {
		w.nameColumn = referredNames(evidence)
	}
	w.findLengthSlots(evidence.Items)
	block := w.file(evidence)
	var written strings.Builder
	encoder := yaml.NewEncoder(&written)
	encoder.SetIndent(2)
	if err := encoder.Encode(blockMapping(entry{"input", block})); err != nil {
		return Declaration{}, err
	}
	guesses := slices.Concat(w.guessesAboutBounds(), w.guessesAboutRules(), w.guesses)
	return Declaration{Text: written.String(), Guesses: guesses, Unexplained: w.unexplained}, encoder.Close()
}

func (w *writer) guessesAboutBounds() []string {
	var sentences []string
	if w.hasFewCases {
		sentences = append(sentences, "The real bounds are probably larger than these few cases show: take them from the statement.")
	}
	if len(w.widened) > 0 {
		return append(sentences, "These bounds were widened: "+text.List(lists.Unique(w.widened))+".")
	}
	return append(sentences, "The bounds are the least and the greatest values in the cases.")
}

func (w *writer) guessesAboutRules() []string {
	if len(w.rules) == 0 {
		return nil
	}
	return []string{"This holds in every case, and may be chance: " + strings.Join(lists.Unique(w.rules), "; ") + "."}
}

// guess notes a rule that is believed because it holds in every case.
func (w *writer) guess(format string, args ...any) {
	w.rules = append(w.rules, fmt.Sprintf(format, args...))
}

// unexplain notes something that the format does not account for.
func (w *writer) unexplain(format string, args ...any) {
	w.unexplained = append(w.unexplained, fmt.Sprintf(format, args...))
}

// items declares the entries of a "lines" key.
func (w *writer) items(items []observe.Item, place place) *yaml.Node {
	var entries []*yaml.Node
	for _, item := range items {
		if item.Line != nil {
			entries = append(entries, blockMapping(w.line(item.Line, place)...))
		} else {
			entries = append(entries, w.repeat(item.Repeat)...)
		}
	}
	return blockList(entries...)
}

// place says where a line stands.
type place struct {
	// repeat is the innermost one around the line, or nil. The tests of a file are not among the repeats.
	repeat *observe.Repeat
}

// isRow reports whether the line is the whole body of a repeat.
func (p place) isRow() bool { return p.repeat != nil && len(p.repeat.Body) == 1 }
