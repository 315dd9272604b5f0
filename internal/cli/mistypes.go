package cli

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/coil-arena/coil/internal/text/spell"
)

// checkDashes catches a long flag with one dash, which would be read as a short one and its value.
func checkDashes(root *cobra.Command, args []string) error {
	cmd, _, err := root.Find(args)
	if err != nil {
		return nil //nolint:nilerr // running it gives the same error, with suggestions
	}
	for _, arg := range args {
		if arg == "--" {
			break
		}
		word, _, _ := strings.Cut(arg, "=")
		if name, ok := strings.CutPrefix(word, "-"); ok && cmd.Flags().Lookup(name) != nil {
			return fmt.Errorf("%s needs two dashes: -%s", word, arg)
		}
	}
	return nil
}

// explainFlag says what to type in place of a flag or value that was refused.
func explainFlag(cmd *cobra.Command, err error) error {
	if bad, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		flag, number := bad.GetFlag(), "100"
		if f, err := strconv.ParseFloat(bad.GetValue(), 64); err == nil && math.Abs(f) < 1e9 {
			number = strconv.Itoa(int(f))
		}
		wanted := map[string]string{"int": "a whole number, such as " + number, "duration": "a time with its unit, such as 30s", "bool": "true or false"}
		if want, ok := wanted[strings.TrimSuffix(flag.Value.Type(), "64")]; ok {
			return fmt.Errorf("--%s is %q, but must be %s", flag.Name, bad.GetValue(), want)
		}
	}
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok && unknown.GetSpecifiedShortnames() == "" {
		var known []string
		cmd.Flags().VisitAll(func(flag *pflag.Flag) { known = append(known, flag.Name) })
		// Of two that are as near, one that starts the same is likelier.
		slices.SortStableFunc(known, func(a, b string) int {
			rank := map[bool]int{true: -1}
			return rank[strings.HasPrefix(a, unknown.GetSpecifiedName())] - rank[strings.HasPrefix(b, unknown.GetSpecifiedName())]
		})
		if meant, ok := spell.Nearest(unknown.GetSpecifiedName(), known); ok {
			return fmt.Errorf("%w; did you mean --%s?", err, meant)
		}
	}
	return fmt.Errorf("%w; see %q", err, cmd.CommandPath()+" --help")
}
