package host

import (
	"fmt"
	"io"
	"log/slog"

	"github.com/spf13/cobra"

	"github.com/coil-arena/coil/internal/text/spell"
)

// The values of --log-format and --log-level.
var (
	LogFormats = []string{"text", "json"}
	LogLevels  = []string{"debug", "info", "warn", "error"}
)

// logFlags say what a long-running command logs.
type logFlags struct{ format, level string }

func (l *logFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&l.format, "log-format", "text", "the `FORMAT` of the log on standard error: text or json")
	cmd.Flags().StringVar(&l.level, "log-level", "info", "the least `LEVEL` to log: debug (every request), info, warn or error")
}

func (l *logFlags) open(out io.Writer) (*slog.Logger, error) {
	var level slog.Level
	if level.UnmarshalText([]byte(l.level)) != nil {
		return nil, fmt.Errorf("--log-level: %w", spell.Unknown("level", l.level, LogLevels))
	}
	switch options := (&slog.HandlerOptions{Level: level}); l.format {
	case "text":
		return slog.New(slog.NewTextHandler(out, options)), nil
	case "json":
		return slog.New(slog.NewJSONHandler(out, options)), nil
	}
	return nil, fmt.Errorf("--log-format: %w", spell.Unknown("format", l.format, LogFormats))
}
