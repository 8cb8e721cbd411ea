package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"plotsphere/sphere/must"
)

func TestAnExerciseIsMadeAnsweredAndGraded(t *testing.T) {
	t.Chdir(t.TempDir())
	var made struct {
		Faults []struct{ Tree, Truth string }
	}
	if err := json.Unmarshal([]byte(succeed(t, "exercise", "week3", "--seed", "4711", "--json")), &made); err != nil || len(made.Faults) < 10 {
		t.Fatalf("the exercise has %d faults: %v", len(made.Faults), err)
	}
	if document := string(must.Get(os.ReadFile("week3/project.json"))); strings.Contains(document, `"seed`) || strings.Contains(document, made.Faults[0].Truth) {
		t.Error("the project gives its answers away")
	}
	if err := errors.Join(os.CopyFS("in/a", os.DirFS("week3")), os.CopyFS("in/c", os.DirFS("week3")), os.Mkdir("in/b", 0o755)); err != nil {
		t.Fatal(err)
	}
	succeed(t, "compare", "in/a", "-o", "view.jpg", "--size", "200x100")
	answers, mapped := []string{"decide", "in/a", "--by", "A"}, 0
	for _, fault := range made.Faults {
		if fault.Tree != "" {
			answers, mapped = append(answers, "--verdict", fault.Tree+"="+fault.Truth), mapped+1
		}
	}
	succeed(t, answers...)
	succeed(t, "grade", "in", "--key", "week3-key.json", "-o", "marks.csv")
	all := len(made.Faults)
	want := fmt.Sprintf("in/a,A,%d,%d,%d,0,%d,0\nin/b,,,,,,,\nin/c,,0,%[2]d,0,0,%[5]d,0\n", 2*mapped, 2*all, mapped, all-mapped, all)
	if marks := filepath.ToSlash(string(must.Get(os.ReadFile("marks.csv")))); !strings.HasSuffix(marks, want) {
		t.Errorf("the marks are\n%swant\n%s", marks, want)
	}
	refuse(t, "not a project", "grade", "in/b", "--key", "week3-key.json")
}
