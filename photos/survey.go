package photos

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"plotsphere/photos/imagefile"
	"plotsphere/scene/plot"
	"plotsphere/scene/plotfile"
	"plotsphere/sphere"
	"plotsphere/sphere/work"
	"plotsphere/stitch"
)

// Survey is what a field day brings home. Any part may be missing.
type Survey struct {
	Plot       *plot.Plot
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
	if err := survey.Stitch.Check(); err != nil {
		return nil, err
	}
	planned, warnings, err := survey.plan(ctx, progress.Span(0, 0.05))
	if err != nil {
		return nil, err
	}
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
		for i, next := range planned {
			name := cmp.Or(next.point, project.Document().FreeName())
			said, err := project.addPlanned(ctx, name, next, survey.Stitch, func(_ string, done float64) {
				progress.Report("Stitching "+name, 0.05+0.95*(float64(i)+done)/float64(len(planned)))
			})
			if err != nil {
				return fmt.Errorf("photo point %s: %w", name, err)
			}
			for _, warning := range said {
				warnings = append(warnings, name+": "+warning)
			}
		}
		return ctx.Err()
	})
	return warnings, err
}

func (p *Project) addPlanned(ctx context.Context, name string, next plannedVisit, options stitch.Options, progress work.Progress) (warnings []string, err error) {
	if len(next.photos) > 0 {
		shot, err := OpenShot(ctx, next.photos, options, progress)
		if err != nil {
			return nil, err
		}
		if next.visit, err = p.StoreShot(next.visit, shot); err != nil {
			return nil, err
		}
		warnings = shot.Warnings()
	}
	return warnings, p.Apply(AddVisit(name, next.visit))
}

// plan reads the field sheet and finds every photo, so that a missing one stops the work before it starts.
func (s Survey) plan(ctx context.Context, progress work.Progress) (planned []plannedVisit, warnings []string, err error) {
	ground := cmp.Or(s.Plot, bareGround)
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

func (s Survey) findPhotos(row plotfile.FieldPoint) (paths []string, err error) {
	folders := []string{filepath.Dir(s.FieldSheet), filepath.Join(filepath.Dir(s.FieldSheet), "photos")}
	if s.Photos != "" {
		folders = []string{s.Photos}
	}
	for _, name := range []string{row.Front, row.Back} {
		if name == "" {
			continue
		}
		found := findPhoto(folders, filepath.FromSlash(strings.ReplaceAll(name, `\`, "/")))
		if len(found) != 1 {
			return nil, fmt.Errorf("%s: photo point %s names %s, and %s has %d such photos; correct the name, or give the folder that holds it",
				s.FieldSheet, row.Name, name, strings.Join(folders, " or "), len(found))
		}
		paths = append(paths, found[0])
	}
	return paths, nil
}

// findPhoto finds a photo as people note it: with or without its folder or ending, in any letter case.
func findPhoto(folders []string, name string) (found []string) {
	for _, folder := range folders {
		for _, exact := range []string{filepath.Join(folder, name), name} {
			if info, err := os.Stat(exact); err == nil && info.Mode().IsRegular() && (exact != name || filepath.IsAbs(name)) {
				return []string{exact}
			}
		}
		entries, _ := os.ReadDir(folder)
		for _, entry := range entries {
			file, wanted := entry.Name(), filepath.Base(name)
			if imagefile.IsPhoto(file) && (strings.EqualFold(file, wanted) || strings.EqualFold(strings.TrimSuffix(file, filepath.Ext(file)), wanted)) {
				found = append(found, filepath.Join(folder, file))
			}
		}
		if len(found) > 0 {
			break
		}
	}
	return found
}
