//go:build amd64 || arm64

package sandbox

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/gavel-judge/gavel/judge/internal/units"
)

// newLauncher sets a supervisor up with as many of the wanted layers as work.
func newLauncher(setup setup) (launcher, Enforcement, error) {
	if !setup.Layers.Has(Native) {
		return portableLauncher{}, Enforcement{}, nil
	}
	// The generator is seeded by the kernel and cannot be predicted.
	script, err := newScript(uintptr(rand.Uint64()))
	if err != nil {
		return nil, Enforcement{}, err
	}
	l := &nativeLauncher{script: script, Enforcement: Enforcement{Layers: setup.Layers}}
	if err := l.setUp(setup.Probe); err != nil {
		l.close()
		if setup.Probe && !l.Layers.Has(Namespaces) {
			return portableLauncher{}, Enforcement{Gaps: []Gap{{Layer: Native, Cause: err.Error()}}}, nil
		}
		return nil, Enforcement{}, err
	}
	// The kernel's limit on a user's processes does not bind root.
	l.TaskLimit = l.Layers.Has(OwnUser) || !isHostRoot() || l.cgroups != nil && l.cgroups.limitsTasks()
	return l, l.Enforcement, nil
}

// setUp prepares the layers. The first supervisor probes for those that work, and the later ones must get them all.
func (l *nativeLauncher) setUp(probe bool) error {
	if err := l.acquire(); err != nil {
		return err
	}
	if probe {
		return l.testLayers()
	}
	if len(l.Gaps) > 0 {
		return fmt.Errorf("%s stopped working: %s", l.Gaps[0].Layer, l.Gaps[0].Cause)
	}
	return nil
}

// acquire takes what each layer needs once for all runs.
func (l *nativeLauncher) acquire() error {
	if l.Layers.Has(Namespaces) {
		l.drop(Landlock, LandlockScope)
		if err := unix.Mount("", "/", "", unix.MS_REC|unix.MS_PRIVATE, ""); err != nil {
			return fmt.Errorf("cannot mount in a user namespace: %w", err)
		}
		if err := unix.Sethostname([]byte(hostName)); err != nil {
			return err
		}
	}
	l.acquireCgroups()
	l.user = unusedUser(l.Layers.Has(Namespaces))
	if l.user == 0 {
		l.drop(OwnUser)
	}
	if l.Layers.Has(Landlock) {
		var err error
		l.landlock, err = landlockVersion()
		if err != nil {
			l.dropWithGap(Landlock, err)
		}
	}
	if l.landlock < landlockScopes {
		l.drop(LandlockScope)
	}
	// No program may read this memory, which its init shares.
	if err := unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0); err != nil {
		return err
	}
	if l.Layers.Has(Namespaces) || l.Layers.Has(Landlock) || l.Layers.Has(Seccomp) || l.Layers.Has(OwnUser) {
		if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
			return err
		}
	}
	if l.Layers.Has(Seccomp) {
		if err := l.acquireFilter(); err != nil {
			l.dropWithGap(Seccomp, err)
		}
	}
	return nil
}

// acquireFilter installs the seccomp filter and starts its proxy. Some containers have a proxy
// of their own and so allow no other. There, the filter is installed without the rules that need one.
func (l *nativeLauncher) acquireFilter() error {
	options := filterOptions{
		key:              uint64(l.script.filterKey),
		inNamespaces:     l.Layers.Has(Namespaces),
		hasProxy:         true,
		confinesTruncate: l.Layers.Has(Landlock) && l.landlock >= landlockTruncate,
	}
	listener, err := installFilter(options)
	if err != nil {
		options.hasProxy = false
		_, err = installFilter(options)
		return err
	}
	l.proxy = &callProxy{listener: listener}
	go l.proxy.serve()
	return nil
}

