package photos

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"plotsphere/photos/check"
	"plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/sphere"
	"plotsphere/sphere/work"
)

// Review is the last check of a census, and people's decisions. It is replaced as a whole, never changed.
// Its findings hold only while their inputs do, so read it through Document.Verdicts.
type Review struct {
	Settings check.Settings `json:"settings"`
	Census   string         `json:"census,omitempty"` // the label of the one that was checked
	Inputs   string         `json:"inputs,omitempty"` // a checksum of the stand and the registrations; empty before the first check
	Findings []Finding      `json:"findings,omitempty"`

	Decisions []Decision `json:"decisions,omitempty"`
}

// Finding is what the photos say of a tree in range, or of a stem that the census lacks.
type Finding struct {
	Tree     string        `json:"tree,omitempty"` // none if it is unmapped
	Verdict  check.Verdict `json:"verdict"`
	Reason   string        `json:"reason"`
	Best     string        `json:"best_visit"`
	SeenFrom []string      `json:"seen_from,omitempty"` // the visits that show it, or that show its place empty
	Measured *Measured     `json:"measured,omitempty"`
}

// Stem is a place in the tree table's coordinates, and a diameter at breast height.
type Stem struct {
	X          float64 `json:"x_m"`
	Y          float64 `json:"y_m"`
	DiameterCM float64 `json:"dbh_cm"`
}

// Local returns the stem's place in a plot.
func (s Stem) Local(in *plot.Plot) plot.Point { return in.Local(plot.Point{X: s.X, Y: s.Y}) }

func stemAt(in *plot.Plot, local plot.Point, diameterCM float64) Stem {
	return Stem{rounded(in.Table(local).X, 2), rounded(in.Table(local).Y, 2), rounded(diameterCM, 1)}
}

// Measured is a stem as the photos place and size it.
type Measured struct {
	Stem
	PositionSD float64 `json:"position_sd_m"`
	DiameterSD float64 `json:"dbh_sd_cm"`
}

// Decision is a person's verdict. It outlives any check, but lapses if the census is given another place or size for the tree.
type Decision struct {
	Census  string        `json:"census,omitempty"`
	Tree    string        `json:"tree,omitempty"` // none for a stem that the census lacks
	Stem    Stem          `json:"stem"`           // the tree as it was mapped, or the unmapped stem as it was found
	Verdict check.Verdict `json:"verdict"`
	By      string        `json:"by"`
	Time    time.Time     `json:"time"`
}

func (r *Review) check() error {
	if r == nil {
		return nil
	}
	for _, f := range r.Findings {
		if !slices.Contains(check.Verdicts, f.Verdict) || f.Tree == "" && f.Measured == nil {
			return fmt.Errorf("the finding on tree %q lacks a verdict or a place", f.Tree)
		}
	}
	for _, decision := range r.Decisions {
		if !slices.Contains(Choices(decision.Tree != ""), decision.Verdict) {
			return fmt.Errorf("a person cannot call %s %q; choose one of %v", cmp.Or(decision.Tree, "an unmapped stem"), decision.Verdict, Choices(decision.Tree != ""))
		}
		if decision.By == "" {
			return errors.New("a decision needs the name of who made it")
		}
	}
	return r.Settings.Check()
}

// named returns the ids of the trees that have a finding or a decision.
func (r *Review) named() map[string]bool {
	ids := map[string]bool{}
	for _, f := range r.Findings {
		ids[f.Tree] = true
	}
	for _, decision := range r.Decisions {
		ids[decision.Tree] = true
	}
	return ids
}

// Choices lists the verdicts that a person can give a mapped tree, or a stem that the census lacks.
func Choices(mapped bool) []check.Verdict {
	if mapped {
		return []check.Verdict{check.Confirmed, check.Displaced, check.WrongSize, check.Dead, check.Fallen, check.Absent, check.Hidden, check.Unsure}
	}
	return []check.Verdict{check.Unmapped, check.Absent, check.Unsure}
}

// review returns a copy of the review, or an empty one.
func (d *Document) review() Review {
	if d.Review == nil {
		return Review{Settings: check.Defaults}
	}
	return *d.Review
}

// CheckSettings returns the thresholds of the last check, or the usual ones.
func (d *Document) CheckSettings() check.Settings { return d.review().Settings }

// CensusToCheck returns the census of the newest photo, or the latest if there is none.
func (d *Document) CensusToCheck() *plot.Census {
	newest := &Visit{}
	for p := range d.Points {
		if visit := d.Points[p].Latest(); visit.Taken.After(newest.Taken) {
			newest = visit
		}
	}
	return d.CensusOf(newest)
}

