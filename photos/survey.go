package photos

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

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
	Sheet      *plotfile.FieldSheet // FieldSheet as the user has seen it read, with its remarks; nil to read it now
	Photos     string               // a folder; by default the field sheet's own, or "photos" beside it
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
// A photo that cannot be stitched is a warning, and its point waits for a later reading; that none can be is an error.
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
	var failures []error
	stitched, named := 0, map[string]bool{"": true}
	for _, point := range doc.Points {
		named[strings.ToLower(point.Name)] = true
	}
	for i, next := range planned {
		noted := doc.awaiting(next)
		if noted != nil {
			next.visit = *noted
		}
		if len(next.photos) > 0 {
			name := cmp.Or(next.point, filepath.Base(next.photos[0]))
			shot, err := OpenShot(ctx, next.photos, survey.Stitch, func(_ string, done float64) {
				progress.Report(fmt.Sprintf("Stitching %d of %d", i+1, len(planned)), 0.05+0.95*(float64(i)+done)/float64(len(planned)))
			})
			if ctx.Err() != nil {
				return Edit{}, nil, ctx.Err()
			} else if err != nil {
				failures = append(failures, fmt.Errorf("photo point %s gets no photo: %w", name, err))
				if named[strings.ToLower(next.point)] { // an empty visit would hide the point's photo
					continue
				}
			} else if next.visit, err = p.StoreShot(next.visit, shot); err != nil {
				return Edit{}, nil, err
			} else {
				stitched++
				warnings = append(warnings, prefixed(name, shot.Warnings())...)
			}
		}
		if named[strings.ToLower(next.point)] = true; noted != nil {
			edits = append(edits, ReplacePhotos(*noted, next.visit))
		} else {
			edits = append(edits, AddVisit(next.point, next.visit))
		}
	}
	if stitched == 0 && len(failures) > 0 {
		return Edit{}, nil, failures[0]
	}
	for _, failure := range slices.Backward(failures) {
		warnings = slices.Insert(warnings, 0, failure.Error())
	}
	return Together("add the field sheet's points", edits...), warnings, ctx.Err()
}

func prefixed(subject string, remarks []string) (lines []string) {
	for _, remark := range remarks {
		lines = append(lines, subject+": "+remark)
	}
	return lines
}

// holds reports whether a planned visit's point, or any point if it names none, has a visit
// with the same photos; for one without photos, a visit of the same day.
func (d *Document) holds(planned plannedVisit) bool {
	front := sync.OnceValue(func() string {
		content, _ := os.ReadFile(planned.photos[0]) // if it cannot be read, stitching will say so
		return checksum(content)
	})
	return d.findVisit(planned.point, func(v Visit) bool {
		if len(planned.photos) == 0 {
			return planned.visit.Taken.IsZero() || v.Date() == planned.visit.Date()
		}
		return slices.Contains(v.Checksums, front())
	}) != nil
}

// awaiting returns the visit that was noted earlier and still lacks the photos that a planned one brings, or nil.
func (d *Document) awaiting(planned plannedVisit) *Visit {
	return d.findVisit(planned.point, func(v Visit) bool {
		sameDay := v.Taken.IsZero() || planned.visit.Taken.IsZero() || v.Date() == planned.visit.Date()
		return planned.point != "" && len(v.Photos) == 0 && len(planned.photos) > 0 && sameDay
	})
}

func (d *Document) findVisit(point string, matches func(Visit) bool) *Visit {
	for _, p := range d.Points {
		if point == "" || strings.EqualFold(p.Name, point) {
			if i := slices.IndexFunc(p.Visits, matches); i >= 0 {
				return &p.Visits[i]
			}
		}
	}
	return nil
}

// plan reads the field sheet and finds every photo, so that a missing one stops the work before it starts.
func (s Survey) plan(ctx context.Context, ground *plot.Plot, progress work.Progress) (planned []plannedVisit, warnings []string, err error) {
	if s.FieldSheet != "" {
		if s.Sheet == nil {
			if s.Sheet, err = plotfile.ReadFieldSheet(s.FieldSheet, ground, s.Import); err != nil {
				return nil, nil, err
			}
			warnings = prefixed(filepath.Base(s.FieldSheet), s.Sheet.Warnings())
		}
		card, err := s.card(ctx)
		if err != nil {
			return nil, nil, err
		}
		for _, row := range s.Sheet.Points {
			next := plannedVisit{point: row.Name, visit: visitOf(row, ground)}
			if next.photos, err = card.photosOf(row); err != nil {
				return nil, nil, fmt.Errorf("%s: %w", s.FieldSheet, err)
			}
			planned = append(planned, next)
		}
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
