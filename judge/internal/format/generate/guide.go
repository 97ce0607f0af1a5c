package generate

import "github.com/gavel-judge/gavel/judge/internal/format"

// needsDirect reports whether a format has running state, which cannot be met by trying again.
func needsDirect(*format.Format) bool { return false }