// Witnesses returns the registered visits that a census is held against: at each point, the latest of its own years.
// If no photo is of its years, they are the latest of all.
func (d *Document) Witnesses(census *plot.Census) (visits []*Visit) {
	for _, anyYear := range []bool{false, true} {
		photographed := false
		for p := range d.Points {
			for v := range slices.Backward(d.Points[p].Visits) {
				visit := &d.Points[p].Visits[v]
				if len(visit.Photos) == 0 || !anyYear && d.CensusOf(visit) != census {
					continue
				}
				if photographed = true; d.Registered(visit) != nil {
					visits = append(visits, visit)
					break
				}
			}
		}
		if photographed {
			break
		}
	}
	return visits
}

func (d *Document) reviewInputs(census *plot.Census) string {
	if d.Stand == nil {
		return ""
	}
	var registrations []string
	for _, visit := range d.Witnesses(census) {
		point, _ := d.Visit(visit.ID)
		registrations = append(registrations, point.Name, visit.Registration.Inputs) // the reasons name the points
	}
	return inputs(registrations, census.Label, d.Stand.Trees, d.Stand.Boundary, d.Stand.MinDiameterCM)
}

// Check holds a census of the project's plot against the registered photos, and returns the edit that records the findings.
// People's decisions stay. With no registered photo, every tree is out of range.
func (p *Project) Check(ctx context.Context, census *plot.Census, settings check.Settings, progress work.Progress) (Edit, error) {
	doc := p.Document()
	if doc.Stand == nil {
		return Edit{}, fmt.Errorf("%s has no stem map to check; import a tree table first", p.Dir)
	}
	visits, fitted := doc.Witnesses(census), map[string]bool{}
	for _, visit := range visits {
		for _, stem := range visit.Registration.Stems {
			fitted[stem.Tree] = true
		}
	}
	index := treeIndex(census, fitted)
	stations := make([]check.Station, len(visits))
	for i, visit := range visits {
		stations[i] = p.station(doc, visit, index)
	}
	found, err := check.Census(ctx, scene.New(doc.Plot(), census), stations, settings, progress)
	if err != nil {
		return Edit{}, err
	}
	findings := make([]Finding, len(found))
	for i, f := range found {
		findings[i] = Finding{Verdict: f.Verdict, Reason: f.Reason, Best: visits[f.Best].ID}
		if f.Tree >= 0 {
			findings[i].Tree = census.Trees[f.Tree].ID
		}
		for _, station := range f.SeenFrom {
			findings[i].SeenFrom = append(findings[i].SeenFrom, visits[station].ID)
		}
		if m := f.Measured; m != nil {
			findings[i].Measured = &Measured{stemAt(doc.Plot(), m.At, m.DiameterCM), rounded(m.PositionSD, 2), rounded(m.DiameterSD, 1)}
		}
	}
	checked := doc.reviewInputs(census)
	return Edit{Name: "check the census", Change: func(d *Document) error {
		if d.Stand != doc.Stand || d.reviewInputs(census) != checked {
			return errors.New("the photo points or the stand were changed in the meantime; try again")
		}
		d.Review = &Review{settings, census.Label, checked, findings, d.review().Decisions}
		return nil
	}}, nil
}

func (p *Project) station(doc *Document, visit *Visit, index map[string]int) check.Station {
	const leastMapSD = 0.075 // metres; the stems that a fit found are the better mapped ones
	point, _ := doc.Visit(visit.ID)
	r := visit.Registration
	station := check.Station{
		Name: point.Name, Eye: visit.Pose.Eye(doc.Plot()), PlotFromPhoto: visit.Pose.Rotation(),
		Picture: func(ctx context.Context, progress work.Progress) (*sphere.Picture, error) {
			return p.Sphere(ctx, visit.Capture, progress)
		},
		PositionSD: r.PositionSD, HeadingSD: sphere.Degrees(r.HeadingSD), MapSD: max(r.MapSD, leastMapSD), TerrainSD: r.TerrainSD, Leans: map[int]check.Lean{},
	}
	for _, stem := range r.Stems {
		if tree, mapped := index[stem.Tree]; mapped && stem.Distance > 0 {
			station.Leans[tree] = check.Lean{Pull: sphere.Angle((stem.LeftOut - stem.Miss) / stem.Distance), Leverage: stem.Leverage}
		}
	}
	return station
}
