package author

import (
	"compress/gzip"
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/coil-arena/coil/internal/cli/command"
	"github.com/coil-arena/coil/internal/formats/coilfile"
	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/internal/formats/jsongame"
	"github.com/coil-arena/coil/record"
)

// outputLog is the file of --output. Without that flag it writes nothing.
type outputLog struct {
	lines  *jsongame.Log
	record *coilfile.Encoder // in place of lines, for a .coil file
	packer *gzip.Writer
	file   *os.File // nil for standard output
}

func createLog(cmd *cobra.Command, path string, h *record.Header, first record.Frame) (log outputLog, err error) {
	var out io.Writer
	switch path {
	case "":
		return log, nil
	case "-":
		out = cmd.OutOrStdout()
	default:
		if log.file, err = os.Create(path); err != nil {
			return log, command.FileError(err)
		}
		out = log.file
	}
	if endingOf(path) == "coil" {
		log.packer = gzip.NewWriter(out)
		log.record = coilfile.NewEncoder(log.packer, gamefile.Of(record.New(*h, first)))
	} else if log.lines, err = jsongame.NewLog(out, h); err != nil {
		err = errors.Join(command.FileError(err), log.close(record.Frame{}, nil))
	}
	return log, err
}

func (l outputLog) add(f record.Frame) error {
	switch {
	case l.record != nil:
		l.record.Add(f)
	case l.lines != nil:
		return command.FileError(l.lines.Add(f))
	}
	return nil
}

// close writes no result for a game that has none, which marks the log as cut short.
func (l outputLog) close(last record.Frame, result *record.Result) (err error) {
	switch {
	case l.record != nil:
		err = errors.Join(l.record.End(result), l.packer.Close())
	case l.lines != nil && result != nil:
		err = l.lines.Finish(last, *result)
	}
	if l.file != nil {
		err = errors.Join(err, l.file.Close())
	}
	return command.FileError(err)
}
