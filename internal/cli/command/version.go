package command

import (
	"cmp"
	"runtime/debug"
)

// release is set by the linker, for "make dist".
var release string

// Version otherwise comes from the tag or commit that Go has stamped the binary with.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "(devel)" {
		return cmp.Or(release, info.Main.Version, "devel")
	}
	return cmp.Or(release, "devel")
}
