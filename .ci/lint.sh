# Checks formatting and runs the linters.

unformatted=$(gofmt -l .)
if [ -n "$unformatted" ]; then
	printf 'not formatted with gofmt:\n%s\n' "$unformatted" >&2
	exit 1
fi
go vet ./...

# The linter caches its findings with absolute paths, and reads //nolint comments from those paths.
# A cache that another checkout filled would report findings that this one has excused.
export GOLANGCI_LINT_CACHE=$GAVEL_CI_WORK/lint-cache
golangci-lint run --allow-parallel-runners ./...
