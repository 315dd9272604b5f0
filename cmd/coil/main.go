// Command coil is a snake arena. Run "coil serve" and open the link that it prints.
package main

import "github.com/coil-arena/coil/internal/cli"

func main() { cli.Main() }
