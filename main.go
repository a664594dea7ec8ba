// Evenstep shows motion that is smooth at any refresh rate, and measures monitors with it.
package main

import (
	"os"

	"github.com/evenstep/evenstep/internal/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:], os.Stdout, os.Stderr)) }
