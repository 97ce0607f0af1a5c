package format

import (
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
)

// Pin fixes a variable of a generated input: to a number, a range, a word, "min" or "max".
type Pin struct{ Name, Value string }

// ParsePin reads NAME=VALUE. Only generate.Input can tell whether the pin suits a format.
func ParsePin(s string) (Pin, error) {
	name, value, _ := strings.Cut(s, "=")
	pin := Pin{Name: strings.ReplaceAll(name, " ", ""), Value: strings.TrimSpace(value)}
	if pin.Name == "" || pin.Value == "" {
		return Pin{}, diag.Errorf(diag.Pos{}, "%s is not of the form NAME=VALUE", Quote(s)).
			WithHint("as in n=6, n=1..10 or n=max")
	}
	return pin, nil
}

func (p Pin) String() string { return p.Name + "=" + p.Value }
