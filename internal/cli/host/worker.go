package host

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/coil-arena/coil/internal/cli/command"
	"github.com/coil-arena/coil/internal/cli/terminal"
	"github.com/coil-arena/coil/internal/league"
	"github.com/coil-arena/coil/internal/league/queue"
)

// jobsFlag is how many queued games a process plays at once.
type jobsFlag struct{ jobs, least int }

func (j *jobsFlag) register(flags *pflag.FlagSet, least int, more string) {
	j.least = least
	flags.IntVar(&j.jobs, "jobs", league.UsualJobs(), "the most queued games to play at once; fewer are taken while they could not be timed fairly"+more)
}

func (j *jobsFlag) config(cmd *cobra.Command, logging logFlags) (league.Config, error) {
	if j.jobs < j.least || j.jobs > queue.MaxJobs {
		return league.Config{}, fmt.Errorf("--jobs is %d, but must be from %d to %d", j.jobs, j.least, queue.MaxJobs)
	}
	log, err := logging.open(cmd.ErrOrStderr())
	return league.Config{Jobs: j.jobs, Log: log}, err
}

func newWorkerCommand() *cobra.Command {
	var data dataFlags
	var jobs jobsFlag
	var log logFlags
	cmd := &cobra.Command{
		Use:   "worker",
		Short: "Play a server's queued games on another machine",
		Long: `Play the queued games of the server that has the same Postgres database.

Start or stop any number at any time: the games of one that goes are played again by another.
A flag can also be set in the environment: COIL_DATABASE for --database.`,
		Example: "  coil worker --database postgres://coil@db.example.com/coil",
		Args:    command.Needs(),
		PreRunE: command.FlagsFromEnvironment,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if data.database == "" {
				return errors.New(`give the server's Postgres database with --database; on SQLite, "coil serve" plays the games itself`)
			}
			config, err := jobs.config(cmd, log)
			if err != nil {
				return err
			}
			games, err := data.open(cmd.Context())
			if err != nil {
				return err
			}
			defer games.Close()
			part, err := league.Open(cmd.Context(), games, config)
			if err != nil {
				return err
			}
			defer part.Close()
			terminal.Say(cmd.OutOrStdout(), "Playing up to %d games at once from %v", config.Jobs, games)
			<-cmd.Context().Done()
			return nil
		},
	}
	cmd.Flags().StringVar(&data.database, "database", "", "the `URL` of the server's Postgres database")
	jobs.register(cmd.Flags(), 1, "")
	log.register(cmd)
	return cmd
}
