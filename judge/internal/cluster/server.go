package cluster

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/nats-io/nats.go"

	"github.com/gavel-judge/gavel/judge/internal/diag"
)

// Server says where the NATS server is, and how to log in to it.
type Server struct {
	URL                   string // one URL, or several with commas between them
	User, Password, Token string
	Creds, NKey           string // the paths of a credentials file and of an NKey's seed
	CA, Cert, Key         string // the paths of the files for TLS
}

// SecretFiles lists the files that no judged program may see.
func (s Server) SecretFiles() []string {
	return slices.DeleteFunc([]string{s.Creds, s.NKey, s.Cert, s.Key}, func(path string) bool { return path == "" })
}

// String returns the URL without its credentials, so that it can be shown.
func (s Server) String() string {
	var shown []string
	for _, a := range parseAddresses(s.URL) {
		shown = append(shown, a.scheme+a.host)
	}
	return strings.Join(shown, ",")
}

// wrapError names the server in an error. The failure is the start of the sentence, such as "cannot connect to".
func (s Server) wrapError(failure string, err error) error {
	return fmt.Errorf("%s the NATS server at %s: %s", failure, s, strings.TrimPrefix(err.Error(), "nats: "))
}

// check finds the mistakes for which the client's own error would be unclear, or would show a password.
func (s Server) check() error {
	addresses := parseAddresses(s.URL)
	if slices.ContainsFunc(addresses, address.hasUnescapedLogin) {
		const advice = "the URL is not valid; write special characters in a password as %XX, or set NATS_PASSWORD"
		return s.wrapError("cannot connect to", errors.New(advice))
	}
	if slices.ContainsFunc(addresses, address.hasMistypedScheme) {
		return s.wrapError("cannot connect to", errors.New("a URL is written as nats://HOST:PORT"))
	}
	for _, path := range append(s.SecretFiles(), s.CA) {
		if path == "" {
			continue
		}
		if _, err := os.Stat(path); err != nil {
			return diag.FileError(path, err)
		}
	}
	if (s.Cert == "") != (s.Key == "") {
		return diag.Errorf(diag.Pos{}, "a client certificate needs both --tlscert and --tlskey")
	}
	return nil
}

// options returns the client's options for logging in.
func (s Server) options() ([]nats.Option, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	var options []nats.Option
	addIfSet := func(setting string, option nats.Option) {
		if setting != "" {
			options = append(options, option)
		}
	}
	addIfSet(s.User, nats.UserInfo(s.User, s.Password))
	addIfSet(s.Token, nats.Token(s.Token))
	addIfSet(s.Creds, nats.UserCredentials(s.Creds))
	addIfSet(s.CA, nats.RootCAs(s.CA))
	addIfSet(s.Cert, nats.ClientCert(s.Cert, s.Key))
	if s.NKey == "" {
		return options, nil
	}
	nkey, err := nats.NkeyOptionFromSeed(s.NKey)
	if err != nil {
		return nil, diag.Errorf(diag.Pos{File: s.NKey}, "not the seed of an NKey")
	}
	return append(options, nkey), nil
}

// address is one server's URL in three parts, any of which may be empty.
// The login is all that comes before the last "@", whatever a URL parser would make of it, so that no part of it is ever shown.
type address struct{ scheme, login, host string }

// parseAddresses splits a list of URLs. It splits only at a comma before a scheme, because a password may hold a comma.
func parseAddresses(list string) []address {
	commaBeforeScheme := regexp.MustCompile(`,(\s*\w+://)`)
	threeParts := regexp.MustCompile(`(?s)^(\s*\w+://)?(.*@)?(.*)$`)
	separated := commaBeforeScheme.ReplaceAllString(list, "\x00$1")
	var addresses []address
	for one := range strings.SplitSeq(separated, "\x00") {
		match := threeParts.FindStringSubmatch(one)
		addresses = append(addresses, address{scheme: match[1], login: match[2], host: match[3]})
	}
	return addresses
}

// hasUnescapedLogin reports whether the client would take part of the login for a host, or quote it in an error.
func (a address) hasUnescapedLogin() bool {
	if a.login == "" {
		return false
	}
	firstHost, _, _ := strings.Cut(a.host, ",")
	_, err := url.Parse("nats://" + a.login + strings.TrimSpace(firstHost))
	return err != nil || strings.ContainsAny(a.login, "/?#,")
}

// hasMistypedScheme is true of "nats//host", in which the client would take "nats" for the name of a host.
func (a address) hasMistypedScheme() bool { return a.scheme == "" && strings.Contains(a.host, "//") }
