package icpc

import (
	"slices"
	"strings"

	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/yamlnode"
)

// findings collects the errors and warnings of one package, in the order in which they are found.
type findings struct {
	warnings []diag.Finding
	errs     []error
	// documents are the YAML files that were read. Each collects the errors in its own values.
	documents []yamlnode.Node
}

// add notes an error.
func (f *findings) add(err error) {
	f.errs = append(f.errs, err)
}

// fail notes an error at a place. The hint may be empty.
func (f *findings) fail(pos diag.Pos, hint, format string, args ...any) {
	f.add(diag.Errorf(pos, format, args...).WithHint(hint))
}

// failedAt reports whether an error has been noted at a place.
func (f *findings) failedAt(pos diag.Pos) bool {
	return slices.ContainsFunc(f.errs, func(err error) bool { return strings.HasPrefix(err.Error(), pos.String()) })
}

// warn notes a warning, unless it has been noted before. Repeats are common, because a setting is
// read again for each folder that inherits it.
func (f *findings) warn(pos diag.Pos, hint, format string, args ...any) {
	warning := diag.Warningf(pos, format, args...)
	warning.Hint = hint
	if !slices.Contains(f.warnings, warning) {
		f.warnings = append(f.warnings, warning)
	}
}

// skip warns that a file or a folder is left out, and says why.
func (f *findings) skip(path, format string, args ...any) {
	f.warn(diag.Pos{File: path}, "", "skipped: "+format, args...)
}

// err joins all the errors so far. It is nil if there are none.
func (f *findings) err() error {
	errs := slices.Clone(f.errs)
	for _, document := range f.documents {
		if err := document.Err(); err != nil {
			errs = append(errs, err)
		}
	}
	return yamlnode.Join(errs)
}
