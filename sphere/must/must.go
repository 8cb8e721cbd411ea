// Package must shortens tests: a step that is not under test panics if it fails.
package must

// Get returns the value of a call that may not fail.
func Get[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
