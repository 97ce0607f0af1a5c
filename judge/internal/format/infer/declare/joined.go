package declare

import (
	"fmt"

	"gopkg.in/yaml.v3"

	"github.com/gavel-judge/gavel/judge/internal/format/infer/observe"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// part is one of some joined integers.
type part struct {
	// names are those that suit it.
	names  string
	bounds interval
}

// joined declares tokens that are integers with punctuation between them, as times and dates are. For others it
// returns nil.
func (l *lineWriter) joined(c *observe.Column) *yaml.Node {
	if !l.hasParts(c) || !areIntegers(c.Parts.Runs) {
		return nil
	}
	var line []*yaml.Node
	separator := commonSeparator(c.Parts)
	addPunctuation := func(i int) {
		if text := c.Parts.Punctuation[i]; text != "" && separator == "" {
			line = append(line, mapping(entry{"text", quoted(text)}))
		}
	}
	// nameFor gives the name that each kind of part has got.
	nameFor := map[string]string{}
	for i, p := range l.partsOf(c.Parts) {
		addPunctuation(i)
		name := l.newName(p.names)
		nameFor[p.names] = name
		line = append(line, l.partNode(name, c.Parts.Runs[i], p))
	}
	addPunctuation(len(c.Parts.Runs))
	if nameFor["day"] != "" {
		l.conditions = append(l.conditions, dayCondition(nameFor["year"], nameFor["month"], nameFor["day"]))
	}
	return mapping(entry{"join", quoted(separator)}, entry{"line", list(line...)})
}

// dayCondition says that a day is in its month.
func dayCondition(year, month, day string) string {
	isLeap := fmt.Sprintf("%[1]s %% 4 == 0 and %[1]s %% 100 != 0 or %[1]s %% 400 == 0", year)
	return fmt.Sprintf("%s <= if(%s == 2, if(%s, 29, 28), 30 + (%[2]s + %[2]s/8) %% 2)", day, month, isLeap)
}

func (w *writer) partNode(name string, run *observe.Column, p part) *yaml.Node {
	w.noteWidening(name, run.Integers, p.bounds)
	width := run.Strings.Length.Min
	isPadded := run.Padded > 0 || width == 2 && p.bounds.lo < run.Integers.Min
	if !isPadded {
		return plain("%s in %s", name, p.bounds)
	}
	return paddedInteger(name, p.bounds.String(), width)
}

// commonSeparator returns the text that stands between all the runs, if there is no other punctuation.
func commonSeparator(parts *observe.Parts) string {
	last := len(parts.Runs)
	between := lists.Unique(parts.Punctuation[1:last])
	if len(between) != 1 || parts.Punctuation[0] != "" || parts.Punctuation[last] != "" {
		return ""
	}
	return between[0]
}

// partsOf gives the bounds of a clock or a calendar to runs that look like one, and to others those that were seen.
func (w *writer) partsOf(joined *observe.Parts) []part {
	seen := lists.Map(joined.Runs, func(run *observe.Column) part {
		return part{names: columnNames, bounds: interval{run.Integers.Min, run.Integers.Max}}
	})
	if isClock(joined) {
		return []part{{"hour", interval{0, 23}}, {"minute", interval{0, 59}}, {"second", interval{0, 59}}}[:len(seen)]
	}
	if !w.allowsListRules() || len(seen) != 3 || commonSeparator(joined) == "" {
		return seen
	}
	year, month, day := part{"year", interval{1000, 9999}}, part{"month", interval{1, 12}}, part{"day", interval{1, 31}}
	for _, date := range [][]part{{year, month, day}, {day, month, year}, {month, day, year}} {
		if areWithin(seen, date) && !mayBeOtherOrder(seen, date) {
			return withSeenYears(seen, date)
		}
	}
	return seen
}

func isClock(parts *observe.Parts) bool {
	isMinutes := func(run *observe.Column) bool {
		return run.Integers.Max < 60 && run.Strings.Length.Min == 2 && run.Strings.Length.Max == 2
	}
	hours := parts.Runs[0]
	return commonSeparator(parts) == ":" && len(parts.Runs) <= 3 && hours.Integers.Max < 24 && lists.All(parts.Runs[1:], isMinutes)
}

func areWithin(seen, allowed []part) bool {
	for i, p := range seen {
		if p.bounds.lo < allowed[i].bounds.lo || p.bounds.hi > allowed[i].bounds.hi {
			return false
		}
	}
	return true
}

// mayBeOtherOrder reports whether the day and the month before a year cannot be told apart.
func mayBeOtherOrder(seen, date []part) bool {
	const months = 12
	return date[2].names == "year" && max(seen[0].bounds.hi, seen[1].bounds.hi) <= months
}

// withSeenYears returns the parts of a date, with no other years than those that were seen.
func withSeenYears(seen, date []part) []part {
	for i := range date {
		if date[i].names == "year" {
			date[i].bounds = seen[i].bounds
		}
	}
	return date
}
