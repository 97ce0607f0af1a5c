package exporting

import (
	"maps"
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/pack/export"
	"github.com/gavel-judge/gavel/judge/internal/pack/export/icpcwriter"
)

// DefaultFormat is the format to export to unless the user names another.
const DefaultFormat = "icpc"

// writers returns the writer of each format, by its value of --format. A new format needs a line here, and nothing else
// in this package.
func writers() map[string]export.Writer {
	return map[string]export.Writer{
		"icpc":        icpcwriter.Current,
		"icpc-legacy": icpcwriter.Legacy,
	}
}

// Formats lists the values of Options.Format.
func Formats() []string { return slices.Sorted(maps.Keys(writers())) }

// defaultOutput is where a package goes if the user names no place.
func defaultOutput(problemID string) string { return icpcwriter.ShortName(problemID) + ".zip" }
