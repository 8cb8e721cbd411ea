package exercise

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"plotsphere/photos"
	"plotsphere/photos/check"
	"plotsphere/photos/demo"
	"plotsphere/photos/tabular"
	"plotsphere/scene/plot"
)

// Outcome is how one answer, or the lack of one, is marked.
type Outcome string

// The outcomes.
const (
	Named      Outcome = "named"       // a fault, with the right verdict
	Noticed    Outcome = "noticed"     // a fault, with the verdict of another
	Missed     Outcome = "missed"      // a fault that some photo shows
	FalseAlarm Outcome = "false alarm" // a sound tree that was doubted, or a stem where there is none
)

var points = map[Outcome]int{Named: 2, Noticed: 1, FalseAlarm: -1}

// Answer is one fault or false alarm.
type Answer struct {
	demo.TrueTree
	Given   check.Verdict // empty if there was none
	Outcome Outcome
}

// Marks is one student's result.
type Marks struct {
	Project, Student string
	Answers          []Answer
	Files            []string // the project's, which no output may replace
	Failure          error    // why it has no marks
}

// sameStem is how far, in metres, a stem that a student adds may be from the real one. One photo places it no better.
const sameStem = 1.5

// MarkProject marks the verdicts that people gave in a project. The automatic check's suggestions count only once they are accepted.
func (k *Key) MarkProject(path string) *Marks {
	project, err := photos.Read(path)
	if err != nil {
		return &Marks{Project: path, Failure: err}
	}
	doc, marks := project.Document(), &Marks{Project: path, Files: project.Files()}
	stand := doc.Plot()
	if !k.fits(stand.Latest()) {
		marks.Failure = fmt.Errorf("cannot grade %s: its trees are not those of this key; use the key that was made with it", path)
		return marks
	}
	given := map[string]check.Verdict{}
	var students []string
	var added []photos.Stem
	for _, c := range doc.Verdicts(stand.Latest()).Cases {
		if c.Decision == nil {
			continue
		}
		if students = append(students, c.Decision.By); c.Index >= 0 {
			given[c.Name] = c.Final()
		} else if c.Final() == check.Unmapped {
			added = append(added, c.Stem)
		}
	}
	slices.Sort(students)
	marks.Student = strings.Join(slices.Compact(students), ", ")
	for _, stem := range added {
		if tree, found := k.offTheMap(stem); found {
			given[tree.ID] = cmp.Or(given[tree.ID], check.Unmapped)
		} else if stand.Outside(stem.Local(stand)) <= 0 && stem.DiameterCM >= stand.MinDiameterCM { // the census leaves out the rest by design
			marks.Answers = append(marks.Answers, Answer{demo.TrueTree{State: "no such stem", X: stem.X, Y: stem.Y}, check.Unmapped, FalseAlarm})
		}
	}
	for _, tree := range k.Trees {
		if outcome := judge(tree, given[tree.ID]); outcome != "" {
			marks.Answers = append(marks.Answers, Answer{tree, given[tree.ID], outcome})
		}
	}
	order := []Outcome{Named, Noticed, Missed, FalseAlarm}
	slices.SortStableFunc(marks.Answers, func(a, b Answer) int { return slices.Index(order, a.Outcome) - slices.Index(order, b.Outcome) })
	return marks
}

// judge returns no outcome for a sound tree that was not doubted, or a fault that no photo shows.
func judge(tree demo.TrueTree, given check.Verdict) Outcome {
	switch {
	case tree.State == sound && given.Flagged():
		return FalseAlarm
	case tree.State == sound || len(tree.InViewFrom) == 0:
		return ""
	case string(given) == tree.State:
		return Named
	case given.Flagged():
		return Noticed
	}
	return Missed
}

// fits reports whether a census is the key's: most of its sound trees stand where they really do.
func (k *Key) fits(census *plot.Census) bool {
	agreeing := 0
	for _, tree := range k.Trees {
		if i, err := photos.FindTree(census, tree.ID); err == nil && census.Trees[i].Position().Sub(plot.Point{X: tree.X, Y: tree.Y}).Norm() < 0.5 {
			agreeing++
		}
	}
	return 2*agreeing > len(k.Trees)
}

// offTheMap returns the nearest tree that stands where the map has none.
func (k *Key) offTheMap(stem photos.Stem) (nearest demo.TrueTree, found bool) {
	least := sameStem
	for _, tree := range k.Trees {
		state := check.Verdict(tree.State)
		if away := math.Hypot(tree.X-stem.X, tree.Y-stem.Y); away <= least && (state == check.Unmapped || state == check.Displaced) {
			nearest, found, least = tree, true, away
		}
	}
	return nearest, found
}

// Count returns how many answers have an outcome.
func (m *Marks) Count(outcome Outcome) int {
	return len(slices.DeleteFunc(slices.Clone(m.Answers), func(a Answer) bool { return a.Outcome != outcome }))
}

// Score returns the points that were won, never below 0, and the most that could be.
func (m *Marks) Score() (won, most int) {
	for _, answer := range m.Answers {
		won += points[answer.Outcome]
	}
	return max(won, 0), points[Named] * (len(m.Answers) - m.Count(FalseAlarm))
}

// String sums the marks up in a sentence.
func (m *Marks) String() string {
	won, most := m.Score()
	return fmt.Sprintf("%d of %d points. Faults named: %d; noticed: %d; missed: %d. False alarms: %d.",
		won, most, m.Count(Named), m.Count(Noticed), m.Count(Missed), m.Count(FalseAlarm))
}

// Table lists the answers.
func (m *Marks) Table() tabular.Table {
	return tabular.Of("Answers", []tabular.Field[Answer]{
		tabular.Words("tree", "its id; empty if the census lacks it", func(a Answer) string {
			if check.Verdict(a.State) == check.Unmapped {
				return ""
			}
			return a.ID
		}),
		tabular.Numbers("x_m", "m", "where it really is", 1, func(a Answer) float64 { return a.X }),
		tabular.Numbers("y_m", "m", "where it really is", 1, func(a Answer) float64 { return a.Y }),
		tabular.Words("truth", "what is true of it", func(a Answer) string { return a.State }),
		tabular.Words("seen_from", "the photo points that show it", func(a Answer) string { return strings.Join(a.InViewFrom, " ") }),
		tabular.Words("given", "the student's verdict", func(a Answer) string { return string(a.Given) }),
		tabular.Words("outcome", "how that is marked", func(a Answer) string { return string(a.Outcome) }),
	}, m.Answers)
}

// Table lists the faults to find.
func (k *Key) Table() tabular.Table {
	var faults Marks
	for _, tree := range k.Faults() {
		faults.Answers = append(faults.Answers, Answer{TrueTree: tree})
	}
	return faults.Table().Only("tree", "x_m", "y_m", "truth", "seen_from")
}
