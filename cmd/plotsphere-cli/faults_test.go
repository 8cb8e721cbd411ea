//go:build unix

package main

import (
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"plotsphere/sphere/must"
)

// handicapVariable makes the test binary the program, with a handicap that no test could take back.
const handicapVariable = "PLOTSPHERE_TEST_HANDICAP"

func TestMain(m *testing.M) {
	var err error
	switch os.Getenv(handicapVariable) {
	case "":
		syscall.Umask(0o022) // a handicapped run reads as another user
		os.Exit(m.Run())
	case "no room": // as a full disk does, it lets a write begin and then fails it
		err = syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 100, Max: 100})
	case "no privilege":
		const nobody = 65534
		if os.Geteuid() == 0 {
			err = syscall.Setuid(nobody)
		}
	}
	if err != nil {
		panic(err)
	}
	main()
}

// self is this program. os.Executable would need /proc, which a bare root lacks.
var self = must.Get(filepath.Abs(os.Args[0]))

// handicapped runs a command line as a process, and checks that what it prints holds a text.
func handicapped(t *testing.T, handicap string, succeeds bool, want string, args ...string) {
	t.Helper()
	program := exec.CommandContext(t.Context(), self, args...)
	program.Env = append(os.Environ(), handicapVariable+"="+handicap)
	if said, err := program.CombinedOutput(); (err == nil) != succeeds || !strings.Contains(string(said), want) {
		t.Errorf("%v with %s: %v, %q; want %q", args, handicap, err, said, want)
	}
}

// inFolderWithProject moves to a folder that anyone can enter, with a project called plot, and returns what tells if anything there changes.
func inFolderWithProject(t *testing.T) (unchanged func()) {
	t.Helper()
	dir := t.TempDir()
	t.Chdir(dir)
	if err := errors.Join(os.Chmod(filepath.Dir(dir), 0o755), os.WriteFile("trees.csv", []byte("id,x,y,dbh_cm\n1,0,0,30\n2,20,1,30\n3,9,20,30\n"), 0o644)); err != nil {
		t.Fatal(err)
	}
	succeed(t, "new", "plot", "--trees", "trees.csv")
	succeed(t, "point", "plot", "P1", "--add", "--at", "5,5")
	succeed(t, "export", "plot", "-o", "poses.csv", "--table", "poses")
	contents := func() map[string]string {
		all := map[string]string{}
		for _, path := range slices.Concat(must.Get(filepath.Glob("*")), must.Get(filepath.Glob("*/*"))) {
			content, _ := os.ReadFile(path) // a folder has none
			all[path] = string(content)
		}
		return all
	}
	before := contents()
	return func() {
		if after := contents(); !maps.Equal(before, after) {
			t.Errorf("the files have changed, and are now %v", slices.Sorted(maps.Keys(after)))
		}
	}
}

func TestAWriteThatRunsOutOfRoomLosesAndLeavesNothing(t *testing.T) {
	check := inFolderWithProject(t)
	defer check()
	for range 10 { // the save in the background races the exit, and the next run would sweep up after it
		handicapped(t, "no room", false, "project.json: file too large", "point", "plot", "P1", "--heading", "3")
		check()
	}
	handicapped(t, "no room", false, "cannot write poses.csv", "export", "plot", "-o", "poses.csv")
	handicapped(t, "no room", false, "file too large", "new", "other", "--trees", "trees.csv")
}

func TestAReadOnlyFolderIsReadButRefusesWork(t *testing.T) {
	defer inFolderWithProject(t)()
	lock := func(mode os.FileMode) {
		if err := errors.Join(os.Chmod("plot/.lock", 0o666), os.Chmod("plot", mode), os.Chmod(".", mode)); err != nil {
			t.Fatal(err)
		}
	}
	lock(0o555)
	defer lock(0o755)
	handicapped(t, "no privilege", true, "P1", "point", "plot")
	handicapped(t, "no privilege", false, "it can only be read", "point", "plot", "P1", "--heading", "3")
	handicapped(t, "no privilege", false, "a folder that you may write to", "report", "plot", "-o", "report.html")
	handicapped(t, "no privilege", false, "cannot write other: permission denied", "new", "other", "--trees", "trees.csv")
}

func TestAMovedOrDamagedProjectSaysTheWayOut(t *testing.T) {
	inFolderWithProject(t)
	if err := errors.Join(os.Rename("plot", "moved"), os.Truncate("moved/project.json", 40)); err != nil {
		t.Fatal(err)
	}
	refuse(t, "if it was moved", "point", "plot")
	refuse(t, "plotsphere-cli repair", "point", "moved")
	succeed(t, "repair", "moved")
	if points := succeed(t, "point", "moved"); !strings.Contains(points, "P1") {
		t.Errorf("the points are %q", points)
	}
	refuse(t, "width above 0", "export", "moved", "-o", "sphere.jpg", "--width", "-3")
}
