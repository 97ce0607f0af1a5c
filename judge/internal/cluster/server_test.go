package cluster

import (
	"fmt"
	"strings"
	"testing"
)

func TestURLsAreShownWithoutCredentials(t *testing.T) {
	for written, want := range map[string]string{
		"nats://a:4222":               "nats://a:4222",
		"tls://u:p@a, nats://token@b": "tls://a, nats://b",
		"u:p@a":                       "a",
		"nats://u:p@ss@a":             "nats://a",
		"nats://u:p,q@a":              "nats://a",
		"nats://u:p,q@r@a":            "nats://a",
		"nats://a,nats://u:p@b":       "nats://a,nats://b",
	} {
		if got := (Server{URL: written}).String(); got != want {
			t.Errorf("%s is shown as %s, want %s", written, got, want)
		}
	}
}

func TestMistakesAreFoundBeforeConnecting(t *testing.T) {
	const badLogin = "cannot connect to the NATS server at nats://a: the URL is not valid"
	existing := t.TempDir()
	tests := []struct {
		server Server
		want   string // a part of the error, or "" for none
	}{
		{Server{URL: "a:4222,b:4222"}, ""},
		{Server{URL: "nats://u:p@a"}, ""},
		{Server{URL: "nats://u:p@q@a"}, ""},
		{Server{URL: "nats://u:p%2F@a"}, ""},
		{Server{URL: "nats://to/ken@a"}, badLogin},
		{Server{URL: "nats://u:1?x@a"}, badLogin},
		{Server{URL: "nats://u:p,q@a"}, badLogin},
		{Server{URL: "nats://u:%zz@a"}, badLogin},
		{Server{URL: "nats//a:1"}, "nats://HOST:PORT"},
		{Server{URL: "a", CA: existing + "/missing.pem"}, "missing.pem"},
		{Server{URL: "a", Cert: existing}, "needs both --tlscert and --tlskey"},
	}
	for _, test := range tests {
		_, err := test.server.options()
		if (err == nil) != (test.want == "") || !strings.Contains(fmt.Sprint(err), test.want) {
			t.Errorf("%#v: got %v, want %q", test.server, err, test.want)
		}
	}
}
