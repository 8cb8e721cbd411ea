package photos

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"plotsphere/scene/plot"
	"plotsphere/scene/plotfile"
	"plotsphere/sphere"
	"plotsphere/sphere/work"
	"plotsphere/stitch"
)

// Survey is what a field day brings home. Any part may be missing.
type Survey struct {
	Plot       *plot.Plot       // only for a new project
	Import     plotfile.Options // how Plot was read, and how to read the field sheet
	FieldSheet string
	Photos     string // a folder; by default the field sheet's own, or "photos" beside it
	Stitch     stitch.Options
}

// plannedVisit is a visit whose photos have been found but not yet stitched.
type plannedVisit struct {
	point  string
	visit  Visit
	photos []string
}

// New makes a project from a survey, stitching all its photos, and returns warnings.
func New(ctx context.Context, dir string, survey Survey, progress work.Progress) (warnings []string, err error) {
	err = Create(dir, func(project *Project) error {
		if survey.Plot != nil {
			edit, err := project.StoreStand("import the trees", nil, survey.Plot, survey.Import)
			if err != nil {
				return err
			}
			if err := project.Apply(edit); err != nil {
				return err
			}
		}
		var edit Edit
		if edit, warnings, err = project.StoreSurvey(ctx, survey, progress); err != nil {
			return err
		}
		return project.Apply(edit)
	})
	return warnings, err
}

// StoreSurvey stitches and stores a survey's photos, and returns the edit that adds its visits to the
// project's own plot. A row that the project holds already is left out, so a growing sheet can be read again.
func (p *Project) StoreSurvey(ctx context.Context, survey Survey, progress work.Progress) (_ Edit, warnings []string, err error) {
	if err := survey.Stitch.Check(); err != nil {
		return Edit{}, nil, err
	}
	doc := p.Document()
	planned, warnings, err := survey.plan(ctx, doc.Plot(), progress.Span(0, 0.05))
	if err != nil {
		return Edit{}, nil, err
	}
	all := len(planned)
	if planned = slices.DeleteFunc(planned, doc.holds); len(planned) < all {
		warnings = append(warnings, fmt.Sprintf("%d of %d visits are in the project already, and stay as they are", all-len(planned), all))
	}
	var edits []Edit
	for i, next := range planned {
		if len(next.photos) > 0 {
			name := cmp.Or(next.point, filepath.Base(next.photos[0]))
			shot, err := OpenShot(ctx, next.photos, survey.Stitch, func(_ string, done float64) {
				progress.Report("Stitching "+name, 0.05+0.95*(float64(i)+done)/float64(len(planned)))
			})
			if err == nil {
				next.visit, err = p.StoreShot(next.visit, shot)
			}
			if err != nil {
				return Edit{}, nil, fmt.Errorf("photo point %s: %w", name, err)
			}
			for _, warning := range shot.Warnings() {
				warnings = append(warnings, name+": "+warning)
			}
		}
		edits = append(edits, AddVisit(next.point, next.visit))
	}
	return Together("add the field sheet's points", edits...), warnings, ctx.Err()
}

// holds reports whether the document has a visit with the same photos; without photos, a point of the same name.
func (d *Document) holds(planned plannedVisit) bool {
	if _, err := d.Point(planned.point); len(planned.photos) == 0 || len(d.Points) == 0 {
		return err == nil
	}
	front, _ := os.ReadFile(planned.photos[0]) // if it cannot be read, stitching will say so
	sum := checksum(front)
	return slices.ContainsFunc(d.Points, func(point Point) bool {
		return slices.ContainsFunc(point.Visits, func(v Visit) bool { return slices.Contains(v.Checksums, sum) })
	})
}

// plan reads the field sheet and finds every photo, so that a missing one stops the work before it starts.
func (s Survey) plan(ctx context.Context, ground *plot.Plot, progress work.Progress) (planned []plannedVisit, warnings []string, err error) {
	if s.FieldSheet != "" {
		sheet, err := plotfile.ReadFieldSheet(s.FieldSheet, ground, s.Import)
		if err != nil {
			return nil, nil, err
		}
		for _, row := range sheet.Points {
			next := plannedVisit{point: row.Name, visit: visitOf(row, ground)}
			if next.photos, err = s.findPhotos(row); err != nil {
				return nil, nil, err
			}
			planned = append(planned, next)
		}
		warnings = sheet.Warnings()
	}
	if s.Photos == "" || slices.ContainsFunc(planned, func(v plannedVisit) bool { return len(v.photos) > 0 }) {
		return planned, warnings, nil
	}
	planned, paired, err := s.pairFolder(ctx, planned, ground, progress)
	return planned, append(warnings, paired...), err
}

func visitOf(row plotfile.FieldPoint, in *plot.Plot) Visit {
	visit, at := NewVisit(in), in.Table(row.Position)
	pose := Pose{X: at.X, Y: at.Y, LensHeight: row.LensHeight, HeadingKnown: row.HasHeading, Accuracy: row.Accuracy, Source: FromFieldSheet}
	visit.Taken, visit.Pose = row.Date, pose.Turned(sphere.Pose{Heading: row.Heading}).tidy()
	return visit
}

// SheetOptions returns what carries over from the project's first field sheet to a later one.
// The declination does not, since it changes from year to year.
func (d *Document) SheetOptions() plotfile.Options {
	if d.Stand == nil {
		return plotfile.Options{}
	}
	return plotfile.Options{ConvergenceDeg: d.Stand.Import.ConvergenceDeg}
}
