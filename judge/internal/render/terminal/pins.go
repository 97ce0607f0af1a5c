package terminal

import (
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/format/generate"
	"github.com/gavel-judge/gavel/judge/internal/lists"
)

// Pins prints a table of what can be pinned in a format.
func Pins(p *Printer, pins []generate.PinUsage) {
	printTable(p, []string{"pin", "takes"}, lists.Map(pins, func(pin generate.PinUsage) []string {
		values := pin.Words
		if pin.Bounds != "" {
			values = append([]string{pin.Bounds}, values...)
		}
		return []string{pin.Name, strings.Join(values, ", ")}
	}))
}
