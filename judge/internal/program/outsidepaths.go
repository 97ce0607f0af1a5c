package program

import (
	"bytes"
	"path"
	"slices"
	"strings"
)

// WithoutOutsidePaths returns a program's files with nothing in their names that tells where they lie on this machine.
// A file from outside the program's folder is named by its absolute path. Each element of the folder that all those
// share becomes "_", in the names and in the code, so that every relative path between the files still holds.
func WithoutOutsidePaths(files []File) []File {
	shared := ""
	for _, f := range files {
		if !strings.HasPrefix(f.Name, outsideFolder+"/") {
			continue
		}
		if shared == "" {
			shared = path.Dir(f.Name)
		}
		for !strings.HasPrefix(f.Name, shared+"/") {
			shared = path.Dir(shared)
		}
	}
	if shared == "" {
		return files
	}
	neutral := outsideFolder + strings.Repeat("/_", strings.Count(shared, "/"))
	files = slices.Clone(files)
	for i, f := range files {
		files[i].Name = strings.Replace(f.Name, shared+"/", neutral+"/", 1)
		files[i].Data = bytes.ReplaceAll(f.Data, []byte(shared+"/"), []byte(neutral+"/"))
	}
	return files
}
