// Package corpus finds the real photos and plots that some tests and benchmarks use.
// They belong to others and are not part of the project.
package corpus

import (
	"os"
	"path/filepath"
	"testing"
)

// Path returns a file of the corpus. It skips the test if PLOTSPHERE_CORPUS is not set.
func Path(t testing.TB, name string) string {
	t.Helper()
	folder := os.Getenv("PLOTSPHERE_CORPUS")
	if folder == "" {
		t.Skip("needs the corpus: set PLOTSPHERE_CORPUS to its folder")
	}
	return filepath.Join(folder, filepath.FromSlash(name))
}
