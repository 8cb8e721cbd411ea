package exercise

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"plotsphere/photos"
	"plotsphere/photos/tabular"
	"plotsphere/sphere/work"
)

// Class is the marks of all that was handed in.
type Class []*Marks

// MarkClass marks projects, and folders of projects. One that cannot be marked gets its Failure, and stops no other;
// that none can be is an error.
func (k *Key) MarkClass(ctx context.Context, paths []string, progress work.Progress) (class Class, err error) {
	var projects []string
	for _, path := range paths {
		projects = append(projects, projectsIn(path)...)
	}
	for i := 0; i < len(projects) && ctx.Err() == nil; i++ {
		progress.Report("Grading "+filepath.Base(projects[i]), float64(i)/float64(len(projects)))
		class = append(class, k.MarkProject(projects[i]))
	}
	if len(class) > 0 && len(class.Failures()) == len(class) {
		return nil, class[0].Failure
	}
	return class, ctx.Err()
}

// projectsIn returns the subfolders of a folder that holds projects, and otherwise the path itself.
func projectsIn(path string) (folders []string) {
	entries, _ := os.ReadDir(path)
	for _, entry := range entries {
		if folder := filepath.Join(path, entry.Name()); photos.IsProject(folder) && !strings.HasPrefix(entry.Name(), ".") {
			folders = append(folders, folder)
		}
	}
	if photos.HoldsProject(path) || !slices.ContainsFunc(folders, photos.HoldsProject) {
		return []string{path}
	}
	return folders
}

// Failures says why each project that has no marks has none.
func (c Class) Failures() (reasons []string) {
	for _, marks := range c {
		if marks.Failure != nil {
			reasons = append(reasons, marks.Failure.Error())
		}
	}
	return reasons
}

// Files returns all that was handed in, which no output may replace.
func (c Class) Files() (files []string) {
	for _, marks := range c {
		files = append(append(files, marks.Project), marks.Files...)
	}
	return files
}

// Table has a row for each project. One that could not be marked has no points, which is not none.
func (c Class) Table() tabular.Table {
	whole := func(name, meaning string, value func(*Marks) int) tabular.Field[*Marks] {
		return tabular.Cells(name, "", meaning, func(m *Marks) tabular.Cell {
			if m.Failure != nil {
				return tabular.Cell{}
			}
			return tabular.Count(value(m))
		})
	}
	count := func(name string, outcome Outcome) tabular.Field[*Marks] {
		return whole(name, "how many answers are marked so", func(m *Marks) int { return m.Count(outcome) })
	}
	return tabular.Of("Marks", []tabular.Field[*Marks]{
		tabular.Words("project", "the project that was handed in", func(m *Marks) string { return m.Project }),
		tabular.Words("student", "who gave the verdicts", func(m *Marks) string { return m.Student }),
		whole("points", "2 for a fault named, 1 for one noticed, and 1 off for a false alarm", func(m *Marks) int { won, _ := m.Score(); return won }),
		whole("out_of", "the most that could be won", func(m *Marks) int { _, most := m.Score(); return most }),
		count("named", Named), count("noticed", Noticed), count("missed", Missed), count("false_alarms", FalseAlarm),
	}, c)
}
