package cluster

import (
	"crypto/tls"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nkeys"

	"github.com/gavel-judge/gavel/judge/internal/store"
)

func (s *site) fails(p *process, code int, saying string) {
	s.Helper()
	if got := p.code(); got != code || !strings.Contains(p.String(), saying) {
		s.Errorf("exit code %d, want %d and %q:\n%s", got, code, saying, p)
	}
}

func TestNoOneIsLeftWaiting(t *testing.T) {
	t.Parallel()
	files := class(1)
	files["class/other.py"] = "print(2 * int(input()))"
	s := newSite(t, files)
	s.fails(s.grade("teacher", "--wait", "200ms"), 3, "no worker is connected")
	s.worker("a")
	rows := s.rows(s.grade("teacher", "--wait", "3s"), 3)
	if rows[0].Verdict != "JE" || !strings.Contains(rows[0].Note, "no worker has python") || rows[1].Verdict != "AC" {
		t.Errorf("%v: %s", rows, rows[0].Note)
	}
	plain := newSite(t, files, func(o *server.Options) { o.JetStream = false })
	plain.fails(plain.grade("teacher"), 3, "start the server with -js")
	plain.halt()
	plain.fails(plain.grade("teacher"), 3, "cannot connect")
}

func TestVerifyGivesTheSameReportOnWorkers(t *testing.T) {
	t.Parallel()
	s := newSite(t, map[string]string{
		"problems/p.yaml":                     "limits: {time: 200ms}\ninteractor: {program: judge.sh, protocol: icpc}",
		"problems/judge.sh":                   "cat $1; read said; [ $said = $(cat $1) ] && exit 42; exit 43",
		"cases/p/set.yaml":                    "cases: [{input: 1}, {input: 2}, {input: 3}, {input: 4}]",
		"reference/p/main.sh":                 "read n; echo $n",
		"reference/p/accepted/wrong.sh":       "read n; echo $((n % 3))",
		"reference/p/compile_error/broken.sh": "if",
		// The slow solution sleeps. If it computed, a busy host could add a warning about its margin to only one report.
		"reference/p/time_limit_exceeded/waits.sh": "sleep 60",
	})
	s.worker("a")
	var reports [2]struct {
		Problems []struct {
			Findings  []struct{ Severity, File string }
			Solutions []struct {
				Name, Verdict string
				OK            bool
				Cases         []struct {
					Verdict  string
					Dialogue []struct{ Text string }
				}
			}
		}
	}
	for i, flags := range [][]string{nil, {"--nats", s.url, "--wait", "30s"}} {
		p := s.start(fmt.Sprint("setter", i), append([]string{"verify", "--json"}, flags...)...)
		s.fails(p, 1, "expected AC, got WA on set/3")
		s.check(json.Unmarshal([]byte(p.String()), &reports[i]))
		if strings.Contains(p.String(), `"worker": "a"`) != (flags != nil) {
			t.Errorf("with %v, the report does not say where it was judged", flags)
		}
	}
	if here, there := fmt.Sprint(reports[0]), fmt.Sprint(reports[1]); here != there {
		t.Errorf("one machine gave\n%s\nand the cluster\n%s", here, there)
	}
}

func TestADamagedObjectIsNeverJudgedOn(t *testing.T) {
	t.Parallel()
	s := newSite(t, class(1))
	conn := s.connect()
	answer, err := store.Bytes([]byte("60\n")).Digest()
	s.check(err)
	s.check(conn.writeObject(t.Context(), object{answer, store.Bytes([]byte("61\n"))}))
	s.worker("a")
	if r := s.rows(s.grade("teacher"), 3)[0]; r.Verdict != "JE" || !strings.Contains(r.Note, "does not have the content") {
		t.Errorf("%v: %s", r, r.Note)
	}
	if r := s.rows(s.grade("teacher"), 0)[0]; r.Verdict != "AC" {
		t.Errorf("graded again: %v", r)
	}
}

func TestCredentialsAndTLS(t *testing.T) {
	t.Parallel()
	// The standard library's test server has a certificate for loopback.
	lender := httptest.NewTLSServer(nil)
	lender.Close()
	user, err := nkeys.CreateUser()
	if err != nil {
		t.Fatal(err)
	}
	public, _ := user.PublicKey()
	seed, _ := user.Seed()
	const password = "s3cret-word"
	files := class(1)
	files["ca.pem"] = string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw}))
	files["user.nk"] = string(seed)
	s := newSite(t, files, func(o *server.Options) {
		o.TLSConfig, o.TLSTimeout, o.AuthTimeout = &tls.Config{Certificates: lender.TLS.Certificates, MinVersion: tls.VersionTLS12}, 60, 60
		o.Users, o.Nkeys = []*server.User{{Username: "teacher", Password: password}}, []*server.NkeyUser{{Nkey: public}}
	})
	s.env = append(s.env, "NATS_CA=ca.pem", "UNRELATED="+password)
	s.write("class/nosy.sh", fmt.Sprintf("env >&2; cat '%s' >&2; exit 1", filepath.Join(s.dir, "user.nk")))
	worker := s.worker("a", "--nkey", "user.nk")
	as := func(login string) *process {
		return s.grade("teacher", "--nats", strings.Replace(s.url, "//", "//"+login+"@", 1), "--html", "report.html")
	}
	admitted, refused, garbled := as("teacher:"+password), as("teacher:"+password+"x"), as("teacher:"+password+"/%zz")
	s.rows(admitted, 0)
	s.fails(refused, 3, "Authorization Violation")
	s.fails(garbled, 3, "the URL is not valid")
	report, err := store.File(filepath.Join(s.dir, "report.html")).ReadAll()
	s.check(err)
	printed := fmt.Sprint(worker, admitted, refused, garbled, string(report))
	if !strings.Contains(printed, "TMPDIR=") || strings.Contains(printed, password) {
		t.Error("the submission's output is missing from the report, or the password was printed")
	}
	if strings.Contains(printed, string(seed)) && strings.Contains(admitted.String(), `"files": true`) {
		t.Error("a submission read the worker's key")
	}
}
