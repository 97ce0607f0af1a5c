// Package traits describes a test and its answer by the things that wrong programs turn on: a value at its bound, two
// equal values, a maximum that occurs twice, a character that is missing, an answer of zero.
//
// A [Describer] knows the format and the [Vocabulary] of the reference, and nothing else of the problem. It gives
// each test a list of [Trait] values: those of numbers (numbers.go), of lists (lists.go), of relations between them
// (relations.go), of strings and grids (text.go), and of the answer (answer.go).
package traits

import (
	"context"

	"github.com/gavel-judge/gavel/judge/internal/format"
	"github.com/gavel-judge/gavel/judge/internal/format/check"
	"github.com/gavel-judge/gavel/judge/internal/format/edit"
)

// Trait is one fact about a test, such as "n is at its maximum".
type Trait struct {
	Aspect
	// Fact completes a sentence that starts with the Subject.
	Fact string
}

// Aspect is a question about one part of a test, to which each Trait is an answer.
type Aspect struct {
	// Subject names the part, as in "n" or "the last a".
	Subject string
	// Topic tells the aspects of one subject apart.
	Topic string
	// Weight says how often programs go wrong over this question, relative to the others.
	Weight float64
}

func (t Trait) String() string { return t.Subject + " " + t.Fact }

// These are the weights of aspects.
const (
	Decisive = 4
	Major    = 1
	Medium   = 0.5
	Minor    = 0.2
)

// Describer finds the traits of tests. It is safe for concurrent use.
type Describer struct {
	// Format may be nil. Only the size of an input and its answer are then described.
	Format     *format.Format
	Vocabulary Vocabulary
	// ManyAnswers says that a checker program takes other outputs than the answer. What follows the start of an answer
	// is then the reference's own choice, and says nothing about the test.
	ManyAnswers bool
}

// Describe returns the traits of a valid input that holds one test, and of its answer. The first is the kind
// of the answer, and a trait may be listed twice. Its only error is that of ctx.
func (d Describer) Describe(ctx context.Context, input, answer []byte) ([]Trait, error) {
	s := &description{Describer: d}
	s.add(theAnswer, "kind", 2*Decisive, "is "+s.KindOf(answer))
	s.add("the input", "size", Medium, "has "+roughly(len(input), "byte"))
	if d.Format != nil {
		_ = s.describeInput(ctx, input) // An input that the format cannot read has only the other traits.
	}
	s.describeAnswer(answer)
	return s.traits, ctx.Err()
}

// description collects the traits of one test.
type description struct {
	Describer
	traits []Trait
	// quantities holds the numbers that are compared with each other and with the answer.
	quantities []quantity
	// bounded holds each number that stands alone, each length of a string, and the extremes of each list.
	bounded []number
	// textLists holds the lists of strings, of which the answer may name one.
	textLists []textList
}

func (s *description) add(subject, topic string, weight float64, fact string) {
	s.traits = append(s.traits, Trait{Aspect: Aspect{Subject: subject, Topic: topic, Weight: weight}, Fact: fact})
}

// addIf adds a trait if a condition holds.
func (s *description) addIf(holds bool, subject, topic string, weight float64, fact string) {
	if holds {
		s.add(subject, topic, weight, fact)
	}
}

func (s *description) describeInput(ctx context.Context, input []byte) error {
	scalars, err := check.Scalars(ctx, s.Format, input)
	if err != nil {
		return err
	}
	draft, err := edit.Open(ctx, s.Format, input)
	if err != nil {
		return err
	}
	s.describeColumns(draft, scalars)
	s.describeTexts(draft.Texts)
	s.describeRelations()
	s.describeCorner()
	return nil
}
