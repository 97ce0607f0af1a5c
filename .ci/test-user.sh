# Runs the tests as an ordinary user. That user cannot read root's home, so it gets its
# own copy of the tree, the modules and the build cache, and toolchains kept there skip.

. .ci/user.sh

mkdir -p "$home/tree" "$home/.cache/go-build"
tar -c --exclude=./.git . | tar -x -C "$home/tree"
go mod vendor -o "$home/tree/vendor"
# Go renews the time of an entry in use once an hour, so older ones are not this run's.
# Entries may be written meanwhile: go checks each one's size before it trusts it.
(cd "$(go env GOCACHE)" && find . -type f -mmin -90 -print0 | xargs -0r cp --parents -t "$home/.cache/go-build")
goroot=$(go env GOROOT)
if ! as_user test -x "$goroot/bin/go"; then
	cp -rL "$goroot" "$home/go"
	goroot=$home/go
fi
chown -R $id:$id "$home"

# The run as root has covered these, which are slow and do nothing that depends on the user.
slow_scripts='debug_cpp|harden|harden_groups|harden_kinds|export_scores|export_kinds|interactor_faults|lang_kotlin|same_program_java|manual|shipped'
slow_scripts+='|build_flags|functions_java|init_java|memcheck|memcheck_groups'
slow_packages='/(cluster|compare|harden/mutants|format/generate|format/shrink|pack/python)$'

cd "$home/tree"
packages=$(go list ./... | grep -Ev "$slow_packages")
as_user PATH="$goroot/bin:/usr/local/bin:/usr/bin:/bin" \
	CGO_ENABLED="$CGO_ENABLED" GOFLAGS="$GOFLAGS" GOTOOLCHAIN=local GOPROXY=off \
	GAVEL_TEST_LAYERS=namespaces,landlock,landlock-scope,seccomp go test -count=1 -vet=off -skip "^TestScripts$/^($slow_scripts)$" $packages
