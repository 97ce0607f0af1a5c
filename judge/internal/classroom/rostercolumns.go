package classroom

import (
	"slices"
	"strings"
)

// column is what a column of a roster holds.
type column int

const (
	unusedColumn column = iota
	fullNameColumn
	firstNameColumn
	lastNameColumn
	numberColumn
	loginColumn
)

// maxHeadingRow is the last row that may hold the headings, since titles may come before them.
const maxHeadingRow = 5

// columnOf recognises the headings of the usual exports, in several languages.
func columnOf(heading string) column {
	folded := fold(heading)
	for kind, headings := range map[column]string{
		fullNameColumn: "name student fullname studentname sortablename rosteridentifier team teamname " +
			"vollstandigername nomcomplet nombrecompleto",
		firstNameColumn: "firstname first givenname forename vorname prenom nombre voornaam",
		lastNameColumn:  "lastname last surname familyname nachname familienname nom nomdefamille apellido apellidos achternaam",
		numberColumn: "id identifier idnumber studentid studentnumber studentno userid sisuserid number " +
			"matrikelnummer idnummer identifiant",
		loginColumn: "login username githubusername github sisloginid email emailaddress emailadresse courriel adressedecourriel",
	} {
		if isOneOf(folded, headings) {
			return kind
		}
	}
	return unusedColumn
}

// findColumns tells what each column holds, and returns the records below the headings.
func findColumns(records [][]string) (columns []column, rest [][]string) {
	if len(records) == 0 {
		return nil, nil
	}
	for i, record := range records[:min(len(records), maxHeadingRow)] {
		columns = columnsByHeading(record)
		if slices.Max(columns) != unusedColumn {
			return columns, records[i+1:]
		}
	}
	return columnsByContent(records[0]), records
}

func columnsByHeading(headings []string) []column {
	var columns []column
	for _, heading := range headings {
		columns = append(columns, columnOf(heading))
	}
	// In "Name;Vorname", the name is the last name.
	name := slices.Index(columns, fullNameColumn)
	if name >= 0 && slices.Contains(columns, firstNameColumn) && !slices.Contains(columns, lastNameColumn) {
		columns[name] = lastNameColumn
	}
	return columns
}

// columnsByContent guesses the columns of a roster that has no headings from its first record.
func columnsByContent(record []string) []column {
	var columns []column
	for _, cell := range record {
		name := slices.Index(columns, fullNameColumn)
		switch {
		case strings.Contains(cell, "@"):
			columns = append(columns, loginColumn)
		case strings.ContainsAny(cell, "0123456789") && !strings.Contains(strings.TrimSpace(cell), " "):
			columns = append(columns, numberColumn)
		case name < 0:
			columns = append(columns, fullNameColumn)
		case len(strings.Fields(record[name])) == 1 && !slices.Contains(columns, lastNameColumn):
			columns = append(columns, lastNameColumn)
		default:
			columns = append(columns, unusedColumn)
		}
	}
	if slices.Contains(columns, lastNameColumn) {
		columns[slices.Index(columns, fullNameColumn)] = firstNameColumn
	}
	return columns
}
