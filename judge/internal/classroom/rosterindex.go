package classroom

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/lists"
	"github.com/gavel-judge/gavel/judge/internal/text"
)

// index maps a key to the people who have it. A person is a position in the roster.
type index map[string][]int

// add must be called for the people in order, because it looks for a repeat only at the end.
func (x index) add(person int, keys ...string) {
	for _, key := range keys {
		known := x[key]
		if key != "" && (len(known) == 0 || known[len(known)-1] != person) {
			x[key] = append(known, person)
		}
	}
}

// rosterIndex finds the people who may have made a submission.
type rosterIndex struct {
	byName, bySpelling, byWord, byNumber, byParticipant index
}

func newRosterIndex(people []person) rosterIndex {
	x := rosterIndex{byName: index{}, bySpelling: index{}, byWord: index{}, byNumber: index{}, byParticipant: index{}}
	for i, p := range people {
		x.byName.add(i, p.names...)
		x.bySpelling.add(i, spelling(p.Name))
		x.byParticipant.add(i, p.participant)
		for _, word := range text.Words(p.Name) {
			x.byWord.add(i, fold(word))
		}
		for _, number := range p.numbers {
			x.byNumber.add(i, numberKey(number))
		}
	}
	return x
}

// matchLevel is how well a submission matches a person. The strongest level comes first.
type matchLevel int

const (
	sameNameAndNumber matchLevel = iota
	sameSpelling
	sameNameOrNumber
	similarName
	matchLevels // the number of levels
)

// candidates lists, for each level, the people who match a submission at that level.
type candidates [matchLevels][]int

func (x rosterIndex) candidates(s *submission) candidates {
	named := x.byName[fold(s.Name)]
	numbered := x.byNumber[numberKey(cmp.Or(s.ID, s.Name))]
	if s.origin == moodle {
		// Moodle's number is for one assignment, and may by chance be someone else's student
		// number. Unless the roster lists Moodle's numbers, it therefore only tells namesakes apart.
		numbered = intersect(numbered, named)
		if participants, ok := x.byParticipant[s.ID]; ok {
			numbered = participants
		}
	}
	switch {
	case len(named) > 0:
		c := candidates{sameNameAndNumber: intersect(named, numbered), sameNameOrNumber: named}
		if s.origin != canvas { // Canvas puts the last name first, so its spelling says nothing.
			c[sameSpelling] = x.bySpelling[spelling(s.Name)]
		}
		return c
	case len(numbered) > 0:
		return candidates{sameNameOrNumber: numbered}
	}
	return candidates{similarName: x.similar(s)}
}

// similar finds "Ann Lee" from names such as "ann", "lee_ann_hw3" and "hw3_20231234".
func (x rosterIndex) similar(s *submission) []int {
	parts := text.Words(s.Name)
	if s.origin == canvas || len(parts) == 0 {
		return nil
	}
	// First come the people whose names have all of the words.
	found := slices.Clone(x.byWord[fold(parts[0])])
	for _, part := range parts[1:] {
		found = intersect(found, x.byWord[fold(part)])
	}
	// Then come those whose whole name or number is a run of the words.
	for i := range parts {
		for j := i + 1; j <= len(parts); j++ {
			run := fold(strings.Join(parts[i:j], ""))
			if len(run) > 3 {
				found = slices.Concat(found, x.byName[run], x.byNumber[numberKey(run)])
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

func intersect(a, b []int) []int {
	return lists.Filter(a, func(i int) bool { return slices.Contains(b, i) })
}
