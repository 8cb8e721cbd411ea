package photos

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"

	"plotsphere/scene/plot"
	"plotsphere/scene/plotfile"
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

// plannedVisit is a row of a survey on its way into the project.
type plannedVisit struct {
	point  string
	visit  Visit
	photos []string

	noted   *Visit   // the project's own visit, if it has been waiting for these photos
	remarks []string // of the stitcher
	failure error    // why the photos gave no sphere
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
	for i := range planned {
		if planned[i].noted = doc.awaiting(planned[i]); planned[i].noted != nil {
			planned[i].visit = *planned[i].noted
		}
	}
	if err := p.storePlanned(ctx, planned, survey.Stitch, progress.Span(0.05, 1)); err != nil {
		return Edit{}, nil, err
	}
	var failures []string
	for _, next := range planned {
		if warnings = append(warnings, prefixed(next.name(), next.remarks)...); next.failure != nil {
			failures = append(failures, fmt.Sprintf("photo point %s gets no photo: %v", next.name(), next.failure))
		}
	}
	if len(failures) > 0 && !slices.ContainsFunc(planned, func(v plannedVisit) bool { return len(v.visit.Photos) > 0 }) {
		return Edit{}, nil, errors.New(failures[0])
	}
	return addPlanned(planned), append(failures, warnings...), nil
}

func (v *plannedVisit) name() string {
	if v.point == "" && len(v.photos) > 0 {
		return filepath.Base(v.photos[0])
	}
	return v.point
}

// storePlanned stitches and stores the photos of planned visits. Only a failure to store stops it.
func (p *Project) storePlanned(ctx context.Context, planned []plannedVisit, options stitch.Options, progress work.Progress) error {
	const atOnce = 2 // so that one is composed while the other is decoded or fitted
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(atOnce)
	for i := 0; i < len(planned) && running.Err() == nil; i++ {
		if next := &planned[i]; len(next.photos) > 0 {
			group.Go(func() (err error) {
				var shot *Shot
				if shot, next.failure = OpenShot(running, next.photos, options, nil); next.failure == nil {
					next.visit, err = p.StoreShot(next.visit, shot)
					next.remarks = shot.Warnings()
				}
				return err
			})
			progress.Report(fmt.Sprintf("Stitching %d of %d", i+1, len(planned)), float64(i)/float64(len(planned)))
		}
	}
	return cmp.Or(group.Wait(), ctx.Err())
}

func addPlanned(planned []plannedVisit) Edit {
	return Edit{Name: "add the field sheet's points", Change: func(d *Document) (err error) {
		for i := 0; i < len(planned) && err == nil; i++ {
			next := planned[i]
			_, unknown := d.Point(next.point)
			switch {
			case next.failure != nil && (unknown == nil || next.point == ""): // an empty visit would hide the point's photo
			case next.noted != nil:
				err = ReplacePhotos(*next.noted, next.visit).Change(d)
			default:
				err = AddVisit(next.point, next.visit).Change(d)
			}
		}
		return err
	}}
}

func prefixed(subject string, remarks []string) (lines []string) {
	for _, remark := range remarks {
		lines = append(lines, subject+": "+remark)
	}
	return lines
}

// SheetOptions returns what carries over from the project's first field sheet to a later one.
// The declination does not, since it changes from year to year.
func (d *Document) SheetOptions() plotfile.Options {
	if d.Stand == nil {
		return plotfile.Options{}
	}
	return plotfile.Options{ConvergenceDeg: d.Stand.Import.ConvergenceDeg}
}
