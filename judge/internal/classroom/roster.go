package classroom

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/store"
	"github.com/gavel-judge/gavel/judge/internal/text"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// Roster lists the people who should have submitted something.
type Roster struct {
	people   []person
	warnings []diag.Finding
}

// Warnings returns what is doubtful about the roster's file. r may be nil.
func (r *Roster) Warnings() []diag.Finding {
	if r == nil {
		return nil
	}
	return r.warnings
}

// person is one line of a roster.
type person struct {
	Student
	// names holds the folded name, in each order that a system may write it, and the logins.
	names []string
	// numbers holds every id in the line.
	numbers []string
	// participant is the number that Moodle gave the person for this one assignment.
	participant string
	// identity joins the ids and logins. It tells a repeated line from a namesake.
	identity string
}

const maxRosterSize = 16 * units.MiB

// ReadRoster reads a CSV file as any spreadsheet saves it.
// The encoding is used if the file is not Unicode, and may be empty.
func ReadRoster(path string, encoding text.Encoding) (*Roster, error) {
	// UTF-16 takes twice the room of the text, whose size parseRoster checks.
	data, err := store.File(path).Head(2*int64(maxRosterSize) + 4)
	if err != nil {
		return nil, err
	}
	return parseRoster(path, data, encoding)
}

func parseRoster(path string, data []byte, encoding text.Encoding) (*Roster, error) {
	pos := diag.Pos{File: path}
	decoded, err := text.Decode(path, data, encoding)
	switch {
	case len(data) > 2*int(maxRosterSize) || len(decoded.Text) > int(maxRosterSize):
		return nil, diag.Errorf(pos, "a roster may have at most %s", maxRosterSize)
	case bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.IndexByte(decoded.Text, 0) >= 0:
		return nil, diag.Errorf(pos, "the roster is not text").WithHint("save the sheet as CSV; if it is CSV in UTF-16, add --encoding utf-16le")
	case err != nil:
		return nil, err
	}
	records, err := splitRecords(decoded.Text)
	if bad, ok := errors.AsType[*csv.ParseError](err); ok {
		return nil, diag.Errorf(diag.Pos{File: path, Line: bad.StartLine}, "not valid CSV: %v", bad.Err).
			WithHint("close the quotation mark on this line, or remove it")
	}
	r := &Roster{people: listPeople(findColumns(records))}
	if len(r.people) == 0 {
		return nil, diag.Errorf(pos, "the roster has no students").
			WithHint(`it needs a column "name", or "first name" and "last name", or "id"`)
	}
	if !decoded.Guessed {
		return r, nil
	}
	if i := slices.IndexFunc(r.people, person.isGarbled); i >= 0 {
		const message = `the roster is not Unicode, and in the encoding %s it has the garbled name "%s"`
		return nil, diag.Errorf(pos, message, decoded.Encoding, text.Visible(r.people[i].Name)).WithHint(text.EncodingHint)
	}
	warning := diag.Warningf(pos, "the roster is not Unicode, and was read as %s", decoded.Encoding)
	warning.Hint = "if names look wrong, " + text.EncodingHint
	r.warnings = []diag.Finding{warning}
	return r, nil
}

var fourAccents = text.LazyRegexp(`[[:^ascii:]]{4}`)

// isGarbled reports whether a name that was read as Western European has four accents or symbols
// in a row. No such name does, but nearly every name in another alphabet comes out that way.
func (p person) isGarbled() bool { return fourAccents().MatchString(p.Name) }

// listPeople reads the records below the headings. It leaves out repeated
// lines, and the lines that Canvas and spreadsheets add, which are not people.
func listPeople(columns []column, records [][]string) []person {
	var people []person
	seen := map[string]bool{}
	fromCanvas := false
	for i, record := range records {
		if slices.Equal(columns, []column{fullNameColumn}) {
			// With only one column, "Lee, Ann" needs no quotes.
			record = []string{strings.Trim(strings.Join(record, ", "), ", ")}
		}
		p := newPerson(columns, record)
		name := fold(p.Name)
		if name == "pointspossible" {
			fromCanvas = true
			continue
		}
		isSummary := i == len(records)-1 && isOneOf(name, "total totals average count")
		isTestStudent := fromCanvas && isOneOf(name, "studenttest teststudent")
		// A second line with nothing but the same name may be a namesake.
		isRepeat := p.identity != "" && seen[p.Name+p.identity]
		if p.Name == "" || isSummary || isTestStudent || isRepeat {
			continue
		}
		people = append(people, p)
		seen[p.Name+p.identity] = true
	}
	return people
}

func newPerson(columns []column, record []string) person {
	var p person
	first := map[column]string{} // the first cell of each kind that is not empty
	for i, cell := range record[:min(len(record), len(columns))] {
		cell = strings.Join(strings.Fields(cell), " ")
		if cell == "" {
			continue
		}
		switch columns[i] {
		case numberColumn:
			p.identity += "\x00" + cell
			if number, ok := participantNumber(cell); ok {
				p.participant = number
				continue
			}
			// A column that is formatted as numbers adds decimals.
			cell = strings.TrimSuffix(strings.TrimSuffix(cell, ".00"), ".0")
			p.numbers = append(p.numbers, cell)
		case loginColumn:
			p.identity += "\x00" + cell
			user, _, _ := strings.Cut(cell, "@")
			p.names = append(p.names, fold(user), fold(cell))
		}
		first[columns[i]] = cmp.Or(first[columns[i]], cell)
	}
	joined := strings.TrimSpace(first[firstNameColumn] + " " + first[lastNameColumn])
	p.Name = cmp.Or(first[fullNameColumn], joined, first[loginColumn], first[numberColumn])
	p.ID = cmp.Or(first[numberColumn], p.participant)
	p.names = append(p.names, rotations(p.Name)...)
	// Canvas may drop the letters that are not ASCII.
	p.names = append(p.names, fold(onlyASCII(p.Name)), fold(onlyASCII(first[lastNameColumn]+first[firstNameColumn])))
	return p
}

// participantNumber reads Moodle's "Participant 482", in any language.
func participantNumber(cell string) (number string, ok bool) {
	word, number, ok := strings.Cut(cell, " ")
	return number, ok && len(word) > 4 && strings.Trim(number, "0123456789") == ""
}

// rotations folds a name once with each of its parts first, because systems differ on which comes first.
func rotations(name string) []string {
	const most = 8
	var all []string
	parts := strings.FieldsFunc(name, func(r rune) bool { return r == ' ' || r == ',' })
	for i := range min(len(parts), most) {
		all = append(all, fold(strings.Join(slices.Concat(parts[i:], parts[:i]), "")))
	}
	return all
}

func onlyASCII(s string) string {
	return strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII {
			return -1
		}
		return r
	}, s)
}
