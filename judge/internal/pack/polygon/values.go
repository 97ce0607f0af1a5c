package polygon

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

func isTrue(attribute string) bool { return strings.EqualFold(attribute, "true") }

// keyword spells a tag, a verdict or a policy as packages do. Polygon's API writes WRONG_ANSWER for wrong-answer.
func keyword(attribute string) string {
	return strings.ReplaceAll(strings.ToLower(attribute), "_", "-")
}

// readInteger reads a whole number within bounds. For any other text it notes an error about the
// element or attribute of that name, and returns the lower bound.
func readInteger(name, written string, least, most int64, report *findings) int64 {
	n, err := strconv.ParseInt(strings.TrimSpace(written), 10, 64)
	if err != nil || n < least || n > most {
		report.fail("", "%s must be a whole number from %d to %d, not %q", name, least, most, written)
		return least
	}
	return n
}

// readPoints reads the points of a test or a group, which are 0 if none are written.
func readPoints(written string, report *findings) float64 {
	const most = 1e9
	points, err := strconv.ParseFloat(cmp.Or(strings.TrimSpace(written), "0"), 64)
	if err != nil || math.IsNaN(points) || points < 0 || points > most {
		report.fail("", "points must be a number from 0 to %.0f, not %q", most, written)
		return 0
	}
	return points
}

// pathPattern is the path of the tests' files, with a place for the number, as in "tests/%02d.a".
type pathPattern string

// readPathPattern reads the pattern in an element. If that is not valid, it notes an error and returns "".
func readPathPattern(element, written string, report *findings) pathPattern {
	pattern := strings.TrimSpace(written)
	hasOneNumber := regexp.MustCompile(`^[^%]*%(0[1-9])?d[^%]*$`).MatchString(pattern)
	if !hasOneNumber {
		report.fail("", "<%s> must have one number in it, as in tests/%%02d, and is %q", element, pattern)
		return ""
	}
	return pathPattern(pattern)
}

// path returns the path for the test of a number, counted from 1. An empty pattern gives "".
func (p pathPattern) path(number int) string {
	if p == "" {
		return ""
	}
	return fmt.Sprintf(string(p), number)
}
