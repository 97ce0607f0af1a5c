//go:build amd64 || arm64

package sandbox

import (
	"fmt"
	"os"
)

// hostName is the name of the host inside namespaces.
const hostName = "gavel"

// generatedFile is a file that gavel writes into a run's own file system.
type generatedFile struct{ path, content string }

// accountFiles give names to the program's user, its group and its host, which runtimes look
// up without being asked to. They stand in for the host's files, which name other people.
func (l *nativeLauncher) accountFiles() []generatedFile {
	user, group := os.Geteuid(), os.Getegid()
	if l.Layers.Has(OwnUser) {
		user, group = l.user, l.user
	}
	return []generatedFile{
		{"/etc/passwd", fmt.Sprintf("%s:x:%d:%d::%s:/bin/sh\n", userName, user, group, privateTemp)},
		{"/etc/group", fmt.Sprintf("%s:x:%d:\n", userName, group)},
		{"/etc/hosts", "127.0.0.1 localhost " + hostName + "\n"},
	}
}