func (l *nativeLauncher) acquireCgroups() {
	for _, layer := range []Layer{CgroupV2, CgroupV1} {
		if l.cgroups != nil {
			l.drop(layer)
		} else if l.Layers.Has(layer) {
			var err error
			l.cgroups, err = openCgroups(layer)
			if errors.Is(err, errOtherVersion) {
				l.drop(layer)
			} else if err != nil {
				l.dropWithGap(layer, err)
			}
		}
	}
}

// testLayers goes through a whole run but for the exec. If that fails it adds the
// layers one by one, and gives up those that break the run.
func (l *nativeLauncher) testLayers() error {
	if err := l.trial(); err == nil {
		return nil
	}
	wanted := l.Layers
	suspects := Layers{CgroupV2, CgroupV1, OwnUser, Landlock}
	l.drop(suspects...)
	if err := l.trial(); err != nil {
		return err
	}
	for _, layer := range suspects {
		if wanted.Has(layer) {
			l.Layers = append(l.Layers, layer)
			if err := l.trial(); err != nil {
				l.dropWithGap(layer, err)
			}
		}
	}
	l.Layers = slices.DeleteFunc(wanted, func(layer Layer) bool { return !l.Layers.Has(layer) })
	if l.cgroups != nil && !l.hasCgroup() {
		l.cgroups.close()
		l.cgroups = nil
	}
	return nil
}

func (l *nativeLauncher) trial() error {
	null, err := unix.Open(os.DevNull, unix.O_RDWR|unix.O_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer unix.Close(null)
	limits := Limits{CPU: time.Second, Wall: time.Second, Memory: 64 * units.MiB, Output: units.MiB, Disk: units.MiB}
	t, err := l.launch(request{Process: &Process{Limits: limits}}, [3]int{null, null, null})
	if err != nil {
		return err
	}
	defer t.release()
	for ended := false; !ended; {
		ended = t.ended()
	}
	facts, err := t.facts()
	if err == nil && !facts.Succeeded() {
		err = fmt.Errorf("a trial run ended with %s", facts.Ending())
	}
	return err
}

func (l *nativeLauncher) drop(layers ...Layer) { l.Layers = l.Layers.without(layers...) }

// dropWithGap drops a layer that failed, and records why and what would provide it.
func (l *nativeLauncher) dropWithGap(layer Layer, cause error) {
	l.drop(layer)
	var mend string
	switch layer {
	case Landlock:
		l.drop(LandlockScope)
		mend = "use Linux 5.13 or later, with landlock in the lsm= boot parameter"
	case CgroupV2:
		mend = "log in through systemd (sudo loginctl enable-linger $USER), " +
			"or run: systemd-run --user --scope -p Delegate=yes gavel ..."
	case CgroupV1:
		mend = "run as root, or boot with systemd.unified_cgroup_hierarchy=1"
	case OwnUser:
		mend = "run as an ordinary user, or keep the capabilities SETUID, SETGID, SETPCAP and DAC_OVERRIDE"
	}
	l.Gaps = append(l.Gaps, Gap{Layer: layer, Cause: cause.Error(), Mend: mend})
}

// namespaceGap finds the setting that denies user namespaces.
func namespaceGap(cause error) Gap {
	mend := "use Linux 5.12 or later; start a container with --security-opt seccomp=unconfined " +
		"--security-opt apparmor=unconfined --security-opt systempaths=unconfined"
	for _, setting := range []struct{ name, denies, allows string }{
		{"kernel.apparmor_restrict_unprivileged_userns", "1", "0"},
		{"kernel.unprivileged_userns_clone", "0", "1"},
		{"user.max_user_namespaces", "0", "10000"},
	} {
		value, _ := os.ReadFile("/proc/sys/" + strings.ReplaceAll(setting.name, ".", "/")) // Most kernels do not have it.
		if strings.TrimSpace(string(value)) == setting.denies {
			mend = fmt.Sprintf("sudo sysctl -w %s=%s", setting.name, setting.allows)
		}
	}
	return Gap{Layer: Namespaces, Cause: cause.Error(), Mend: mend}
}
