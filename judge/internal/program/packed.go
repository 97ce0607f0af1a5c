package program

import (
	"fmt"
	"path/filepath"
)

// PackedSource is a Bundle that can be sent to another machine. Its JSON form is
// part of the workers' protocol.
type PackedSource struct {
	Name        string
	Language    string
	Entry       string
	Flags       []string
	Files       []File
	AnyStandard bool  `json:",omitempty"`
	Rules       Rules `json:",omitzero"`

	// entryIsGuessed is not sent. It counts only while a problem's files are added, and a worker gets them added.
	entryIsGuessed bool
}

// Pack returns the bundle in the form that is sent to another machine.
func (b *Bundle) Pack() *PackedSource {
	return &PackedSource{
		Name: b.Name, Language: b.Language.ID, Entry: b.Entry, Flags: b.Flags, Files: b.Files, AnyStandard: b.anyStandard,
		Rules: b.Rules, entryIsGuessed: b.entryIsGuessed,
	}
}

// CheckNames refuses files that would be written outside their folder.
func CheckNames(files []File) error {
	for _, f := range files {
		if !filepath.IsLocal(f.Name) {
			return fmt.Errorf("%q cannot be the name of a program's file", f.Name)
		}
	}
	return nil
}

// Unpack is the reverse of Bundle.Pack.
func (all Languages) Unpack(p *PackedSource) (*Bundle, error) {
	language, err := all.Named(p.Language)
	if err != nil {
		return nil, err
	}
	if err := CheckNames(p.Files); err != nil {
		return nil, err
	}
	return &Bundle{
		Name: p.Name, Language: language, Entry: p.Entry, Flags: p.Flags, Files: p.Files, anyStandard: p.AnyStandard,
		Rules: p.Rules, entryIsGuessed: p.entryIsGuessed,
	}, nil
}
