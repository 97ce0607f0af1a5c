# Runs the tests as root, where a missing toolchain or sandbox layer is a failure.

cgroups=cgroup1
[ ! -e /sys/fs/cgroup/cgroup.controllers ] || cgroups=cgroup2
# The next step runs the sandbox's tests as an ordinary user, so the test that would do so here is left out.
CI=true GAVEL_TEST_LAYERS=namespaces,landlock,landlock-scope,seccomp,own-user,$cgroups \
	go test -count=1 -skip TestEverythingHoldsForAnOrdinaryUserToo ./...
