package photos

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"plotsphere/photos/check"
	"plotsphere/scene/plot"
)

// Verdicts is a census as the current check and people's decisions judge it.
type Verdicts struct {
	Doc    *Document
	Census *plot.Census
	// Checked says that the photos' findings are in it. Stale says that they were left out, since their inputs have changed.
	Checked, Stale bool
	// Cases are the trees that were in range or have been decided, in the census's order, and then the unmapped stems.
	Cases []*Case

	byTree map[int]*Case
}

// Case is one tree, or one stem that the census lacks.
type Case struct {
	Index    int    // in the census; -1 if it is unmapped
	Name     string // the tree's id; "new 1" and so on if it is unmapped
	Stem     Stem   // as mapped, or as found if it is unmapped
	Finding         // of the photos
	Decision *Decision
}

// Final returns a person's verdict, or else the photos' suggestion.
func (c *Case) Final() check.Verdict {
	if c.Decision != nil {
		return c.Decision.Verdict
	}
	return c.Verdict
}

// Doubtful reports whether the case belongs in the review queue: the photos, or a person, doubt the census.
func (c *Case) Doubtful() bool {
	return c.Verdict.Flagged() || c.Verdict == check.Unsure || c.Final().Flagged() || c.Final() == check.Unsure
}

// Story says what the photos suggest, and who decided otherwise or agreed.
func (c *Case) Story() string {
	switch d := c.Decision; {
	case d == nil:
		return c.Reason
	case d.Verdict == c.Verdict:
		return fmt.Sprintf("accepted by %s on %s: %s", d.By, d.Time.Format(time.DateOnly), c.Reason)
	case c.Verdict == "":
		return fmt.Sprintf("decided by %s on %s", d.By, d.Time.Format(time.DateOnly))
	default:
		return fmt.Sprintf("decided by %s on %s; the photos suggested %s: %s", d.By, d.Time.Format(time.DateOnly), c.Verdict.Words(), c.Reason)
	}
}

// Proposal returns the place and size that the photos propose for a displaced, wrongly sized or unmapped tree, or else nil.
func (c *Case) Proposal() *Measured {
	if slices.Contains([]check.Verdict{check.Displaced, check.WrongSize, check.Unmapped}, c.Final()) {
		return c.Measured
	}
	return nil
}

// sameStem is how near, in metres, an unmapped stem must be to one that a person has decided on, to be taken for it.
const sameStem = 0.7

// Verdicts returns the current verdicts on a census of the document's plot. It only reads what is stored.
func (d *Document) Verdicts(census *plot.Census) *Verdicts {
	review, in := d.review(), d.Plot()
	v := &Verdicts{Doc: d, Census: census, byTree: map[int]*Case{}}
	if review.Inputs != "" && review.Census == census.Label {
		v.Checked = review.Inputs == d.reviewInputs(census)
		v.Stale = !v.Checked
	}
	if !v.Checked && len(review.Decisions) == 0 {
		return v
	}
	index, unmapped := treeIndex(census, review.named()), []*Case{}
	for _, f := range review.Findings {
		if i, mapped := index[f.Tree]; v.Checked && mapped {
			v.byTree[i] = v.Of(i)
			v.byTree[i].Finding = f
		} else if v.Checked && f.Tree == "" {
			unmapped = append(unmapped, &Case{Index: -1, Stem: f.Measured.Stem, Finding: f})
		}
	}
	// Stems that people add are numbered after those that were found, so that no name changes.
	slices.SortStableFunc(unmapped, func(a, b *Case) int { return cmp.Compare(a.Stem.X, b.Stem.X) })
	for k := range review.Decisions {
		decision := &review.Decisions[k]
		near := func(c *Case) bool { return c.Stem.Local(in).Sub(decision.Stem.Local(in)).Norm() < sameStem }
		switch i, mapped := index[decision.Tree]; {
		case decision.Census != census.Label:
		case mapped && v.Of(i).Stem == decision.Stem:
			v.byTree[i] = v.Of(i)
			v.byTree[i].Decision = decision
		case decision.Tree != "":
		case slices.ContainsFunc(unmapped, near):
			unmapped[slices.IndexFunc(unmapped, near)].Decision = decision
		case decision.Verdict != check.Absent && !slices.ContainsFunc(census.Trees, func(t plot.Tree) bool { return t.Position().Sub(decision.Stem.Local(in)).Norm() < sameStem/2 }):
			unmapped = append(unmapped, &Case{Index: -1, Stem: decision.Stem, Decision: decision})
		}
	}
	for _, c := range v.byTree {
		v.Cases = append(v.Cases, c)
	}
	slices.SortFunc(v.Cases, func(a, b *Case) int { return a.Index - b.Index })
	for i, c := range unmapped {
		c.Name = fmt.Sprintf("new %d", i+1)
	}
	v.Cases = append(v.Cases, unmapped...)
	return v
}

