package format

import (
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
)

// Pin fixes a variable for Generate: to a number, a range, a word, "min" or "max".
type Pin struct{ Name, Value string }

// ParsePin reads NAME=VALUE. Whether they suit a format is for Generate to say.
func ParsePin(s string) (Pin, error) {
	name, value, _ := strings.Cut(s, "=")
	pin := Pin{strings.ReplaceAll(name, " ", ""), strings.TrimSpace(value)}
	if pin.Name == "" || pin.Value == "" {
		return Pin{}, diag.Errorf(diag.Pos{}, "%s is not of the form NAME=VALUE", Quote(s)).WithHint("as in n=6, n=1..10 or n=max")
	}
	return pin, nil
}

func (p Pin) String() string { return p.Name + "=" + p.Value }
