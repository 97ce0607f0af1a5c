package problem

import (
	"slices"

	"github.com/gavel-judge/gavel/judge/internal/store"
)

// GivesTheSame reports whether two cases start a program with the same arguments and files, in whatever order the files are listed.
func (s Settings) GivesTheSame(other Settings) bool {
	isMissing := func(file File) bool {
		return !slices.ContainsFunc(other.Files, func(f File) bool { return f.Name == file.Name && SameContent(&f.Content, &file.Content) })
	}
	return slices.Equal(s.Args, other.Args) && len(s.Files) == len(other.Files) && !slices.ContainsFunc(s.Files, isMissing)
}

// SameContent reports whether two texts are equal, or are both absent. One that cannot be read is like no other.
func SameContent(a, b *store.Blob) bool {
	if a == nil || b == nil {
		return a == b
	}
	same, err := a.Equal(*b)
	return err == nil && same
}
