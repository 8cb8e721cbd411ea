package photos

import (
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
)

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
