package cli

import (
	"cmp"
	"errors"
	"os"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/gavel-judge/gavel/judge/internal/cluster"
	"github.com/gavel-judge/gavel/judge/internal/diag"
	"github.com/gavel-judge/gavel/judge/internal/render/terminal"
	"github.com/gavel-judge/gavel/judge/internal/sandbox"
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

func coordinatorFlags() []cli.Flag {
	return append(serverFlags(), valueFlag("wait", "wait this `TIME` for a worker to appear (default: 5s)"))
}

func (c *call) server() cluster.Server {
	either := func(flag, variable string) string { return cmp.Or(c.flags.String(flag), os.Getenv(variable)) }
	return cluster.Server{
		URL: c.flags.String("nats"), User: os.Getenv("NATS_USER"), Password: os.Getenv("NATS_PASSWORD"), Token: os.Getenv("NATS_TOKEN"),
		Creds: either("creds", "NATS_CREDS"), NKey: either("nkey", "NATS_NKEY"),
		CA: either("tlsca", "NATS_CA"), Cert: either("tlscert", "NATS_CERT"), Key: either("tlskey", "NATS_KEY"),
	}
}

// distrust makes the strict sandbox the default, for a command that runs strangers' code.
func (c *call) distrust() {
	if !c.flags.IsSet("sandbox") {
		c.options.Sandbox = sandbox.Strict
	}
}

// openCluster is openEngine, with submissions sent to workers if --nats was given.
func (c *call) openCluster() error {
	options := cluster.Options{Server: c.server(), WorkerWait: 5 * time.Second, AckWait: 20 * time.Second}
	if options.URL == "" {
		for _, flag := range coordinatorFlags() {
			if name := flag.Names()[0]; c.flags.IsSet(name) {
				return diag.Errorf(diag.Pos{}, "--%s needs --nats", name)
			}
		}
		_, err := c.openEngine()
		return err
	}
	var err error
	if written := os.Getenv("GAVEL_ACK_WAIT"); written != "" {
		if options.AckWait, err = units.ParseDuration(written); err != nil {
			err = diag.Errorf(diag.Pos{}, "GAVEL_ACK_WAIT: %v", err)
		}
	}
	if err = errors.Join(err, parseFlag(c, "wait", &options.WorkerWait, units.ParseDuration)); err != nil {
		return err
	}
	c.options.Secrets = options.SecretFiles()
	e, err := c.openEngine()
	if err != nil {
		return err
	}
	c.showStage("looking for workers")
	c.setDisplay(terminal.NoticeWarnings{Printer: c.err})
	c.coordinator, err = cluster.Connect(c.ctx, e, options)
	if err != nil {
		return err
	}
	e.Remote = c.coordinator
	return nil
}
