package cli

import (
	"cmp"
	"errors"
	"os"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/gavel-judge/gavel/judge/internal/cluster"
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/engine"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
	"github.com/gavel-judge/gavel/judge/internal/units"
)

// serverFlags have the names, and the variables, that NATS's own tools use.
func serverFlags() []cli.Flag {
	return []cli.Flag{
		valueFlag("nats", "the `URL` of a NATS server with JetStream, where the workers are"),
		valueFlag("creds", "a NATS credentials `FILE`"),
		valueFlag("nkey", "a `FILE` with the seed of an NKey"),
		valueFlag("tlsca", "the `FILE` of the authority that signed the server's certificate"),
		valueFlag("tlscert", "the `FILE` of a client certificate"),
		valueFlag("tlskey", "the `FILE` of its key"),
	}
}

// coordinatorFlags are those of the commands that can send their judging to workers.
func coordinatorFlags() []cli.Flag {
	return append(serverFlags(), valueFlag("wait", "wait this `TIME` for a worker to appear (default: 5s)"))
}

// server reads the serverFlags, and the environment variables that stand in for them.
func (f flagValues) server() cluster.Server {
	return cluster.Server{
		URL:      f.String("nats"),
		User:     os.Getenv("NATS_USER"),
		Password: os.Getenv("NATS_PASSWORD"),
		Token:    os.Getenv("NATS_TOKEN"),
		Creds:    cmp.Or(f.String("creds"), os.Getenv("NATS_CREDS")),
		NKey:     cmp.Or(f.String("nkey"), os.Getenv("NATS_NKEY")),
		CA:       cmp.Or(f.String("tlsca"), os.Getenv("NATS_CA")),
		Cert:     cmp.Or(f.String("tlscert"), os.Getenv("NATS_CERT")),
		Key:      cmp.Or(f.String("tlskey"), os.Getenv("NATS_KEY")),
	}
}

// coordinatorOptions reads the coordinatorFlags.
func (f flagValues) coordinatorOptions() (cluster.Options, error) {
	options := cluster.Options{Server: f.server(), WorkerWait: 5 * time.Second, AckWait: 20 * time.Second}
	var err error
	written := os.Getenv("GAVEL_ACK_WAIT")
	if written != "" {
		options.AckWait, err = units.ParseDuration(written)
	}
	if err != nil {
		err = diag.Errorf(diag.Pos{}, "GAVEL_ACK_WAIT: %v", err)
	}
	err = errors.Join(err, parseFlag(f, "wait", &options.WorkerWait, units.ParseDuration))
	return options, err
}

// openEngineWithWorkers opens the engine. If --nats was given, the engine sends submissions to workers.
func openEngineWithWorkers(c *call) (*engine.Engine, error) {
	if !c.flags.IsSet("nats") {
		for _, flag := range coordinatorFlags() {
			name := flag.Names()[0]
			if c.flags.IsSet(name) {
				return nil, diag.Errorf(diag.Pos{}, "--%s needs --nats", name)
			}
		}
		return c.openEngine()
	}
	options, err := c.flags.coordinatorOptions()
	if err != nil {
		return nil, err
	}
	c.engineOptions.Secrets = options.SecretFiles()
	e, err := c.openEngine()
	if err != nil {
		return nil, err
	}
	c.showStage("looking for workers")
	c.setDisplay(terminal.NoticeWarnings{Printer: c.err})
	c.coordinator, err = cluster.Connect(c.ctx, e, options)
	if err != nil {
		return nil, err
	}
	e.Remote = c.coordinator
	return e, nil
}
