package compare

import (
	"fmt"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/text"
)

const icpcArguments = "case_sensitive, space_change_sensitive, " +
	"float_tolerance, float_absolute_tolerance and float_relative_tolerance"

// ParseICPC returns the Options that judge as the default output validator of
// the ICPC package format does with these arguments. Of two tolerances of one
// kind the last counts, as legacy packages need: a group's arguments follow
// the problem's.
func ParseICPC(args []string) (Options, error) {
	o := Options{IgnoreCase: true}
	for i := 0; i < len(args); i++ {
		name := args[i]
		switch name {
		case "case_sensitive":
			o.IgnoreCase = false
		case "space_change_sensitive":
			o.ExactSpaces = true
		case "float_tolerance", "float_absolute_tolerance", "float_relative_tolerance":
			i++
			if i == len(args) {
				return Options{}, fmt.Errorf("%s needs a number after it, such as 1e-6", name)
			}
			n, ok := parseNumber([]byte(args[i]))
			if !ok || n.value < 0 {
				return Options{}, fmt.Errorf(`%s needs a number from 0 up, such as 1e-6, not "%s"`, name, text.Visible(args[i]))
			}
			o.Doubles = true
			if !strings.Contains(name, "relative") {
				o.Absolute = n.value
			}
			if !strings.Contains(name, "absolute") {
				o.Relative = n.value
			}
		default:
			return Options{}, fmt.Errorf(`the default output validator has no argument "%s": it takes %s`,
				text.Visible(name), icpcArguments)
		}
	}
	return o, nil
}
