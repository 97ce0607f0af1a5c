package problem

import (
	"strings"
	"testing"
)

// The tests of package spec have the groups that a spec can declare. These are nested, as in a package.
func TestOpenGroupsOfAPackageHoldCasesDirectly(t *testing.T) {
	leaf := func(name string, points float64) Member {
		return Member{Group: &Group{Name: name, Points: points, Members: []Member{{Case: name + "/1"}}}}
	}
	flags := func(flag string) Settings {
		return Settings{ValidatorArgs: map[string][]string{EveryValidator: {flag}}}
	}
	secret := &Group{Name: "secret", Points: 100, Members: []Member{leaf("small", 20), leaf("plain", 30), leaf("full", 50)}}
	p := New("p", "p")
	p.Validators = []Helper{{}}
	p.Defaults = flags("n=100")
	p.RootGroup = &Group{Members: []Member{leaf("sample", 0), {Group: secret}}}
	p.Cases = InGroups([]Case{
		{Name: "sample/1", Settings: flags("n=3")},
		{Name: "small/1", Settings: flags("n=5")},
		{Name: "plain/1", Settings: p.Defaults},
		{Name: "full/1", Settings: p.Defaults},
	}, p.RootGroup)
	if got := strings.Join(GroupNames(p.OpenGroups()), " "); got != "small full" {
		t.Errorf("got %q", got)
	}
	if got := New("p", "p").OpenGroups(); got != nil {
		t.Errorf("without groups: got %v", got)
	}
}
