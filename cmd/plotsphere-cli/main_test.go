package main

import (
	"encoding/json"
	"strings"
	"testing"
)

// succeed runs a command line that must work, and returns its standard output.
func succeed(t *testing.T, args ...string) string {
	t.Helper()
	var stdout, stderr strings.Builder
	if status := run(t.Context(), args, &stdout, &stderr); status != 0 {
		t.Fatalf("%v failed: %s", args, &stderr)
	}
	return stdout.String()
}

// decode runs a command line with --json, and returns its result.
func decode[T any](t *testing.T, args ...string) (result T) {
	t.Helper()
	if err := json.Unmarshal([]byte(succeed(t, append(args, "--json")...)), &result); err != nil {
		t.Fatal(err)
	}
	return result
}

// refuse runs a command line that must fail with one message holding cause, and print no result.
func refuse(t *testing.T, cause string, args ...string) {
	t.Helper()
	var stdout, stderr strings.Builder
	status := run(t.Context(), args, &stdout, &stderr)
	if message := stderr.String(); status == 0 || stdout.Len() > 0 || !strings.Contains(message, cause) || strings.Count(message, "plotsphere-cli:") != 1 {
		t.Errorf("%v: status %d, output %q, message %q; want a failure that names %q", args, status, &stdout, message, cause)
	}
}

func TestUnknownOptionIsRefused(t *testing.T) {
	refuse(t, "unknown flag", "--colour")
}
