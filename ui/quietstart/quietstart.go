// Package quietstart silences the log while other packages initialise. Under the C locale
// Fyne logs three lines about it before main starts, although it then works in English.
// Go initialises this package first because it needs so little.
package quietstart

import (
	"io"
	"log"
	"os"
)

func init() { log.SetOutput(io.Discard) }

// End lets the log speak again.
func End() { log.SetOutput(os.Stderr) }