// Of returns the case of any tree of the census. Before a check, one that nobody has decided has no verdict.
func (v *Verdicts) Of(index int) *Case {
	if c := v.byTree[index]; c != nil {
		return c
	}
	tree := &v.Census.Trees[index]
	c := &Case{Index: index, Name: tree.ID, Stem: stemAt(v.Doc.Plot(), tree.Position(), tree.BreastDiameterCM()), Finding: Finding{Tree: tree.ID}}
	if v.Checked && tree.Status.Standing() {
		c.Verdict, c.Reason = check.OutOfRange, fmt.Sprintf("no registered point is within %g m", v.Doc.CheckSettings().Range)
	}
	return c
}

// All returns the case of every standing tree, and then of the unmapped stems.
func (v *Verdicts) All() (cases []*Case) {
	for i := range v.Census.Trees {
		if v.Census.Trees[i].Status.Standing() {
			cases = append(cases, v.Of(i))
		}
	}
	return append(cases, v.Cases[len(v.byTree):]...)
}

// Named finds a tree by its id, or an unmapped stem by its name.
func (v *Verdicts) Named(name string) (*Case, error) {
	index, err := FindTree(v.Census, name)
	if err == nil {
		return v.Of(index), nil
	}
	bare := strings.NewReplacer(" ", "", "-", "").Replace
	if i := slices.IndexFunc(v.Cases, func(c *Case) bool { return c.Index < 0 && bare(c.Name) == bare(name) }); i >= 0 {
		return v.Cases[i], nil
	}
	return nil, err
}

// Count returns how many standing trees have each final verdict. Of the stems that the census lacks, it counts those that are Unmapped.
func (v *Verdicts) Count() map[check.Verdict]int {
	counts := map[check.Verdict]int{}
	for i := range v.Census.Trees {
		if v.Checked && v.byTree[i] == nil && v.Census.Trees[i].Status.Standing() {
			counts[check.OutOfRange]++
		}
	}
	for _, c := range v.Cases {
		if c.Index >= 0 || c.Final() == check.Unmapped {
			counts[c.Final()]++
		}
	}
	return counts
}

// Summary counts the verdicts in a sentence.
func (v *Verdicts) Summary() string {
	var parts []string
	counts := v.Count()
	for _, verdict := range check.Verdicts {
		if counts[verdict] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[verdict], verdict.Words()))
		}
	}
	state := "Not checked yet."
	if v.Stale {
		state = "The photos, their poses or the stand have changed since the last check; check again."
	}
	switch {
	case len(parts) == 0:
		return state
	case v.Checked:
		return strings.Join(parts, ", ") + "."
	}
	return state + " People have decided: " + strings.Join(parts, ", ") + "."
}

// Queue returns the doubtful cases, those that the photos were unsure of last.
func (v *Verdicts) Queue() []*Case {
	var flagged, unsure []*Case
	for _, c := range v.Cases {
		if c.Verdict == check.Unsure {
			unsure = append(unsure, c)
		} else if c.Doubtful() {
			flagged = append(flagged, c)
		}
	}
	return append(flagged, unsure...)
}

// BestVisit returns the visit that shows a case best: the check's choice, or else the nearest with a photo. It is nil if there is none.
func (v *Verdicts) BestVisit(c *Case) (best *Visit) {
	if _, best = v.Doc.Visit(c.Best); best != nil {
		return best
	}
	away := func(visit *Visit) float64 {
		return plot.Point{X: visit.Pose.X - c.Stem.X, Y: visit.Pose.Y - c.Stem.Y}.Norm()
	}
	for p := range v.Doc.Points {
		if visit := v.Doc.Points[p].Latest(); len(visit.Photos) > 0 && visit.Pose.Source != Unplaced && (best == nil || away(visit) < away(best)) {
			best = visit
		}
	}
	return best
}

// Decide returns the edit that records a person's verdict on a case, or withdraws it for an empty verdict.
// For a stem that neither the census nor the check has, give a case with an Index of -1 and its Stem.
func (v *Verdicts) Decide(c *Case, verdict check.Verdict, by string) Edit {
	decision := Decision{v.Census.Label, c.Tree, c.Stem, verdict, strings.TrimSpace(by), time.Now().UTC().Truncate(time.Second)}
	return Edit{Name: "decide on " + cmp.Or(c.Name, "a stem"), Change: func(d *Document) error {
		if c.Index >= 0 && !v.Census.Trees[c.Index].Status.Standing() {
			return fmt.Errorf("the census already has it as %s", v.Census.Trees[c.Index].Status)
		}
		review := d.review()
		replaced := func(old Decision) bool {
			return old.Census == decision.Census && old.Tree == c.Tree && (c.Tree != "" || old.Stem == c.Stem || c.Decision != nil && old.Stem == c.Decision.Stem)
		}
		at := slices.IndexFunc(review.Decisions, replaced)
		if review.Decisions = slices.DeleteFunc(slices.Clone(review.Decisions), replaced); at < 0 {
			at = len(review.Decisions)
		}
		if verdict != "" {
			review.Decisions = slices.Insert(review.Decisions, at, decision)
		}
		d.Review = &review
		return nil
	}}
}
