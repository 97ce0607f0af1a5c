package explain

import (
	"strings"
	"testing"
)

func TestOnlyCodeOfADebugBuildIsBlamed(t *testing.T) {
	for source, want := range map[string]int{
		"#ifndef ONLINE_JUDGE|OPEN|#endif":                    2,
		"  # ifdef LOCAL|#if A|#endif|OPEN|#endif":            4,
		"#if defined(LOCAL)|OPEN|#endif":                      2,
		"#if !defined(ONLINE_JUDGE)|OPEN|#endif":              2,
		"#ifdef ONLINE_JUDGE|OPEN|#else|OPEN|#endif":          4,
		"#ifdef LOCAL|#else|OPEN|#endif":                      0,
		"#ifdef LOCAL|#endif|OPEN":                            0,
		"#ifdef LOCAL|// OPEN|#endif":                         0,
		"#ifdef LOCAL_FILES|OPEN|#endif":                      0,
		"#ifdef LOCAL|#ifdef ONLINE_JUDGE|OPEN|#endif|#endif": 0,
		"#endif|#else|OPEN":                                   0,
	} {
		written := strings.NewReplacer("|", "\n", "OPEN", `freopen("in.txt", "r", stdin);`).Replace(source)
		if got := firstDebugLine(written, redirection()); got != want {
			t.Errorf("%s: got line %d, want %d", source, got, want)
		}
	}
}
