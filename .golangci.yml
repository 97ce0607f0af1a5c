version: "2"
linters:
  default: standard
  enable: [bodyclose, copyloopvar, durationcheck, errorlint, gocritic, misspell, nolintlint, predeclared, reassign, unconvert, unparam, usestdlibvars, wastedassign]
  settings:
    errcheck:
      exclude-functions:
        # Clean-up that cannot lose data. Files that are written check their Close.
        - (*os.File).Close
        - (io.Closer).Close
        - (io.ReadCloser).Close
        - golang.org/x/sys/unix.Close
        - (*github.com/gofrs/flock.Flock).Close
        - os.Remove
        - github.com/gavel-judge/gavel/judge/internal/store.RemoveAll
        # Messages to a terminal that has gone.
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable: [gofmt]
