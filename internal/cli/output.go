package cli

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/coil-arena/coil/internal/gamefile"
	"github.com/coil-arena/coil/internal/record"
)

// outputLog is the file of --output. Without that flag it writes nothing.
type outputLog struct {
	lines *gamefile.Log
	file  *os.File // nil for standard output
}

func createLog(cmd *cobra.Command, path string, h *record.Header) (log outputLog, err error) {
	out := cmd.OutOrStdout()
	switch path {
	case "":
		return log, nil
	case "-":
	default:
		if log.file, err = os.Create(path); err != nil {
			return log, fileError(err)
		}
		out = log.file
	}
	if log.lines, err = gamefile.NewLog(out, h); err != nil {
		err = errors.Join(fileError(err), log.close(record.Frame{}, nil))
	}
	return log, err
}

func (l outputLog) add(f record.Frame) error {
	if l.lines == nil {
		return nil
	}
	return fileError(l.lines.Add(f))
}

// close writes no result for a game that has none, which marks the log as cut short.
func (l outputLog) close(last record.Frame, result *record.Result) (err error) {
	if l.lines != nil && result != nil {
		err = l.lines.Finish(last, *result)
	}
	if l.file != nil {
		err = errors.Join(err, l.file.Close())
	}
	return fileError(err)
}
